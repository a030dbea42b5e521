#include "api/requests/page.h"

#include "base/memory.h"
#include "model/query/explain.h"
#include "model/search/search.h"
#include "report/html/entries.h"
#include "report/html/facts.h"
#include "report/html/records.h"
#include "report/summary.h"
#include "report/tables/export.h"

typedef struct {
    int part;
    char **documents, *search, *format;
} page_options;

#define FIELD(name) offsetof(page_options, name)

static const tp_option option_table[] = {
    {TP_PAGE_KEY, TP_CHOICE, FIELD(part), "facts|entries|records|hits|export"},
    {"documents", TP_LIST, FIELD(documents), "N"},
    {"search", TP_STRING, FIELD(search), "QUERY"},
    {"format", TP_STRING, FIELD(format), "KIND", "csv"},
    {0},
};

const tp_option_group tp_page_option_group = {NULL, sizeof(page_options), option_table};

typedef struct {
    const tp_response *response;
    const page_options *options;
    const tp_page_data *data;
} asking;

static gboolean write_facts(const asking *self, GError **error)
{
    const tp_response *response = self->response;
    g_autoptr(json_object) summary = tp_summary_new(response->model, error);
    g_autoptr(json_object) facts = json_object_new_object();
    if (!summary || !tp_json_page_facts(response->context, facts, self->data, summary, error))
        return FALSE;
    tp_json_write(response->out, facts, FALSE);
    return TRUE;
}

static gboolean write_entries(const asking *self, GError **error)
{
    return tp_write_page_entries(self->response->context, self->data, self->response->out, error);
}

/* The request's documents, which it numbers from 0. */
static gboolean list_documents(const asking *self, tp_buffer *hits, GError **error)
{
    const tp_model *model = self->response->model;
    for (char **text = self->options->documents; text && *text; text++) {
        guint64 number = 0;
        if (!g_ascii_string_to_unsigned(*text, 10, 0, model->data.corpus->document_count - 1,
                                        &number, NULL))
            return tp_fail(error, TP_ERROR_NOT_FOUND, "there is no document number %s", *text);
        tp_push(hits, tp_hit, (uint32_t)number, TP_NONE, model->documents[number].shares[0]);
    }
    return tp_buffer_finish(hits, error);
}

static void put_record(const void *data, const tp_hit *hit, const tp_record *record, tp_buffer *out)
{
    tp_put_page_record(out, data, hit->document, record,
                       TP_PAGE_WITH_TEXT | TP_PAGE_WITH_ALL_FIELDS);
}

static gboolean write_records(const asking *self, GError **error)
{
    const tp_response *response = self->response;
    g_auto(tp_buffer) hits = {0};
    return list_documents(self, &hits, error) &&
           tp_write_hits(response->context, response->model, &hits, put_record, self->data,
                         response->out, error);
}

/* The documents that are given are those to be alike. */
static gboolean list_alike(const asking *self, tp_buffer *hits, GError **error)
{
    g_auto(tp_buffer) given = {0}, known = {0};
    if (!list_documents(self, &given, error))
        return FALSE;
    for (size_t i = 0; i < tp_count(&given, tp_hit); i++)
        tp_push(&known, uint32_t, tp_items(&given, tp_hit)[i].document);
    return tp_buffer_finish(&known, error) &&
           tp_list_neighbours(self->response->context, self->response->model,
                              tp_items(&known, uint32_t), tp_count(&known, uint32_t), hits, error);
}

/* A line for each passage that holds a word, with its place; or else one for the whole document. */
static void put_hit(const tp_counts *counts, const tp_hit *hit, const guchar *holds, tp_buffer *out)
{
    size_t first = 0, end = 0;
    if (hit->row == TP_NONE) {
        tp_printf(out, "%u\n", hit->document);
        return;
    }
    tp_document_rows(counts, hit->document, &first, &end);
    for (size_t row = first; row < end; row++)
        if (holds[row])
            tp_printf(out, "%u %zu\n", hit->document, row - first);
}

static gboolean write_hits(const asking *self, GError **error)
{
    const tp_response *response = self->response;
    const tp_model *model = response->model;
    const char *query = self->options->search;
    g_auto(tp_buffer) matches = {0}, alike = {0}, rows = {0};
    g_autofree guchar *holds = tp_new0(guchar, model->data.counts->rows, error);
    tp_buffer *hits = self->options->documents ? &alike : &matches;
    if (!holds || (query && !tp_search(response->context, model, query, &matches, &rows, error)) ||
        (hits == &alike && (!list_alike(self, &alike, error) ||
                            (query && !tp_intersect_hits(model, &alike, &matches, error)))))
        return FALSE;
    for (size_t i = 0; i < tp_count(&rows, uint32_t); i++)
        holds[tp_items(&rows, uint32_t)[i]] = TRUE;
    for (size_t i = 0; i < tp_count(hits, tp_hit); i++)
        put_hit(model->data.counts, tp_items(hits, tp_hit) + i, holds, response->out);
    return TRUE;
}

static gboolean write_export(const asking *self, GError **error)
{
    const tp_response *response = self->response;
    g_autofree char *suffix = g_strconcat(".", self->options->format, NULL);
    const tp_export_format *format = tp_choose_export_format(suffix, error);
    g_auto(tp_buffer) hits = {0};
    return format && list_documents(self, &hits, error) &&
           tp_export_hits(response->context, response->model, &hits,
                          (tp_export_style){format, "share"}, response->out, &(size_t){0}, error);
}

/* In the order of the option's choices. */
static const struct {
    gboolean (*write)(const asking *self, GError **error);
    gboolean needs_data;
} parts[] = {
    {write_facts, TRUE}, {write_entries, TRUE}, {write_records, TRUE}, {write_hits}, {write_export},
};

void tp_page_cache_clear(tp_page_cache *cache)
{
    g_clear_pointer(&cache->data, tp_page_data_free);
    g_clear_pointer(&cache->crosstabs, tp_crosstabs_free);
    g_clear_pointer(&cache->model, tp_model_free);
}

static gboolean fill_cache(const tp_response *response, tp_page_cache *cache, GError **error)
{
    if (cache->data && cache->model == response->model)
        return TRUE;
    tp_page_cache_clear(cache);
    cache->model = tp_model_ref(response->model);
    return (cache->crosstabs = tp_crosstabs_new(response->context, cache->model, error)) &&
           (cache->data =
                tp_page_data_new(response->context, cache->model, cache->crosstabs, error));
}

gboolean tp_answer_page(const tp_response *response, const tp_settings *settings,
                        tp_page_cache *cache, GError **error)
{
    asking self = {response, tp_settings_values(settings, &tp_page_option_group)};
    if (!parts[self.options->part].needs_data)
        return parts[self.options->part].write(&self, error);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&cache->lock);
    if (!fill_cache(response, cache, error))
        return FALSE;
    self.data = cache->data;
    return parts[self.options->part].write(&self, error);
}
