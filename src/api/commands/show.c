/* topicle show: looks into a saved model. */
#include "api/commands/command.h"
#include "api/folder.h"
#include "model/query/explain.h"
#include "model/query/lookup.h"
#include "report/tables/export.h"
#include "report/terminal/answers.h"
#include "report/terminal/columns.h"
#include "report/terminal/contrast.h"
#include "report/terminal/field_profiles.h"
#include "report/terminal/listing.h"
#include "report/terminal/markdown.h"

enum {
    USUAL_KEYWORDS = 10,
    USUAL_DOCUMENTS = 10,
    USUAL_MATCHES = 20,
    USUAL_VALUES = 50,
};

typedef struct {
    char **topics;
    gint64 sample, seed, top;
    char *document, *term, *search, *by, *against, *export;
    double min_share;
    gboolean json, tree, markdown, force;
} show_options;

#define FIELD(name) offsetof(show_options, name)

static const tp_option option_table[] = {
    {"topic", TP_LIST, FIELD(topics), "N",
     .help = "A topic's keywords and all its documents, the most typical first; repeat it for more",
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
    {"tree", TP_FLAG, FIELD(tree), .help = "The topics as a tree, the most alike together"},
    {"markdown", TP_FLAG, FIELD(markdown), .help = "The report as Markdown, for a paper or a wiki"},
    {"export", TP_STRING, FIELD(export), "FILE",
     .help = "Save the documents of --topic or --search as .csv, .jsonl, .ris, or .txt for PMIDs",
     .common = TRUE},
    {"min-share", TP_NUMBER, FIELD(min_share), "X",
     .help = "Add other documents with at least this share in the topic, such as 0.25", .max = 1},
    {"sample", TP_INTEGER, FIELD(sample), "N",
     .help = "Draw N of the documents or passages at random, to check by eye", .min = 1,
     .max = 1e9},
    {"seed", TP_INTEGER, FIELD(seed), "N", "0", .help = "Draw another sample", .max = 9e15},
    {"top", TP_INTEGER, FIELD(top), "N", .help = "List N documents, keywords or values", .min = 1,
     .max = 1e9},
    {"json", TP_FLAG, FIELD(json), .help = "Answer in JSON"},
    TP_FORCE_OPTION(FIELD(force)),
    {0},
};

static const tp_option_group show_group = {"What to show", sizeof(show_options), option_table};

typedef struct {
    tp_answer answer;
    const show_options *options;
    const tp_export_format *format; /* or NULL */
} showing;

static size_t top_or(const showing *self, size_t usual)
{
    return self->options->top ? (size_t)self->options->top : usual;
}

static gboolean export_hits(const showing *self, const tp_buffer *hits, const char *score,
                            GError **error)
{
    const tp_answer *answer = &self->answer;
    const char *path = self->options->export;
    g_auto(tp_destination) destination = {0};
    g_autoptr(tp_output) output =
        tp_choose_export(answer->model, path, self->options->force, &destination, error)
            ? tp_output_begin(answer->context, &destination, error)
            : NULL;
    size_t written = 0;
    if (!output ||
        !tp_export_hits(answer->context, answer->model, hits, score, self->format,
                        tp_output_file(output, destination.name), &written, error) ||
        !tp_output_commit(output, error))
        return FALSE;
    if (answer->json) {
        tp_json_text(answer->json, "file", path);
        tp_json_integer(answer->json, "exported", (gint64)written);
        return TRUE;
    }
    char number[32];
    tp_printf(answer->out, "Saved %s %s%s in ", tp_grouped(written, number),
              hits->length && tp_items(hits, tp_hit)->is_passage ? "passage" : "document",
              written == 1 ? "" : "s");
    tp_put_visible(answer->out, path, SIZE_MAX);
    tp_put_char(answer->out, '\n');
    return TRUE;
}

static gboolean deliver(const showing *self, tp_buffer *hits, size_t usual, const char *score,
                        GError **error)
{
    const show_options *options = self->options;
    tp_limit_hits(hits, top_or(self, options->sample || self->format ? SIZE_MAX : usual));
    if (options->sample)
        tp_sample_hits(hits, (size_t)options->sample, (uint64_t)options->seed);
    return self->format
               ? export_hits(self, hits, score, error)
               : tp_answer_hits(&self->answer, hits, (tp_hit_style){"documents", score}, error);
}

/* The topics that --topic names, each once. */
static GPtrArray *choose_topics(const showing *self, GError **error)
{
    g_autoptr(GPtrArray) topics = g_ptr_array_new();
    for (char **text = self->options->topics; *text; text++) {
        gint64 number = 0;
        if (!g_ascii_string_to_signed(*text, 10, 1, G_MAXINT, &number, NULL)) {
            tp_set_error(error, TP_ERROR_OPTION,
                         "--topic takes a topic's number, not \"%s\"; repeat it for several",
                         *text);
            return NULL;
        }
        const tp_topic *topic = tp_model_topic(self->answer.model, number, error);
        if (!topic)
            return NULL;
        if (!g_ptr_array_find(topics, topic, NULL))
            g_ptr_array_add(topics, (void *)topic);
    }
    return g_steal_pointer(&topics);
}

/* A split document touches many topics, so a topic's passages are what is worth reading. */
static gboolean wants_passages(const showing *self)
{
    return tp_model_is_split(self->answer.model) && !self->options->min_share &&
           (self->format ? tp_export_takes_passages(self->format) : self->options->sample > 0);
}

static gboolean list_topics(const showing *self, const GPtrArray *topics, tp_buffer *hits,
                            GError **error)
{
    const tp_answer *answer = &self->answer;
    const float least_share = (float)self->options->min_share;
    if (wants_passages(self))
        return tp_list_passages(answer->model, topics, hits, error);
    if (tp_model_is_split(answer->model) && !least_share)
        tp_note(answer->context, "these are the documents whose largest topic it is; "
                                 "--min-share 0.05 adds those that give it a twentieth, and "
                                 "--export FILE.csv alone saves its passages");
    return tp_list_topics(answer->context, answer->model, topics, least_share, hits, error);
}

static gboolean show_topic(const showing *self, GError **error)
{
    g_autoptr(GPtrArray) topics = choose_topics(self, error);
    g_auto(tp_buffer) hits = {0};
    return topics && list_topics(self, topics, &hits, error) &&
           (self->format || tp_answer_chosen_topics(&self->answer, topics, error)) &&
           deliver(self, &hits, SIZE_MAX, "share", error);
}

static gboolean show_search(const showing *self, GError **error)
{
    const tp_answer *answer = &self->answer;
    g_auto(tp_buffer) hits = {0};
    char number[32];
    if (!tp_search(answer->context, answer->model, self->options->search, &hits, error))
        return FALSE;
    const size_t count = tp_count(&hits, tp_hit);
    if (answer->json)
        tp_json_integer(answer->json, "matches", (gint64)count);
    else
        tp_printf(answer->out, "%s %s at least one of the words.\n", tp_grouped(count, number),
                  count == 1 ? "document holds" : "documents hold");
    return deliver(self, &hits, USUAL_MATCHES, "score", error);
}

static gboolean show_document(const showing *self, GError **error)
{
    const tp_answer *answer = &self->answer;
    g_auto(tp_buffer) hits = {0};
    uint32_t document = 0;
    if (!tp_find_document(answer->context, answer->model, self->options->document, &document,
                          error) ||
        !tp_list_neighbours(answer->context, answer->model, document, &hits, error) ||
        !tp_answer_document(answer, document, error))
        return FALSE;
    tp_limit_hits(&hits, top_or(self, USUAL_DOCUMENTS));
    tp_put(answer->out, hits.length && !answer->json ? "\nIts nearest neighbours:\n" : "");
    return tp_answer_hits(answer, &hits, (tp_hit_style){"neighbours", "cosine"}, error);
}

static gboolean show_term(const showing *self, GError **error)
{
    g_auto(tp_term_profile) profile = {0};
    if (!tp_profile_term(self->answer.context, self->answer.model, self->options->term, &profile,
                         error))
        return FALSE;
    tp_limit_hits(&profile.hits, top_or(self, USUAL_DOCUMENTS));
    return tp_answer_term(&self->answer, &profile, error);
}

static gboolean show_by(const showing *self, GError **error)
{
    g_auto(tp_field_profiles) field_profiles = {0};
    if (!tp_profile_field(self->answer.context, self->answer.model, self->options->by,
                          top_or(self, USUAL_VALUES), &field_profiles, error))
        return FALSE;
    tp_answer_field_profiles(&self->answer, self->options->by, &field_profiles);
    return TRUE;
}

static gboolean show_against(const showing *self, GError **error)
{
    g_autoptr(tp_model) other =
        tp_open_results(self->answer.context, self->options->against, error);
    g_auto(tp_contrast) contrast = {self->answer.model, other};
    if (!other || !tp_contrast_models(self->answer.context, &contrast, error))
        return FALSE;
    tp_limit_hits(&contrast.moved, top_or(self, self->answer.json ? SIZE_MAX : USUAL_DOCUMENTS));
    return tp_answer_contrast(&self->answer, &contrast, error);
}

static gboolean show_markdown(const showing *self, GError **error)
{
    const tp_answer *answer = &self->answer;
    if (answer->json)
        return tp_fail(error, TP_ERROR_OPTION, "give --markdown or --json, not both");
    return tp_write_markdown(answer->context, answer->model, top_or(self, USUAL_KEYWORDS),
                             answer->out, error);
}

static gboolean show_topics(const showing *self, GError **error)
{
    if (!self->options->tree || self->answer.json)
        return tp_answer_topics(&self->answer, top_or(self, USUAL_KEYWORDS), error);
    tp_print_tree(self->answer.model->topics, self->answer.out);
    return TRUE;
}

typedef struct {
    const char *option;
    gboolean (*show)(const showing *self, GError **error);
    gboolean lists; /* documents that can be sampled and exported */
} question;

/* The last also serves when none is asked. */
static const question questions[] = {
    {"topic", show_topic, TRUE},
    {"search", show_search, TRUE},
    {"document", show_document},
    {"term", show_term},
    {"by", show_by},
    {"against", show_against},
    {"markdown", show_markdown},
    {"tree", show_topics},
};

static gboolean choose_question(const tp_call *call, const show_options *options,
                                const question **chosen, GError **error)
{
    const question *const last = &questions[G_N_ELEMENTS(questions) - 1];
    for (const question *own = questions; own <= last; own++) {
        if (*chosen && tp_settings_given(call->settings, own->option))
            return tp_fail(error, TP_ERROR_OPTION, "give --%s or --%s, not both", (*chosen)->option,
                           own->option);
        if (tp_settings_given(call->settings, own->option) || (!*chosen && own == last))
            *chosen = own;
    }
    if (call->arguments[1])
        return tp_fail(
            error, TP_ERROR_OPTION,
            "show takes one folder, so \"%s\" is too much; put quotes around several words",
            call->arguments[1]);
    if ((options->export || options->sample) && !(*chosen)->lists)
        return tp_fail(error, TP_ERROR_OPTION, "--%s needs --topic N or --search WORDS",
                       options->export ? "export" : "sample");
    return options->topics || !tp_settings_given(call->settings, "min-share") ||
           tp_fail(error, TP_ERROR_OPTION, "--min-share needs --topic N");
}

static gboolean run(tp_call *call, GError **error)
{
    const show_options *options = tp_settings_values(call->settings, &show_group);
    const question *chosen = NULL;
    const tp_export_format *format = NULL;
    if (!choose_question(call, options, &chosen, error) ||
        (options->export && !(format = tp_choose_export_format(options->export, error))))
        return FALSE;
    g_autoptr(tp_model) model = tp_open_results(call->context, call->arguments[0], error);
    g_autoptr(json_object) json = options->json ? json_object_new_object() : NULL;
    const showing self = {{call->context, model, json, call->out}, options, format};
    if (!model || !chosen->show(&self, error))
        return FALSE;
    if (json)
        tp_json_write(call->out, json, TRUE);
    return TRUE;
}

const tp_command tp_show_command = {
    .info = {"show", "DIR", "Look into saved topics, their documents and their words",
             "topicle show topics --topic 3"},
    .least_arguments = 1,
    .groups = (const tp_option_group *const[]){&show_group, &tp_job_option_group, NULL},
    .run = run,
};
