#include "report/tables/export.h"

#include <math.h>

#include "report/tables/csv.h"
#include "text/corpus/authors.h"
#include "text/corpus/fields.h"

#define SHARE_PREFIX "share_" /* and a topic's number */

enum {
    DIGITS = 3,
    MOST_COLUMNS = 500,
    LONGEST_CELL = 32000, /* Excel breaks the row of a cell with over 32,767 UTF-16 units */
};

typedef struct {
    const tp_model *model;
    const char *score;
    const tp_hit *hits;
    const float *shares;        /* hits × topics, or NULL */
    tp_names columns;           /* the records' own fields, in a table */
    atomic_size_t *cut, *unfit; /* cells that were cut short; records that were left out */
} exporting;

struct tp_export_format {
    const char *suffix;
    tp_hit_writer write;
};

static const char *topic_name(const tp_model *model, const tp_hit *hit)
{
    const tp_topic *topic =
        tp_topic_numbered(model->topics, tp_hit_placement(model, hit)->topics[0]);
    return topic ? topic->name : "";
}

/* They follow the record's own columns. */
static const char *const level_names[] = {"theme",         "theme_name", "subtopic",
                                          "subtopic_name", "reason",     NULL};

/* In the order of their names; NULL where a hit has none. */
typedef struct {
    const char *values[G_N_ELEMENTS(level_names)];
    char theme[TP_LABEL_SIZE], subtopic[TP_LABEL_SIZE];
} levels;

static void find_levels(const tp_model *model, const tp_hit *hit, levels *own)
{
    const tp_placement *placement = tp_hit_placement(model, hit);
    const tp_topic *topic = tp_topic_numbered(model->topics, placement->topics[0]);
    const tp_topic *subtopic = tp_subtopic_of(model->topics, placement);
    *own = (levels){{topic ? own->theme : NULL,
                     topic ? model->topics->themes[topic->theme - 1].name : NULL,
                     subtopic ? own->subtopic : NULL, subtopic ? subtopic->name : NULL,
                     topic ? NULL : tp_reason_text(tp_model_reason(model, hit->document))}};
    if (topic)
        g_snprintf(own->theme, sizeof own->theme, "%u", topic->theme);
    if (subtopic)
        tp_topic_label(subtopic, own->subtopic);
}

static size_t share_count(const exporting *self)
{
    return self->shares ? self->model->topics->count : 0;
}

/* A record in no topic has no shares. */
static double share_of(const exporting *self, const tp_hit *hit, size_t place)
{
    return tp_hit_placement(self->model, hit)->topics[0]
               ? self->shares[(size_t)(hit - self->hits) * share_count(self) + place]
               : NAN;
}

/* The caller frees it. */
static char *share_name(const exporting *self, size_t place)
{
    return g_strdup_printf(SHARE_PREFIX "%u", self->model->topics->items[place].number);
}

/* A record's own "topic" must not be taken for the model's. The caller frees the result. */
static char *column_name(const exporting *self, const char *field)
{
    const char *const own[] = {"id",    "topic", "topic_name", self->score,
                               "marks", "title", "text",       NULL};
    const gboolean is_taken = g_strv_contains(own, field) || g_strv_contains(level_names, field) ||
                              (self->shares && g_str_has_prefix(field, SHARE_PREFIX));
    return g_strconcat(is_taken ? "input_" : "", field, NULL);
}

static void put_cell(const exporting *self, const char *text, tp_buffer *out)
{
    const char *end = text;
    for (size_t units = 0; end && *end && units < LONGEST_CELL; end = g_utf8_next_char(end))
        units += (guchar)*end >= 0xf0 ? 2 : 1;
    g_autofree char *start = end && *end ? g_strdup_printf("%.*s…", (int)(end - text), text) : NULL;
    *self->cut += start != NULL;
    tp_csv_text(out, start ? start : text);
}

