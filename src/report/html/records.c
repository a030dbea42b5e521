#include "report/html/records.h"

#include "read/record/retraction.h"
#include "text/corpus/fields.h"

static void put_string(tp_buffer *out, const char *text, size_t length)
{
    tp_put_bytes(out, text, length);
    tp_put_char(out, '\0');
}

static void put_count(tp_buffer *out, size_t number)
{
    tp_printf(out, "%zu", number);
    tp_put_char(out, '\0');
}

/* Together the passages are the whole text. A record that was left out has no rows, and is one. */
static void put_passages(tp_buffer *out, const tp_counts *counts, uint32_t document,
                         const tp_record *record)
{
    size_t row = 0, end = 0, done = 0;
    tp_document_rows(counts, document, &row, &end);
    put_count(out, MAX(end - row, 1));
    while (++row < end) {
        const size_t next = CLAMP(counts->passages[row].begin, done, record->text_length);
        put_string(out, record->text + done, next - done);
        done = next;
    }
    put_string(out, record->text + done, record->text_length - done);
}

/* The page's own spelling of a bibliographic field's name, or NULL for another field. */
static const char *bibliographic(const char *name)
{
    static const char *const names[] = {
        TP_FIELD_YEAR,    TP_FIELD_DATE,       TP_FIELD_PMID,   TP_FIELD_DOI,
        TP_FIELD_AUTHORS, TP_FIELD_JOURNAL,    TP_FIELD_VOLUME, TP_FIELD_ISSUE,
        TP_FIELD_PAGES,   TP_FIELD_TYPE,       TP_FIELD_MESH,   TP_FIELD_KEYWORDS,
        TP_FIELD_SPEAKER, TP_FIELD_RETRACTION, "url",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_ascii_tolower(*name) == *names[i] && g_ascii_strcasecmp(name, names[i]) == 0)
            return names[i];
    return NULL;
}

/* A heat map shows only the ranges of numbers, which may be as private as a birth date. */
static gboolean has_table(const tp_crosstabs *crosstabs, const char *name)
{
    for (guint i = 0; i < crosstabs->tables->len; i++) {
        const tp_breakdown *table = crosstabs->tables->pdata[i];
        if (!table->is_binned && g_ascii_strcasecmp(name, table->field) == 0)
            return TRUE;
    }
    return FALSE;
}

void tp_put_page_record(tp_buffer *out, const tp_page_data *data, uint32_t document,
                        const tp_record *record, tp_page_parts parts)
{
    const tp_dataset *dataset = &data->model->data;
    const gboolean is_whole = parts & TP_PAGE_WITH_ALL_FIELDS;
    /* The user kept it out, perhaps for want of consent, so a report only names it. */
    const tp_record bare = {record->id, "", "", 0, ""};
    if (!is_whole && dataset->corpus->documents[document].reason == TP_NOT_SELECTED)
        record = &bare;
    put_count(out, document);
    put_string(out, record->id, strlen(record->id));
    put_string(out, record->title, strlen(record->title));
    if (parts & TP_PAGE_WITH_TEXT)
        put_passages(out, dataset->counts, document, record);
    else
        put_count(out, 0);
    const char *cursor = record->fields, *name, *value;
    while (tp_next_field(&cursor, &name, &value)) {
        const char *known = bibliographic(name);
        if (known || is_whole || has_table(data->crosstabs, name))
            tp_field_pack(out, known ? known : name, value);
    }
    tp_put_char(out, '\0');
}
