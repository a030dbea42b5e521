#include "read/record/columns.h"

#include "base/hash.h"
#include "base/names.h"
#include "read/bounds.h"
#include "read/record/tidy.h"

enum {
    LISTED_NAMES = 12,
    REMEMBERED_VALUES = 8,
};

typedef struct {
    tp_role role;
    gboolean kept; /* under its own name, even when its role takes the value */
    size_t part;   /* its place among the columns that are joined as the text */
    size_t filled, words;
    size_t fresh_words; /* without recurring values, such as a rating scale's */
    guint values[REMEMBERED_VALUES];
    size_t distinct;
} column;

struct tp_columns {
    gboolean tags;
    size_t parts;
    tp_names names;
    tp_buffer columns;
};

tp_columns *tp_columns_new(gboolean tags)
{
    tp_columns *self = g_new0(tp_columns, 1);
    self->tags = tags;
    self->parts = 1;
    return self;
}

void tp_columns_free(tp_columns *columns)
{
    if (!columns)
        return;
    tp_names_clear(&columns->names);
    tp_buffer_clear(&columns->columns);
    g_free(columns);
}

static gboolean is_text(tp_role role)
{
    return role.slot == TP_SLOT_TEXT || role.slot == TP_SLOT_ABSTRACT;
}

gboolean tp_is_chosen(const tp_read_options *options, const char *name)
{
    for (char **given = options->text_fields; given && *given; given++)
        if (tp_same_heading(*given, name))
            return TRUE;
    return tp_same_heading(options->title_field, name);
}

gboolean tp_names_content(const tp_read_options *options, const char *name)
{
    tp_role role = tp_usual_role(name, FALSE);
    return is_text(role) || role.slot == TP_SLOT_TITLE || tp_is_chosen(options, name);
}

size_t tp_columns_parts(const tp_columns *columns)
{
    return columns->parts;
}

size_t tp_columns_count(const tp_columns *columns)
{
    return tp_count(&columns->columns, column);
}

static column *column_at(const tp_columns *self, size_t number)
{
    return &tp_items(&self->columns, column)[number];
}

static const char *name_of(const tp_columns *self, size_t number)
{
    return tp_name(&self->names, (uint32_t)number);
}

size_t tp_columns_find(const tp_columns *columns, const char *name)
{
    return MIN(tp_names_find_text(&columns->names, name), tp_columns_count(columns));
}

gboolean tp_columns_is_text(const tp_columns *columns, size_t number)
{
    return number < tp_columns_count(columns) && is_text(column_at(columns, number)->role);
}

gboolean tp_columns_is_title(const tp_columns *columns, size_t number)
{
    return number < tp_columns_count(columns) &&
           column_at(columns, number)->role.slot == TP_SLOT_TITLE;
}

size_t tp_columns_add(tp_columns *columns, const char *name)
{
    size_t number = tp_columns_count(columns);
    g_autofree char *unique = *name ? g_strdup(name) : g_strdup_printf("column %zu", number + 1);
    while (tp_columns_find(columns, unique) < number) {
        g_autofree char *taken = unique;
        unique = g_strdup_printf("%s (%zu)", taken, number + 1);
    }
    if (number <= TP_MOST_COLUMNS && tp_names_add_text(&columns->names, unique) != TP_NONE)
        tp_push(&columns->columns, column, .role = tp_usual_role(name, columns->tags));
    return number;
}

size_t tp_count_words(tp_span value)
{
    /* Scripts without spaces have about one word to two characters of three bytes. */
    size_t wide = 0, letters = 0;
    value = tp_span_first(value, 4096);
    for (const char *at = value.at; at < value.end; at++) {
        wide += (unsigned char)*at >= 0xe3;
        letters += g_ascii_isalpha(*at) || *at & 0x80;
    }
    return 2 * letters > tp_span_length(value) ? 1 + MAX(tp_count_byte(value, ' '), wide / 2) : 0;
}

static gboolean is_fresh(column *seen, tp_span value)
{
    guint hash = (guint)tp_hash(value.at, tp_span_length(value), 0);
    for (size_t i = 0; i < MIN(seen->distinct, REMEMBERED_VALUES); i++)
        if (seen->values[i] == hash)
            return FALSE;
    seen->values[seen->distinct++ % REMEMBERED_VALUES] = hash;
    return TRUE;
}