static void put_row(const void *data, const tp_hit *hit, const tp_record *record, tp_buffer *out)
{
    const exporting *self = data;
    g_auto(tp_buffer) marks = {0};
    tp_put_hit_marks(&marks, self->model, hit, record);
    tp_csv_text(out, record->id);
    tp_csv_integer(out, tp_hit_placement(self->model, hit)->topics[0]);
    tp_csv_text(out, topic_name(self->model, hit));
    tp_csv_number(out, hit->score, DIGITS);
    tp_csv_text(out, tp_buffer_text(&marks));
    put_cell(self, record->title, out);
    put_cell(self, record->text, out);
    for (uint32_t i = 0; i < self->columns.count; i++)
        put_cell(self, tp_record_field(record, tp_name(&self->columns, i)), out);
    levels own;
    find_levels(self->model, hit, &own);
    for (size_t i = 0; level_names[i]; i++)
        tp_csv_text(out, own.values[i]);
    for (size_t t = 0; t < share_count(self); t++)
        tp_csv_number(out, share_of(self, hit, t), DIGITS);
    tp_csv_end_row(out);
}

static void put_field_names(const void *data, const tp_hit *hit, const tp_record *record,
                            tp_buffer *out)
{
    for (const char *cursor = record->fields, *name, *value; tp_next_field(&cursor, &name, &value);)
        tp_put_bytes(out, name, strlen(name) + 1);
}

/* Screening tools look for a reference's text under "abstract". */
static const char *text_heading(const exporting *self)
{
    static const char *const bibliographic[] = {TP_FIELD_PMID,   TP_FIELD_DOI,  TP_FIELD_JOURNAL,
                                                TP_FIELD_VOLUME, TP_FIELD_TYPE, NULL};
    const tp_corpus *corpus = self->model->data.corpus;
    gboolean are_references = FALSE;
    for (size_t i = 0; i < corpus->block_count; i++)
        are_references |= corpus->blocks[i].has_abstracts;
    for (uint32_t i = 0; i < self->columns.count; i++) {
        if (g_ascii_strcasecmp(tp_name(&self->columns, i), "abstract") == 0)
            return "text";
        are_references |= g_strv_contains(bibliographic, tp_name(&self->columns, i));
    }
    return are_references && !tp_model_is_split(self->model) ? "abstract" : "text";
}

static gboolean put_header(tp_context *context, exporting *self, const tp_buffer *hits,
                           tp_buffer *out, GError **error)
{
    g_auto(tp_buffer) names = {0};
    if (!tp_write_hits(context, self->model, hits, put_field_names, NULL, &names, error) ||
        !tp_buffer_finish(&names, error))
        return FALSE;
    for (size_t at = 0; at < names.length; at += strlen(names.data + at) + 1) {
        tp_names_add_text(&self->columns, names.data + at);
        if (self->columns.count > MOST_COLUMNS)
            return tp_fail(error, TP_ERROR_INPUT,
                           "these documents have over %d different fields; export them as .jsonl",
                           MOST_COLUMNS);
    }
    tp_csv_begin(out);
    tp_printf(out, "id,topic,topic_name,%s,marks,title,%s,", self->score, text_heading(self));
    for (uint32_t i = 0; i < self->columns.count; i++) {
        g_autofree char *name = column_name(self, tp_name(&self->columns, i));
        tp_csv_text(out, name);
    }
    for (size_t i = 0; level_names[i]; i++)
        tp_csv_text(out, level_names[i]);
    for (size_t t = 0; t < share_count(self); t++) {
        g_autofree char *name = share_name(self, t);
        tp_csv_text(out, name);
    }
    tp_csv_end_row(out);
    return tp_names_ok(&self->columns, error);
}

