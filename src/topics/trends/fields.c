#include "topics/trends/fields.h"

#include "base/memory.h"
#include "text/corpus/fields.h"

/* The limits of a search for fields; those that the user chose have none. */
enum {
    MOST_FIELDS = 48,
    MOST_VALUES = 100000,
    LONGEST_VALUE = 400, /* bytes */
    FIRST_LOOK = 5000,   /* so many values, none of them repeated, are identifiers */
};

/* These tell one document from another, or are shown elsewhere. */
static gboolean is_passed_over(const char *name)
{
    static const char *const names[] = {TP_FIELD_YEAR,
                                        TP_FIELD_DATE,
                                        TP_FIELD_PMID,
                                        TP_FIELD_DOI,
                                        TP_FIELD_VERSION,
                                        TP_FIELD_AUTHORS,
                                        TP_FIELD_VOLUME,
                                        TP_FIELD_ISSUE,
                                        TP_FIELD_PAGES,
                                        TP_FIELD_MESH,
                                        TP_FIELD_KEYWORDS,
                                        TP_FIELD_TURNS,
                                        NULL};
    return g_strv_contains(names, name);
}

static void forget_values(tp_field *field)
{
    tp_distinct_clear(&field->values);
    tp_buffer_clear(&field->uses);
    g_clear_pointer(&field->voices, g_free);
}

static void free_field(void *data)
{
    tp_field *field = data;
    forget_values(field);
    g_free(field->name);
    g_free(field);
}

static tp_field *find_field(GPtrArray *fields, const char *name, gboolean is_chosen)
{
    for (guint i = 0; i < fields->len; i++) {
        tp_field *field = fields->pdata[i];
        if ((*field->name | 0x20) == (*name | 0x20) && g_ascii_strcasecmp(field->name, name) == 0)
            return field;
    }
    if (!is_chosen && fields->len >= MOST_FIELDS)
        return NULL;
    tp_field *field = g_new0(tp_field, 1);
    field->name = g_strdup(name);
    field->is_chosen = is_chosen;
    field->is_abandoned = !is_chosen && is_passed_over(name);
    field->holds_lists = g_ascii_strcasecmp(name, TP_FIELD_JOURNAL) != 0 &&
                         g_ascii_strcasecmp(name, TP_FIELD_FOLDER) != 0;
    g_ptr_array_add(fields, field);
    return field;
}

/* `number` gets the value's, or TP_NONE if the text is blank. */
static gboolean add_value(tp_field *field, uint32_t document, const char *text, size_t length,
                          uint32_t *number, GError **error)
{
    *number = TP_NONE;
    for (; length && g_ascii_isspace(*text); length--)
        text++;
    while (length && g_ascii_isspace(text[length - 1]))
        length--;
    if (!length)
        return TRUE;
    *number = tp_distinct_add(&field->values, text, length);
    if (*number == TP_NONE)
        return tp_fail_memory(error);
    if (tp_distinct_see(&field->values, *number, document))
        tp_push(&field->uses, tp_use, document, *number);
    return tp_buffer_finish(&field->uses, error);
}

static gboolean add_values(tp_field *field, uint32_t document, const char *text, GError **error)
{
    for (const char *rest = text; rest && *rest;) {
        size_t length = 0;
        if (!field->holds_lists)
            rest += length = strlen(rest);
        else if (!tp_next_value(&rest, &text, &length))
            break;
        const size_t count = tp_distinct_count(&field->values);
        if (!field->is_chosen &&
            (length > LONGEST_VALUE || count > MOST_VALUES ||
             (count == FIRST_LOOK && count == tp_count(&field->uses, tp_use)))) {
            field->is_abandoned = TRUE;
            forget_values(field);
            break;
        }
        if (!add_value(field, document, text, length, &(uint32_t){0}, error))
            return FALSE;
    }
    return TRUE;
}

static uint16_t parse_year(const char *text)
{
    return strspn(text, "0123456789") == 4 ? g_ascii_strtoull(text, NULL, 10) : 0;
}

typedef struct {
    const tp_mixes *mixes;
    tp_fields *fields;
    guint chosen;
} reading;

