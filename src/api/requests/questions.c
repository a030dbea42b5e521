/* The table of questions. */

#include "api/folder.h"
#include "api/requests/documents.h"
#include "api/requests/request.h"
#include "model/query/explain.h"
#include "model/query/lookup.h"
#include "report/html/html.h"
#include "report/methods.h"
#include "report/summary.h"
#include "report/terminal/columns.h"
#include "report/terminal/contrast.h"
#include "report/terminal/details.h"
#include "report/terminal/duplicates.h"
#include "report/terminal/field_profiles.h"
#include "report/terminal/listing.h"
#include "report/terminal/markdown.h"

enum {
    USUAL_KEYWORDS = 10,
    USUAL_DOCUMENTS = 10,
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
    {"search", TP_STRING, FIELD(search), "QUERY",
     .help = "The documents with all the words; also OR, NOT, (), \"a phrase\", wild*, year:2020..",
     .common = TRUE},
    {"like", TP_LIST, FIELD(like), "ID,ID...",
     .help = "The other documents, the most like these first", .common = TRUE},
    {"mark", TP_LIST, FIELD(marks), "MARK",
     .help = "The documents with a mark, such as retracted or \"poor fit\"; repeat it for more"},
    {"by", TP_STRING, FIELD(by), "FIELD",
     .help = "The topics of each speaker, journal or year, and the words that set it apart"},
    {"against", TP_STRING, FIELD(against), "DIR2",
     .help = "Match the topics with another run's, and say what moved"},
    {"duplicates", TP_FLAG, FIELD(duplicates),
     .help = "The doubtful duplicates side by side, to settle with topicle edit"},
    {"tree", TP_FLAG, FIELD(tree), .help = "The themes, their topics and their subtopics"},
    {"markdown", TP_FLAG, FIELD(markdown), .help = "The report as Markdown, for a paper or a wiki"},
    {"methods", TP_FLAG, FIELD(methods),
     .help = "A paragraph for a paper's methods section, true of this model"},
    {"html", TP_FLAG, FIELD(html), .help = "The report as a web page, the same as report.html"},
    {"export", TP_STRING, FIELD(export), "FILE",
     .help = "Save all documents, or those chosen, as .csv, .jsonl, .ris, or .txt for PMIDs",
     .common = TRUE},
    {"shares", TP_FLAG, FIELD(shares), .help = "Add each topic's share to a .csv or .jsonl export"},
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

static gboolean show_document(const tp_asking *self, GError **error)
{
    const tp_response *response = &self->response;
    g_auto(tp_buffer) hits = {0};
    uint32_t document = 0;
    if (!tp_find_document(response->context, response->model, self->options->document, &document,
                          error) ||
        !tp_list_neighbours(response->context, response->model, &document, 1, &hits, error) ||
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

static gboolean show_duplicates(const tp_asking *self, GError **error)
{
    const size_t total = tp_doubtful_count(self->response.model->data.corpus);
    const size_t first = tp_page_start(self, total);
    return tp_render_doubts(&self->response, first,
                            first + MIN(total - first, tp_top_or(self, USUAL_VALUES)), error);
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
    gboolean is_file; /* it is answered with a file's bytes, and not in JSON */
} question;

/* Those with one answer can be combined. The last also serves when none is asked. */
static const question questions[] = {
    {"topic", tp_show_documents},
    {"search", tp_show_documents},
    {"like", tp_show_documents},
    {"mark", tp_show_documents},
    {"export", tp_show_documents},
    {"format", tp_show_documents},
    {"sample", tp_show_documents},
    {"document", show_document},
    {"term", show_term},
    {"by", show_by},
    {"against", show_against},
    {"methods", show_methods},
    {"duplicates", show_duplicates},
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
    if (options->shares && !(self->format && tp_export_is_table(self->format)))
        return tp_fail(error, TP_ERROR_OPTION, "--shares needs --export FILE.csv or FILE.jsonl");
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
        if (chosen && chosen->show != own->show) {
            fail_for_both(chosen->option, own->option, error);
            return NULL;
        }
        chosen = own;
    }
    chosen = chosen ? chosen : last;
    return tp_choose_format(self, error) && check_options(self, chosen, error) ? chosen : NULL;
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