static void put_line(const void *data, const tp_hit *hit, const tp_record *record, tp_buffer *out)
{
    const exporting *self = data;
    g_autoptr(json_object) line = json_object_new_object();
    tp_json_hit(line, self->model, hit, record);
    tp_json_text(line, "topic_name", topic_name(self->model, hit));
    tp_json_number(line, self->score, hit->score, DIGITS);
    tp_json_text(line, "title", record->title);
    tp_json_text(line, "text", record->text);
    for (const char *cursor = record->fields, *field, *value;
         tp_next_field(&cursor, &field, &value);) {
        g_autofree char *name = column_name(self, field);
        tp_json_text(line, name, value);
    }
    levels own;
    find_levels(self->model, hit, &own);
    for (size_t i = 0; level_names[i]; i++)
        tp_json_text(line, level_names[i], own.values[i]);
    if (*own.theme) /* a number, as the topic is */
        tp_json_integer(line, "theme", g_ascii_strtoll(own.theme, NULL, 10));
    for (size_t t = 0; t < share_count(self); t++) {
        g_autofree char *name = share_name(self, t);
        tp_json_number(line, name, share_of(self, hit, t), DIGITS);
    }
    tp_json_write(out, line, FALSE);
}

/* On one line, so that nothing in the value can pass for a tag. */
static void put_tagged(tp_buffer *out, const char *tag, const char *value, size_t length)
{
    if (!length)
        return;
    tp_put(out, tag);
    tp_put(out, "  - ");
    for (size_t i = 0; i < length; i++)
        if (!g_ascii_iscntrl(value[i]) || (i && !g_ascii_iscntrl(value[i - 1])))
            tp_put_char(out, g_ascii_iscntrl(value[i]) ? ' ' : value[i]);
    tp_put(out, "\r\n");
}

static void put_tag(tp_buffer *out, const char *tag, const char *value)
{
    put_tagged(out, tag, value, value ? strlen(value) : 0);
}

static void put_each(tp_buffer *out, const char *tag, const char *values)
{
    const char *value;
    for (size_t length; values && tp_next_value(&values, &value, &length);)
        put_tagged(out, tag, value, length);
}

/* MEDLINE writes 1234-1239 as 1234-9. */
static void put_pages(tp_buffer *out, const char *pages)
{
    static const char digits[] = "0123456789";
    const char *dash = pages ? strchr(pages, '-') : NULL;
    if (!dash || strpbrk(dash + 1, "-,; ")) {
        put_tag(out, "SP", pages);
        return;
    }
    const size_t first = (size_t)(dash - pages), last = strlen(dash + 1);
    const gboolean is_short = last && last < first && strspn(dash + 1, digits) == last &&
                              strspn(dash - last, digits) == last;
    g_autofree char *end =
        g_strdup_printf("%.*s%s", is_short ? (int)(first - last) : 0, pages, dash + 1);
    put_tagged(out, "SP", pages, first);
    put_tag(out, "EP", end);
}

/* The caller frees it. */
static char *topic_note(const tp_model *model, const tp_hit *hit)
{
    const uint32_t topic = tp_hit_placement(model, hit)->topics[0];
    return topic
               ? g_strdup_printf("Topic %u: %s", topic, topic_name(model, hit))
               : g_strconcat("In no topic: ", tp_reason_text(tp_model_reason(model, hit->document)),
                             NULL);
}