void tp_columns_see(tp_columns *columns, size_t number, tp_span value)
{
    if (number >= tp_columns_count(columns) || tp_span_empty(value))
        return;
    column *seen = column_at(columns, number);
    size_t words = tp_count_words(value);
    seen->filled++;
    seen->words += words;
    seen->fresh_words += is_fresh(seen, value) ? words : 0;
}

static gboolean has_slot(const tp_columns *self, tp_slot slot)
{
    for (size_t i = 0; i < tp_columns_count(self); i++)
        if (column_at(self, i)->role.slot == slot)
            return TRUE;
    return FALSE;
}

gboolean tp_columns_name_records(const tp_columns *columns)
{
    return has_slot(columns, TP_SLOT_ID) || has_slot(columns, TP_SLOT_LOCAL_ID) ||
           has_slot(columns, TP_SLOT_PMID) || has_slot(columns, TP_SLOT_DOI) ||
           has_slot(columns, TP_SLOT_TITLE);
}

static gboolean fail_listing(const tp_columns *self, tp_piece *piece, const char *cause)
{
    g_auto(tp_buffer) list = {0};
    size_t count = tp_columns_count(self);
    for (size_t i = 0; i < MIN(count, LISTED_NAMES); i++)
        tp_printf(&list, "%s\"%s\"", i ? ", " : "", name_of(self, i));
    return tp_piece_fail(piece, NULL, "%s; it has %s%s", cause,
                         count ? tp_buffer_text(&list) : "none", count > LISTED_NAMES ? "…" : "");
}

/* The column that the user named, or NULL after a failure. */
static column *find_given(const tp_columns *self, const char *given, const char *option,
                          tp_piece *piece)
{
    size_t count = tp_columns_count(self), chosen = tp_columns_find(self, given);
    for (size_t i = 0; i < count && chosen == count; i++)
        if (tp_same_heading(given, name_of(self, i)))
            chosen = i;
    if (chosen < count)
        return column_at(self, chosen);
    g_autofree char *cause = g_strdup_printf("no column or field \"%s\" for %s", given, option);
    fail_listing(self, piece, cause);
    return NULL;
}

/* Gives `slot` to the column that the user named, and to no other. */
static gboolean apply_given(tp_columns *self, tp_slot slot, const char *given, const char *option,
                            tp_piece *piece)
{
    const column *chosen = given ? find_given(self, given, option, piece) : NULL;
    for (size_t i = 0; chosen && i < tp_columns_count(self); i++) {
        tp_role *role = &column_at(self, i)->role;
        gboolean rival = role->slot == slot || (slot == TP_SLOT_TEXT && is_text(*role));
        if (column_at(self, i) == chosen)
            *role = (tp_role){rival ? role->slot : slot, TP_CHOSEN};
        else if (rival)
            *role = (tp_role){0};
    }
    return chosen || !given;
}

static gboolean obey_text_fields(tp_columns *self, char **given, tp_piece *piece)
{
    if (!given || !*given)
        return TRUE;
    if (!apply_given(self, TP_SLOT_TEXT, *given, "--text-field", piece))
        return FALSE;
    column *first = find_given(self, *given, "--text-field", piece);
    while (*++given) {
        column *next = find_given(self, *given, "--text-field", piece);
        if (!next)
            return FALSE;
        if (next != first && !next->part) {
            first->role = next->role = (tp_role){TP_SLOT_TEXT, TP_CHOSEN};
            next->part = self->parts++;
        }
    }
    return TRUE;
}

static gboolean fail_between(const tp_columns *self, size_t a, size_t b, const char *part,
                             tp_piece *piece)
{
    return tp_piece_fail(piece, NULL,
                         "either \"%s\" or \"%s\" could be the %s; choose with --%s-field%s",
                         name_of(self, MIN(a, b)), name_of(self, MAX(a, b)), part, part,
                         strcmp(part, "text") == 0 ? ", or give it twice to join them" : "");
}

/* Two columns of the best rank are ambiguous if some record must have both. */
static gboolean check_rivals(const tp_columns *self, gboolean text, size_t records, tp_piece *piece)
{
    size_t count = tp_columns_count(self), first = count;
    for (size_t i = 0; i < count; i++) {
        const column *next = column_at(self, i);
        if (next->role.rank != TP_LIKELY || !next->words ||
            !(text ? is_text(next->role) : next->role.slot == TP_SLOT_TITLE))
            continue;
        if (first == count)
            first = i;
        else if (column_at(self, first)->filled + next->filled > records)
            return fail_between(self, first, i, text ? "text" : "title", piece);
    }
    return TRUE;
}