static gboolean add_voices(const tp_mixes *mixes, tp_field *field, uint32_t document,
                           const tp_record *record, GError **error)
{
    g_auto(tp_field_cache) cache = {0};
    if (!field->voices && !(field->voices = tp_new0(uint32_t, mixes->counts->rows, error)))
        return FALSE;
    for (size_t row = mixes->first_rows[document]; row < mixes->first_rows[document + 1]; row++) {
        const char *name =
            mixes->rows[row].topics[0]
                ? tp_passage_field(&cache, record, mixes->counts->passages[row], TP_FIELD_SPEAKER)
                : NULL;
        uint32_t number = TP_NONE;
        if (name && !add_value(field, document, name, strlen(name), &number, error))
            return FALSE;
        field->voices[row] = number + (number != TP_NONE);
    }
    return TRUE;
}

static gboolean add_field(const tp_mixes *mixes, tp_field *field, uint32_t document,
                          const tp_record *record, const char *text, GError **error)
{
    const gboolean is_dialogue =
        mixes->first_rows[document + 1] > mixes->first_rows[document] + 1 && text &&
        g_ascii_strcasecmp(field->name, TP_FIELD_SPEAKER) == 0 && strchr(text, ';');
    return is_dialogue ? add_voices(mixes, field, document, record, error)
                       : add_values(field, document, text, error);
}

static gboolean read_record(void *data, size_t document, const tp_record *record, GError **error)
{
    const reading *self = data;
    const char *cursor = record->fields, *name, *value;
    if (!tp_is_placed(self->mixes, document))
        return TRUE;
    for (guint i = 0; i < self->chosen; i++) {
        tp_field *field = self->fields->fields->pdata[i];
        if (!add_field(self->mixes, field, document, record, tp_field_value(record, field->name),
                       error))
            return FALSE;
    }
    while (tp_next_field(&cursor, &name, &value)) {
        tp_field *field = find_field(self->fields->fields, name, FALSE);
        if (strcmp(name, TP_FIELD_YEAR) == 0)
            self->fields->years[document] = parse_year(value);
        if (field && !field->is_chosen && !field->is_abandoned &&
            !add_field(self->mixes, field, document, record, value, error))
            return FALSE;
    }
    return TRUE;
}

gboolean tp_read_fields(tp_context *context, const tp_corpus *corpus, const tp_mixes *mixes,
                        const char *const *chosen, tp_fields *fields, GError **error)
{
    fields->fields = g_ptr_array_new_with_free_func(free_field);
    for (; chosen && *chosen; chosen++)
        find_field(fields->fields, *chosen, TRUE);
    fields->years = tp_new0(uint16_t, corpus->document_count, error);
    return fields->years &&
           tp_corpus_each_record(context, corpus, read_record,
                                 &(reading){mixes, fields, fields->fields->len}, error);
}

void tp_fields_clear(tp_fields *fields)
{
    g_free(fields->years);
    g_clear_pointer(&fields->fields, g_ptr_array_unref);
}

typedef struct {
    const char *wanted;
    gboolean is_found;
    GPtrArray *seen; /* tp_field */
} search;

static gboolean lacks_field(void *data, size_t document, const tp_record *record, GError **error)
{
    search *self = data;
    const char *cursor = record->fields, *name, *value;
    while (tp_next_field(&cursor, &name, &value))
        find_field(self->seen, name, FALSE);
    self->is_found = tp_field_value(record, self->wanted) != NULL;
    return !self->is_found;
}

gboolean tp_check_fields(tp_context *context, const tp_corpus *corpus, const char *option,
                         const char *const *chosen, GError **error)
{
    g_autoptr(GPtrArray) seen = g_ptr_array_new_with_free_func(free_field);
    for (; chosen && *chosen; chosen++) {
        search self = {*chosen, FALSE, seen};
        if (!tp_corpus_each_record(context, corpus, lacks_field, &self, error)) {
            if (self.is_found)
                continue;
            return FALSE;
        }
        g_autoptr(GString) names = g_string_new(seen->len ? NULL : "none");
        for (guint i = 0; i < seen->len; i++)
            g_string_append_printf(names, "%s%s", i ? ", " : "",
                                   ((const tp_field *)seen->pdata[i])->name);
        return tp_fail(error, TP_ERROR_NOT_FOUND,
                       "--%s: no document has a field \"%s\"; they have %s", option, *chosen,
                       names->str);
    }
    return TRUE;
}