static void put_reference(const void *data, const tp_hit *hit, const tp_record *record,
                          tp_buffer *out)
{
    const exporting *self = data;
    const char *journal = tp_record_field(record, TP_FIELD_JOURNAL);
    g_autoptr(GPtrArray) authors = tp_authors_of(record);
    const char *pmid = tp_record_field(record, TP_FIELD_PMID);
    g_autofree char *link =
        pmid ? g_strdup_printf("https://pubmed.ncbi.nlm.nih.gov/%s/", pmid) : NULL;
    g_autofree char *note = topic_note(self->model, hit);
    put_tag(out, "TY", journal || pmid ? "JOUR" : "GEN");
    put_tag(out, "ID", record->id);
    put_tag(out, "TI", record->title);
    for (guint i = 0; i < authors->len; i++)
        put_tag(out, "AU", authors->pdata[i]);
    put_each(out, "AU", authors->len ? NULL : tp_record_field(record, TP_FIELD_SPEAKER));
    put_tag(out, "T2", journal);
    put_tag(out, "JF", journal);
    put_tag(out, "PY", tp_record_field(record, TP_FIELD_YEAR));
    put_tag(out, "VL", tp_record_field(record, TP_FIELD_VOLUME));
    put_tag(out, "IS", tp_record_field(record, TP_FIELD_ISSUE));
    put_pages(out, tp_record_field(record, TP_FIELD_PAGES));
    put_tag(out, "DO", tp_record_field(record, TP_FIELD_DOI));
    put_tag(out, "AB", record->text);
    put_each(out, "KW", tp_record_field(record, TP_FIELD_MESH));
    put_each(out, "KW", tp_record_field(record, TP_FIELD_KEYWORDS));
    put_tag(out, "M3", tp_record_field(record, TP_FIELD_TYPE));
    put_tag(out, "DB", pmid ? "PubMed" : NULL);
    put_tag(out, "AN", pmid);
    put_tag(out, "UR", link);
    put_tag(out, "N1", note);
    tp_put(out, "ER  - \r\n\r\n");
}

static void put_pmid(const void *data, const tp_hit *hit, const tp_record *record, tp_buffer *out)
{
    const char *pmid = tp_record_field(record, TP_FIELD_PMID);
    if (pmid && *pmid && !pmid[strspn(pmid, "0123456789")])
        tp_printf(out, "%s\n", pmid);
    else
        ++*((const exporting *)data)->unfit;
}

static const tp_export_format formats[] = {
    {".csv", put_row},  {".jsonl", put_line}, {".ris", put_reference},
    {".txt", put_pmid}, {".pmids", put_pmid}, {".pmid", put_pmid},
};

const tp_export_format *tp_choose_export_format(const char *path, GError **error)
{
    const char *suffix = strrchr(path, '.');
    for (size_t i = 0; suffix && i < G_N_ELEMENTS(formats); i++)
        if (g_ascii_strcasecmp(suffix, formats[i].suffix) == 0)
            return &formats[i];
    tp_set_error(error, TP_ERROR_OPTION,
                 "--export takes a name that ends in .csv, .jsonl, .ris or, for a list of PMIDs, "
                 ".txt; not \"%s\"",
                 path);
    return NULL;
}

gboolean tp_export_is_table(const tp_export_format *format)
{
    return format->write == put_row || format->write == put_line;
}

gboolean tp_export_hits(tp_context *context, const tp_model *model, const tp_buffer *hits,
                        tp_export_style style, tp_buffer *out, size_t *written, GError **error)
{
    const tp_export_format *format = style.format;
    g_autofree float *shares =
        style.with_shares ? tp_hit_shares(context, model, hits, error) : NULL;
    if (style.with_shares && !shares)
        return FALSE;
    atomic_size_t cut = 0, unfit = 0;
    exporting self = {model,  style.score, tp_items(hits, tp_hit),
                      shares, .cut = &cut, .unfit = &unfit};
    const gboolean done =
        (format->write != put_row || put_header(context, &self, hits, out, error)) &&
        tp_write_hits(context, model, hits, format->write, &self, out, error);
    tp_names_clear(&self.columns);
    *written = tp_count(hits, tp_hit) - unfit;
    if (!done)
        return FALSE;
    if (unfit && !*written)
        return tp_fail(error, TP_ERROR_INPUT,
                       "none of these documents has a PMID; export them as .csv, .jsonl or .ris");
    if (unfit)
        tp_note(context, "left out %zu of the documents for lack of a PMID", (size_t)unfit);
    g_autofree char *no_text = tp_model_setting(model, "no-text");
    if (no_text && format->write != put_pmid)
        tp_note(context, "the model was made with --no-text, so the file holds no text");
    if (cut)
        tp_note(context,
                "cut %zu of the texts to what a spreadsheet's cell holds; a .jsonl file keeps them "
                "whole",
                (size_t)cut);
    return TRUE;
}