/* How much a column with no sure name looks like the text: its words, or 0. */
static size_t text_score(const tp_columns *self, size_t number, gboolean literature,
                         gboolean titled)
{
    const column *candidate = column_at(self, number);
    const char *name = name_of(self, number);
    if (tp_heading_has(name, "abstract") || is_text(candidate->role))
        return 4 * candidate->fresh_words;
    if (candidate->role.slot || literature)
        return 0;
    gboolean hinted = tp_heading_has(name, "text") || tp_heading_has(name, "body") ||
                      tp_heading_has(name, "content");
    size_t least = hinted ? 1 : titled ? 8 : 2;
    return candidate->words < least * candidate->filled ? 0
                                                        : (hinted ? 4 : 1) * candidate->fresh_words;
}

static gboolean choose_text(tp_columns *self, gboolean literature, tp_piece *piece)
{
    size_t count = tp_columns_count(self), best = count, second = count, most = 0, next_most = 0;
    gboolean titled = has_slot(self, TP_SLOT_TITLE), named = FALSE, settled = FALSE;
    for (size_t i = 0; i < count; i++) {
        column *candidate = column_at(self, i);
        if (is_text(candidate->role) && candidate->role.rank <= TP_LIKELY) {
            named = TRUE;
            settled =
                settled || candidate->filled || candidate->role.rank == TP_CHOSEN || literature;
            continue;
        }
        size_t strength = text_score(self, i, literature, titled);
        if (is_text(candidate->role))
            candidate->role = (tp_role){0};
        if (strength > most) {
            second = best, next_most = most;
            best = i, most = strength;
        } else if (strength > next_most) {
            second = i, next_most = strength;
        }
    }
    if (settled || (!most && (named || titled)))
        return TRUE;
    if (!most) {
        piece->unreadable = TRUE;
        return fail_listing(self, piece,
                            "no column or field looks like text, so name one with --text-field");
    }
    if (most < 3 * next_most)
        return fail_between(self, best, second, "text", piece);
    column_at(self, best)->role = (tp_role){TP_SLOT_TEXT, TP_POSSIBLE};
    return TRUE;
}

/* PubMed's CSV of before 2020 has the authors under "Description". */
static void mend_old_pubmed(tp_columns *self)
{
    size_t count = tp_columns_count(self);
    gboolean old = FALSE;
    for (size_t i = 0; i < count; i++)
        old = old || tp_same_heading("EntrezUID", name_of(self, i));
    for (size_t i = 0; old && i < count; i++)
        if (tp_same_heading("Description", name_of(self, i)))
            column_at(self, i)->role = (tp_role){TP_SLOT_AUTHORS, 0};
}

/* A name such as "Source" means the journal only in a list of references that has no surer one. */
static void choose_journal(tp_columns *self)
{
    gboolean references = has_slot(self, TP_SLOT_TITLE) &&
                          (has_slot(self, TP_SLOT_ABSTRACT) || has_slot(self, TP_SLOT_DOI) ||
                           has_slot(self, TP_SLOT_PMID) || has_slot(self, TP_SLOT_VOLUME) ||
                           (has_slot(self, TP_SLOT_AUTHORS) && !has_slot(self, TP_SLOT_TEXT)));
    int best = references ? G_MAXINT : TP_LIKELY;
    for (size_t i = 0; i < tp_columns_count(self); i++)
        if (column_at(self, i)->role.slot == TP_SLOT_JOURNAL)
            best = MIN(best, column_at(self, i)->role.rank);
    for (size_t i = 0; i < tp_columns_count(self); i++) {
        tp_role *role = &column_at(self, i)->role;
        if (role->slot == TP_SLOT_JOURNAL && role->rank > best)
            *role = (tp_role){0};
    }
}

static void choose_kept(tp_columns *self, gboolean literature)
{
    for (size_t i = 0; i < tp_columns_count(self); i++) {
        column *next = column_at(self, i);
        const char *field = tp_slot_name(next->role.slot);
        if (field && g_ascii_strcasecmp(field, name_of(self, i)) == 0)
            continue;
        next->kept = (field && !literature) || next->role.slot == TP_SLOT_LOCAL_ID ||
                     ((next->role.slot == TP_SLOT_YEAR || next->role.slot == TP_SLOT_JOURNAL) &&
                      next->role.rank > 0);
    }
}

