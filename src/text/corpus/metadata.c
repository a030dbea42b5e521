#include "text/corpus/metadata.h"

#include "base/mpi/collective.h"
#include "base/names.h"
#include "read/record/columns.h"
#include "read/record/dates.h"
#include "read/record/tidy.h"
#include "read/syntax/table.h"
#include "text/corpus/fields.h"
#include "text/corpus/filename.h"
#include "text/language/fold.h"

enum {
    MOST_TITLE_ROWS = 12,
};

typedef struct {
    size_t line, count, filled;
    size_t first; /* its first cell */
} row;

typedef struct {
    tp_buffer text, cells, rows; /* cells are size_t: places in the text */
} sheet;

struct tp_metadata {
    char *path, *key_name, *first_key;
    gboolean by_title;
    tp_names keys;
    tp_buffer places; /* size_t: where each key's fields start; SIZE_MAX if it is ambiguous */
    tp_buffer fields;
    atomic_size_t matched, missed;
};

static void clear_sheet(sheet *self)
{
    tp_buffer_clear(&self->text);
    tp_buffer_clear(&self->cells);
    tp_buffer_clear(&self->rows);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sheet, clear_sheet)

static gboolean keep_row(void *data, const tp_row *read, GError **error)
{
    sheet *self = data;
    row own = {read->line, .first = tp_count(&self->cells, size_t)};
    for (size_t c = 0; c < read->count; c++) {
        const size_t place = self->text.length;
        tp_push(&self->cells, size_t, place);
        tp_put_tidy(&self->text, tp_span_of(read->cells[c]), FALSE);
        tp_put_char(&self->text, '\0');
        own.filled += *read->cells[c] != '\0';
        own.count = *read->cells[c] ? c + 1 : own.count;
    }
    tp_put_bytes(&self->rows, &own, sizeof own);
    return tp_buffer_finish(&self->text, error) && tp_buffer_finish(&self->cells, error) &&
           tp_buffer_finish(&self->rows, error);
}

static const char *cell(const sheet *self, const row *own, size_t column)
{
    return column < own->count
               ? self->text.data + tp_items(&self->cells, size_t)[own->first + column]
               : "";
}

/* How surely a column of this name tells which document a row is about; 0 if it does not. */
static int key_strength(const char *name)
{
    if (tp_is_one_of(tp_span_of(name), "file|filename|file name|file_name|path|document|doc"))
        return 4;
    tp_slot slot = tp_usual_role(name, FALSE).slot;
    if (slot == TP_SLOT_ID || slot == TP_SLOT_PMID)
        return 3;
    return slot == TP_SLOT_DOI || slot == TP_SLOT_LOCAL_ID ? 2 : 0;
}

/* The best-named column, or else the first that has a name. */
static size_t key_column(const sheet *self, const row *header)
{
    size_t best = 0;
    while (best < header->count && !*cell(self, header, best))
        best++;
    for (size_t c = best; c < header->count; c++)
        if (key_strength(cell(self, header, c)) > key_strength(cell(self, header, best)))
            best = c;
    return best;
}

/* Titles may stand above the header, which names a key or else is the first of the fullest rows. */
static const row *find_header(const sheet *self)
{
    const row *rows = tp_items(&self->rows, row), *fullest = NULL;
    for (size_t i = 0; i < MIN(tp_count(&self->rows, row), MOST_TITLE_ROWS); i++) {
        if (rows[i].filled < 2)
            continue;
        if (key_strength(cell(self, &rows[i], key_column(self, &rows[i]))))
            return &rows[i];
        if (!fullest || rows[i].filled > fullest->filled)
            fullest = &rows[i];
    }
    return fullest;
}

static char *key_of(const char *name)
{
    char *key = g_strdelimit(tp_caseless(name, strlen(name)), "\\", '/');
    size_t digits = strspn(key, "0123456789");
    if (digits && g_str_equal(key + digits, ".0")) /* a spreadsheet's number */
        key[digits] = '\0';
    return key;
}

static void pack_fields(const sheet *self, const row *header, const row *own, size_t key,
                        tp_buffer *fields)
{
    int year = 0, year_rank = G_MAXINT;
    for (size_t c = 0; c < header->count; c++) {
        const char *name = cell(self, header, c), *value = cell(self, own, c);
        tp_role role = tp_usual_role(name, FALSE);
        if (c == key || !*name || !*value || tp_is_one_of(tp_span_of(name), "id|text"))
            continue;
        if (role.slot == TP_SLOT_YEAR && role.rank < year_rank && tp_year_of(tp_span_of(value))) {
            year = tp_year_of(tp_span_of(value));
            year_rank = role.rank;
        }
        if (role.rank == 0 && tp_slot_name(role.slot))
            name = tp_slot_name(role.slot);
        g_autofree char *lower = g_ascii_strdown(name, -1);
        if (!g_str_equal(name, TP_FIELD_YEAR))
            tp_field_pack(fields, role.slot == TP_SLOT_TITLE ? "title" : lower, value);
    }
    if (year)
        tp_printf(fields, TP_FIELD_YEAR "%c%d%c", 0, year, 0);
    tp_put_char(fields, '\0');
}

/* Returns the place that the key had before, or `place` if it is new. */
static size_t *add_key(tp_metadata *table, const char *key, size_t place)
{
    uint32_t number = tp_names_add_text(&table->keys, key);
    if (number == tp_count(&table->places, size_t))
        tp_push(&table->places, size_t, place);
    return number < tp_count(&table->places, size_t) ? tp_items(&table->places, size_t) + number
                                                     : NULL;
}

