/* The table of questions. */

#include "api/folder.h"
#include "api/requests/lists.h"
#include "api/requests/request.h"
#include "model/query/explain.h"
#include "model/query/lookup.h"
#include "report/html/html.h"
#include "report/methods.h"
#include "report/summary.h"
#include "report/terminal/columns.h"
#include "report/terminal/contrast.h"
#include "report/terminal/details.h"
#include "report/terminal/field_profiles.h"
#include "report/terminal/listing.h"
#include "report/terminal/markdown.h"

enum {
    USUAL_KEYWORDS = 10,
    USUAL_DOCUMENTS = 10,
    USUAL_MATCHES = 20,
    USUAL_VALUES = 50,
};

#define FIELD(name) offsetof(tp_question_options, name)

static const tp_option option_table[] = {
    {"topic", TP_LIST, FIELD(topics), "N",
     .help = "A topic (3) or subtopic (3.2) and its documents, the most typical first; repeat it "
             "for more",
     .common = TRUE},
    {"document", TP_STRING, FIELD(document), "ID",
     .help = "A document's topics, the words that put it there, and its nearest neighbours",
     .common = TRUE},
    {"term", TP_STRING, FIELD(term), "WORD",
     .help = "A word's or phrase's weight in each topic, and lines that hold it", .common = TRUE},
    {"search", TP_STRING, FIELD(search), "WORDS", .help = "The documents that best match the words",
     .common = TRUE},
    {"by", TP_STRING, FIELD(by), "FIELD",
     .help = "The topics of each speaker, journal or year, and the words that set it apart"},
    {"against", TP_STRING, FIELD(against), "DIR2",
     .help = "Match the topics with another run's, and say what moved"},
    {"tree", TP_FLAG, FIELD(tree), .help = "The themes, their topics and their subtopics"},
    {"markdown", TP_FLAG, FIELD(markdown), .help = "The report as Markdown, for a paper or a wiki"},
    {"methods", TP_FLAG, FIELD(markdown),
     .help = "A paragraph for a paper's methods section, true of this model"},
    {"html", TP_FLAG, FIELD(html), .help = "The report as a web page, the same as report.html"},
    {"export", TP_STRING, FIELD(export), "FILE",
     .help = "Save the documents of --topic or --search as .csv, .jsonl, .ris, or .txt for PMIDs",
     .common = TRUE},
    {"format", TP_STRING, FIELD(format), "KIND",
     .help = "Print what --export would save, as csv, jsonl, ris or txt"},
    {"min-share", TP_NUMBER, FIELD(min_share), "X",
     .help = "Add other documents with at least this share in the topic, such as 0.25", .max = 1},
    {"sample", TP_INTEGER, FIELD(sample), "N",
     .help = "Draw N of the documents or passages at random, to check by eye", .min = 1,
     .max = 1e9},
    {"seed", TP_INTEGER, FIELD(seed), "N", "0", .help = "Draw another sample", .max = 9e15},
    {"top", TP_INTEGER, FIELD(top), "N", .help = "List N documents, keywords or values", .min = 1,
     .max = 1e9},
    {"offset", TP_INTEGER, FIELD(offset), "N",
     .help = "Skip the first N documents or values of a list", .max = 4e9},
    TP_FORCE_OPTION(FIELD(force)),
    {0},
};

const tp_option_group tp_question_option_group = {"What to show", sizeof(tp_question_options),
                                                  option_table};