gboolean tp_columns_decide(tp_columns *columns, size_t records, tp_piece *piece)
{
    const tp_read_options *options = piece->file->options;
    if (!tp_names_ok(&columns->names, &piece->error) ||
        !tp_buffer_finish(&columns->columns, &piece->error))
        return FALSE;
    if (tp_columns_count(columns) > TP_MOST_COLUMNS) {
        piece->unreadable = TRUE;
        return tp_piece_fail(piece, NULL, "more than %d columns or fields, which is the limit",
                             TP_MOST_COLUMNS);
    }
    choose_journal(columns);
    gboolean literature = has_slot(columns, TP_SLOT_TITLE) &&
                          (has_slot(columns, TP_SLOT_PMID) || has_slot(columns, TP_SLOT_DOI) ||
                           has_slot(columns, TP_SLOT_JOURNAL) || has_slot(columns, TP_SLOT_VOLUME));
    mend_old_pubmed(columns);
    if (!apply_given(columns, TP_SLOT_ID, options->id_field, "--id-field", piece) ||
        !apply_given(columns, TP_SLOT_TITLE, options->title_field, "--title-field", piece) ||
        !obey_text_fields(columns, options->text_fields, piece) ||
        !check_rivals(columns, TRUE, records, piece) ||
        !check_rivals(columns, FALSE, records, piece) || !choose_text(columns, literature, piece))
        return FALSE;
    choose_kept(columns, literature);
    return TRUE;
}

/* OpenAlex's CSV sets the items of a list apart with bars. */
static gboolean offer(tp_role role, tp_span value, tp_builder *builder)
{
    gboolean used = FALSE;
    for (const char *bar; role.slot >= TP_SLOT_AUTHORS && (bar = tp_until(value, '|')) < value.end;
         value.at = bar + 1)
        used |= tp_offer(builder, role, (tp_span){value.at, bar});
    return tp_offer(builder, role, value) || used;
}

/* Each further column of the text is a paragraph. */
static void join(tp_span value, tp_builder *builder)
{
    tp_buffer *text = &builder->values[TP_SLOT_TEXT];
    if (tp_offer(builder, (tp_role){TP_SLOT_TEXT, TP_CHOSEN}, value) ||
        tp_span_empty(tp_trim(value)))
        return;
    tp_put(text, "\n\n");
    tp_put_tidy(text, value, TRUE);
}

static void put(const column *from, const char *name, tp_span value, tp_builder *builder)
{
    const char *field = tp_slot_name(from->role.slot);
    gboolean used = offer(from->role, value, builder);
    /* A column that the user made the id may still be the PMID or the DOI. */
    if (from->role.rank == TP_CHOSEN && from->role.slot == TP_SLOT_ID) {
        tp_role role = tp_usual_role(name, FALSE);
        if (tp_slot_name(role.slot))
            tp_offer(builder, role, value);
    }
    if (from->kept || (!used && !(field && g_ascii_strcasecmp(field, name) == 0)))
        tp_keep_field(builder, name, value);
}

void tp_columns_put(const tp_columns *columns, size_t part, size_t number, tp_span value,
                    gboolean shifted, tp_builder *builder)
{
    if (number >= tp_columns_count(columns) || tp_span_empty(value) ||
        column_at(columns, number)->part != part)
        return;
    const column *from = column_at(columns, number);
    tp_slot slot = from->role.slot;
    if (part)
        join(value, builder);
    else if (!shifted || number == 0 || (slot != TP_SLOT_ID && slot != TP_SLOT_PMID))
        put(from, name_of(columns, number), value, builder);
}

void tp_columns_put_named(const tp_columns *columns, size_t part, const char *name, tp_span value,
                          tp_builder *builder)
{
    size_t number = tp_columns_find(columns, name);
    if (number < tp_columns_count(columns) || part) {
        tp_columns_put(columns, part, number, value, FALSE, builder);
        return;
    }
    column late = {.role = tp_usual_role(name, columns->tags)};
    if ((is_text(late.role) || late.role.slot == TP_SLOT_JOURNAL) && late.role.rank != TP_LIKELY)
        late.role.slot = TP_SLOT_NONE;
    late.role.rank += TP_POSSIBLE + 1;
    put(&late, name, value, builder);
}
