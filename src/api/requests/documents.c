#include "api/requests/documents.h"

#include "model/query/explain.h"
#include "model/query/lookup.h"
#include "model/search/search.h"
#include "report/terminal/columns.h"
#include "report/terminal/details.h"

#define LEFT_OUT "0" /* the topic that documents.csv gives them */

enum {
    USUAL_MATCHES = 20,
};

static gboolean is_narrowed(const tp_question_options *options)
{
    return options->search || options->marks || options->like;
}

static gboolean wants_left_out(const tp_question_options *options)
{
    return g_strv_contains((const char *const *)options->topics, LEFT_OUT);
}

/* The topics and subtopics that --topic names, each once. */
static GPtrArray *choose_topics(const tp_asking *self, GError **error)
{
    g_autoptr(GPtrArray) topics = g_ptr_array_new();
    for (char **text = self->options->topics; *text; text++) {
        if (g_str_equal(*text, LEFT_OUT))
            continue;
        const tp_topic *topic = tp_model_find(self->response.model, *text, error);
        if (!topic)
            return NULL;
        if (!g_ptr_array_find(topics, topic, NULL))
            g_ptr_array_add(topics, (void *)topic);
    }
    return g_steal_pointer(&topics);
}

/* A split document touches many topics, so a topic's passages are what is worth reading. */
static gboolean wants_passages(const tp_asking *self)
{
    return tp_model_is_split(self->response.model) && !self->options->min_share &&
           !is_narrowed(self->options) && !wants_left_out(self->options) &&
           (self->format ? tp_export_is_table(self->format) : self->options->sample > 0);
}

static gboolean list_topics(const tp_asking *self, const GPtrArray *topics, tp_buffer *hits,
                            GError **error)
{
    const tp_response *response = &self->response;
    const float least_share = (float)self->options->min_share;
    for (guint i = 0; least_share && i < topics->len; i++)
        if (((const tp_topic *)topics->pdata[i])->subtopic)
            return tp_fail(
                error, TP_ERROR_OPTION,
                "documents have shares in topics only, so --min-share takes no subtopic");
    if (wants_passages(self))
        return tp_list_passages(response->model, topics, hits, error);
    if (tp_model_is_split(response->model) && !least_share)
        tp_note(response->context, "these are the documents whose largest topic it is; "
                                   "--min-share 0.05 adds those that give it a twentieth, and "
                                   "--export FILE.csv alone saves its passages");
    if (!tp_list_topics(response->context, response->model, topics, least_share, hits, error))
        return FALSE;
    if (wants_left_out(self->options))
        tp_list_records(response->model, TRUE, hits);
    return TRUE;
}

static gboolean list_alike(const tp_asking *self, tp_buffer *hits, GError **error)
{
    const tp_response *response = &self->response;
    g_autofree char *list = g_strjoinv(",", self->options->like);
    g_auto(GStrv) ids = g_regex_split_simple("\\s*,\\s*", list, 0, 0);
    const size_t count = g_strv_length(ids);
    g_autofree uint32_t *known = g_new(uint32_t, count);
    if (!count)
        return tp_fail(error, TP_ERROR_OPTION, "--like takes ids, with commas between");
    if (!tp_find_documents(response->context, response->model, (const char *const *)ids, count,
                           known, error))
        return FALSE;
    for (size_t i = 0; i < count; i++) {
        const tp_reason reason = response->model->data.corpus->documents[known[i]].reason;
        if (reason != TP_INCLUDED)
            return tp_fail(error, TP_ERROR_INPUT,
                           "document %s was left out (%s), so it has no terms to compare", ids[i],
                           tp_reason_text(reason));
    }
    return tp_list_neighbours(response->context, response->model, known, count, hits, error);
}

static gboolean list_marked(const tp_asking *self, tp_buffer *hits, GError **error)
{
    g_autofree char *marks = g_strjoinv("\" OR \"", self->options->marks);
    g_autofree char *query = g_strconcat("mark:(\"", marks, "\")", NULL);
    if (!tp_search(self->response.context, self->response.model, query, hits, NULL, error))
        return FALSE;
    for (size_t i = 0; i < tp_count(hits, tp_hit); i++) {
        tp_hit *hit = tp_items(hits, tp_hit) + i;
        hit->score = tp_hit_placement(self->response.model, hit)->shares[0];
    }
    return TRUE;
}

/* The first list gives the order and the scores, and the others narrow it. */
static gboolean list_documents(const tp_asking *self, const GPtrArray *topics, tp_buffer *hits,
                               GError **error)
{
    const tp_question_options *options = self->options;
    const tp_model *model = self->response.model;
    g_auto(tp_buffer) other = {0};
    tp_buffer *next = hits;
    enum {
        LIKE,
        SEARCH,
        TOPICS,
        MARKS
    };
    const void *const given[] = {options->like, options->search, topics, options->marks};
    for (size_t kind = 0; kind < G_N_ELEMENTS(given); kind++) {
        if (!given[kind])
            continue;
        next->length = 0;
        const gboolean done = kind == LIKE     ? list_alike(self, next, error)
                              : kind == SEARCH ? tp_search(self->response.context, model,
                                                           options->search, next, NULL, error)
                              : kind == TOPICS ? list_topics(self, topics, next, error)
                                               : list_marked(self, next, error);
        if (!done || (next != hits && !tp_intersect_hits(model, hits, next, error)))
            return FALSE;
        next = &other;
    }
    if (next == hits)
        tp_list_records(model, FALSE, hits);
    return tp_buffer_finish(hits, error) && tp_buffer_finish(&other, error);
}

static void count_matches(const tp_asking *self, size_t count)
{
    const tp_response *response = &self->response;
    g_autofree char *no_text = tp_model_setting(response->model, "no-text");
    char number[32];
    if (no_text && self->options->search)
        tp_note(response->context, "the model was made with --no-text, so words were looked for "
                                   "in its titles and terms");
    if (response->json)
        tp_json_integer(response->json, "matches", (gint64)count);
    else if (!self->options->format && !self->options->like)
        tp_printf(response->out, "%s %s.\n", tp_grouped(count, number),
                  count == 1 ? "document matches" : "documents match");
}

gboolean tp_show_documents(const tp_asking *self, GError **error)
{
    const tp_question_options *options = self->options;
    g_autoptr(GPtrArray) topics = options->topics ? choose_topics(self, error) : NULL;
    g_auto(tp_buffer) hits = {0};
    if ((options->topics && !topics) || !list_documents(self, topics, &hits, error))
        return FALSE;
    if (is_narrowed(options))
        count_matches(self, tp_count(&hits, tp_hit));
    else if (topics && !self->format && !tp_render_chosen_topics(&self->response, topics, error))
        return FALSE;
    const char *ranking = options->like ? "cosine" : options->search ? "score" : NULL;
    return tp_deliver_hits(self, &hits, ranking ? USUAL_MATCHES : SIZE_MAX,
                           ranking ? ranking : "share", error);
}