/* The topics and subtopics that --topic names, each once. */
static GPtrArray *choose_topics(const tp_asking *self, GError **error)
{
    g_autoptr(GPtrArray) topics = g_ptr_array_new();
    for (char **text = self->options->topics; *text; text++) {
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
           (self->format ? tp_export_takes_passages(self->format) : self->options->sample > 0);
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
    return tp_list_topics(response->context, response->model, topics, least_share, hits, error);
}

static gboolean show_topic(const tp_asking *self, GError **error)
{
    g_autoptr(GPtrArray) topics = choose_topics(self, error);
    g_auto(tp_buffer) hits = {0};
    return topics && list_topics(self, topics, &hits, error) &&
           (self->format || tp_render_chosen_topics(&self->response, topics, error)) &&
           tp_deliver_hits(self, &hits, SIZE_MAX, "share", error);
}

static gboolean show_search(const tp_asking *self, GError **error)
{
    const tp_response *response = &self->response;
    g_auto(tp_buffer) hits = {0};
    char number[32];
    if (!tp_search(response->context, response->model, self->options->search, &hits, error))
        return FALSE;
    const size_t count = tp_count(&hits, tp_hit);
    if (response->json)
        tp_json_integer(response->json, "matches", (gint64)count);
    else if (!self->options->format)
        tp_printf(response->out, "%s %s at least one of the words.\n", tp_grouped(count, number),
                  count == 1 ? "document holds" : "documents hold");
    return tp_deliver_hits(self, &hits, USUAL_MATCHES, "score", error);
}

static gboolean show_document(const tp_asking *self, GError **error)
{
    const tp_response *response = &self->response;
    g_auto(tp_buffer) hits = {0};
    uint32_t document = 0;
    if (!tp_find_document(response->context, response->model, self->options->document, &document,
                          error) ||
        !tp_list_neighbours(response->context, response->model, document, &hits, error) ||
        !tp_render_document(response, document, error))
        return FALSE;
    tp_keep_page(self, &hits, USUAL_DOCUMENTS);
    tp_put(response->out, hits.length && !response->json ? "\nIts nearest neighbours:\n" : "");
    return tp_render_hits(response, &hits, (tp_hit_style){"neighbours", "cosine"}, error);
}

static gboolean show_term(const tp_asking *self, GError **error)
{
    g_auto(tp_term_profile) profile = {0};
    if (!tp_profile_term(self->response.context, self->response.model, self->options->term,
                         &profile, error))
        return FALSE;
    tp_keep_page(self, &profile.hits, USUAL_DOCUMENTS);
    return tp_render_term(&self->response, &profile, error);
}

static gboolean show_by(const tp_asking *self, GError **error)
{
    g_auto(tp_field_profiles) field_profiles = {0};
    if (!tp_profile_field(self->response.context, self->response.model, self->options->by,
                          (size_t)self->options->offset + tp_top_or(self, USUAL_VALUES),
                          &field_profiles, error))
        return FALSE;
    tp_field_profiles page = field_profiles;
    const size_t first = tp_page_start(self, page.values);
    page.items += first;
    page.count -= first;
    tp_render_field_profiles(&self->response, self->options->by, &page);
    return TRUE;
}

static gboolean show_against(const tp_asking *self, GError **error)
{
    g_autoptr(tp_model) other =
        tp_open_results(self->response.context, self->options->against, error);
    g_auto(tp_contrast) contrast = {self->response.model, other};
    if (!other || !tp_contrast_models(self->response.context, &contrast, error))
        return FALSE;
    tp_keep_page(self, &contrast.moved, self->response.json ? SIZE_MAX : USUAL_DOCUMENTS);
    return tp_render_contrast(&self->response, &contrast, error);
}

static gboolean show_markdown(const tp_asking *self, GError **error)
{
    const tp_response *response = &self->response;

    return tp_write_markdown(response->context, response->model, tp_top_or(self, USUAL_KEYWORDS),
                             response->out, error);
}

static gboolean show_methods(const tp_asking *self, GError **error)
{
    const tp_response *response = &self->response;
    g_auto(tp_buffer) text = {0};
    tp_write_methods(response->model, response->json ? &text : response->out);
    if (response->json)
        tp_json_text(response->json, "methods", tp_buffer_text(&text));
    return tp_buffer_finish(&text, error);
}

static gboolean show_html(const tp_asking *self, GError **error)
{
    const tp_response *response = &self->response;
    g_autoptr(json_object) summary = tp_summary_new(response->model, error);
    g_autoptr(tp_crosstabs) crosstabs =
        summary ? tp_crosstabs_new(response->context, response->model, error) : NULL;
    return crosstabs && tp_write_report(response->context, response->model, summary, crosstabs,
                                        response->out, error);
}

static gboolean show_topics(const tp_asking *self, GError **error)
{
    if (!self->options->tree || self->response.json)
        return tp_render_topics(&self->response, tp_top_or(self, USUAL_KEYWORDS), error);
    tp_print_tree(self->response.model->topics, self->response.out);
    return TRUE;
}

typedef struct {
    const char *option;
    gboolean (*show)(const tp_asking *self, GError **error);
    gboolean lists;   /* documents that can be sampled and exported */
    gboolean is_file; /* it is answered with a file's bytes, and not in JSON */
} question;

/* The last also serves when none is asked. */
static const question questions[] = {
    {"topic", show_topic, TRUE},
    {"search", show_search, TRUE},
    {"document", show_document},
    {"term", show_term},
    {"by", show_by},
    {"against", show_against},
    {"methods", show_methods},
    {"markdown", show_markdown, .is_file = TRUE},
    {"html", show_html, .is_file = TRUE},
    {"tree", show_topics},
};

static gboolean fail_for_both(const char *one, const char *other, GError **error)
{
    return tp_fail(error, TP_ERROR_OPTION, "give --%s or --%s, not both", one, other);
}

static gboolean check_options(const tp_asking *self, const question *chosen, GError **error)
{
    const tp_question_options *options = self->options;
    if (options->export && options->format)
        return fail_for_both("export", "format", error);
    if ((chosen->is_file || options->format) && tp_settings_text(self->settings, "json"))
        return fail_for_both(options->format ? "format" : chosen->option, "json", error);
    for (const char *const *name = (const char *const[]){"export", "format", "sample", NULL}; *name;
         name++)
        if (!chosen->lists && tp_settings_given(self->settings, *name))
            return tp_fail(error, TP_ERROR_OPTION, "--%s needs --topic N or --search WORDS", *name);
    return options->topics || !tp_settings_given(self->settings, "min-share") ||
           tp_fail(error, TP_ERROR_OPTION, "--min-share needs --topic N");
}

/* Fills in all but the response. */
static const question *choose_question(const tp_settings *settings, tp_asking *self, GError **error)
{
    const question *chosen = NULL, *const last = &questions[G_N_ELEMENTS(questions) - 1];
    self->settings = settings;
    self->options = tp_settings_values(settings, &tp_question_option_group);
    for (const question *own = questions; own <= last; own++) {
        if (!tp_settings_text(settings, own->option))
            continue;
        if (chosen) {
            fail_for_both(chosen->option, own->option, error);
            return NULL;
        }
        chosen = own;
    }
    chosen = chosen ? chosen : last;
    return check_options(self, chosen, error) && tp_choose_format(self, error) ? chosen : NULL;
}

gboolean tp_check_question(const tp_settings *settings, GError **error)
{
    return choose_question(settings, &(tp_asking){0}, error) != NULL;
}

gboolean tp_ask(const tp_response *response, const tp_settings *settings, GError **error)
{
    tp_asking self = {*response};
    const question *chosen = choose_question(settings, &self, error);
    return chosen && chosen->show(&self, error);
}