static gboolean add_row(tp_metadata *table, const sheet *self, const row *header, const row *own,
                        size_t column, GError **error)
{
    const char *name = cell(self, own, column);
    if (!*name || g_str_equal(name, table->key_name))
        return TRUE;
    if (own->count > header->count)
        return tp_fail(error, TP_ERROR_INPUT,
                       "%s:%zu: the row has more cells than the header; put quotes around a value "
                       "that holds the separator",
                       table->path, own->line);
    size_t place = table->fields.length;
    pack_fields(self, header, own, column, &table->fields);
    g_autofree char *key = key_of(name);
    const size_t *held = add_key(table, key, place);
    if (!held || table->fields.failure)
        return tp_fail_memory(error);
    if (!table->first_key)
        table->first_key = g_strdup(name);
    if (memcmp(table->fields.data + *held, table->fields.data + place,
               table->fields.length - place) != 0)
        return tp_fail(error, TP_ERROR_INPUT, "%s:%zu: an earlier row gives \"%s\" other values",
                       table->path, own->line, name);
    return TRUE;
}

/* A row for "speeches/a.txt" also serves "a.txt", unless another row's path ends the same way. */
static gboolean add_shorter_paths(tp_metadata *table, GError **error)
{
    for (uint32_t i = 0, given = table->keys.count; i < given && !table->by_title; i++) {
        g_autofree char *path = g_strdup(tp_name(&table->keys, i));
        size_t place = tp_items(&table->places, size_t)[i];
        for (char *slash = path; !g_str_has_prefix(path, "10.") && (slash = strchr(slash, '/'));) {
            size_t *held = add_key(table, ++slash, place);
            if (!held)
                return tp_fail_memory(error);
            if (*held != place && held >= tp_items(&table->places, size_t) + given)
                *held = SIZE_MAX;
        }
    }
    return TRUE;
}

tp_metadata *tp_metadata_read(const char *path, const char *encoding, GError **error)
{
    g_auto(sheet) self = {0};
    if (!tp_read_table(path, encoding, keep_row, &self, error))
        return NULL;
    g_autoptr(tp_metadata) table = g_new0(tp_metadata, 1);
    table->path = g_strdup(path);
    const row *header = find_header(&self);
    if (header) {
        size_t column = key_column(&self, header);
        table->key_name = g_strdup(cell(&self, header, column));
        table->by_title = tp_usual_role(table->key_name, FALSE).slot == TP_SLOT_TITLE;
        const row *end = tp_items(&self.rows, row) + tp_count(&self.rows, row);
        for (const row *own = header + 1; own < end; own++)
            if (!add_row(table, &self, header, own, column, error))
                return NULL;
    }
    if (!table->first_key) {
        tp_set_error(error, TP_ERROR_INPUT,
                     "%s: expected a header such as \"file,speaker,date\", then a row for each "
                     "document",
                     path);
        return NULL;
    }
    return add_shorter_paths(table, error) ? g_steal_pointer(&table) : NULL;
}

void tp_metadata_free(tp_metadata *table)
{
    if (!table)
        return;
    g_free(table->path);
    g_free(table->key_name);
    g_free(table->first_key);
    tp_names_clear(&table->keys);
    tp_buffer_clear(&table->places);
    tp_buffer_clear(&table->fields);
    g_free(table);
}

static const char *fields_at(const tp_metadata *table, const char *key, size_t length)
{
    uint32_t number = tp_names_find(&table->keys, key, length);
    size_t place = number == TP_NONE ? SIZE_MAX : tp_items(&table->places, size_t)[number];
    return place == SIZE_MAX ? NULL : table->fields.data + place;
}

/* A path is also tried without its extension, and with fewer and fewer of its folders. */
static const char *look_up(const tp_metadata *table, const char *name, gboolean is_path)
{
    g_autofree char *key = key_of(name ? name : "");
    const char *found = fields_at(table, key, strlen(key));
    for (const char *rest = key; is_path && !found && *rest; rest += *rest == '/') {
        found = fields_at(table, rest, strlen(rest));
        found = found ? found : fields_at(table, rest, tp_without_extension(rest));
        rest += strcspn(rest, "/");
    }
    return found;
}

const char *tp_metadata_fields(tp_metadata *table, const tp_record *record, const char *source)
{
    const char *found = look_up(
        table, table->by_title ? record->title : tp_field_value(record, table->key_name), FALSE);
    found = found ? found : look_up(table, record->id, FALSE);
    found = found ? found : look_up(table, source, TRUE);
    atomic_fetch_add(found ? &table->matched : &table->missed, 1);
    return found;
}

gboolean tp_metadata_report(tp_context *context, tp_metadata *table, GError **error)
{
    size_t matched = table->matched, missed = table->missed;
    if (!tp_all_sum(&matched, 1, sizeof matched, error) ||
        !tp_all_sum(&missed, 1, sizeof missed, error))
        return FALSE;
    if (missed && !matched)
        return tp_fail(error, TP_ERROR_INPUT,
                       "%s: nothing in the column \"%s\", such as \"%s\", is a document's id or "
                       "file name; call the column that holds those \"id\" or \"file\"",
                       table->path, table->key_name, table->first_key);
    if (missed)
        tp_note(context, "%s has no row for %zu of the %zu documents", table->path, missed,
                matched + missed);
    return TRUE;
}
