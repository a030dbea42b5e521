/* topicle cluster: the main job. */
#include "api/folder.h"
#include "api/training.h"
#include "base/error.h"
#include "model/learn.h"
#include "model/query/crosstabs.h"
#include "read/read.h"
#include "report/terminal/listing.h"
#include "report/terminal/trials.h"
#include "text/options.h"
#include "text/redaction/redaction.h"

enum {
    PRINTED_KEYWORDS = 10,
    SAVED_KEYWORDS = 20,
};

typedef struct {
    char *folder, **by;
    gboolean tree, factors, no_text, force;
} cluster_options;

static const tp_option output_options[] = {
    {"output", TP_STRING, offsetof(cluster_options, folder), "DIR",
     .help = "Save the report, the tables and the model in this folder", .letters = "o",
     .common = TRUE, .unrecorded = TRUE},
    {"by", TP_LIST, offsetof(cluster_options, by), "FIELD",
     .help = "Break the topics down by this field, such as speaker or journal, in the report and "
             "fields.csv; may be repeated"},
    {"tree", TP_FLAG, offsetof(cluster_options, tree),
     .help = "Also print the themes, topics and subtopics as a tree", .unrecorded = TRUE},
    {"factors", TP_FLAG, offsetof(cluster_options, factors),
     .help = "Also save the whole of W and H"},
    {"no-text", TP_FLAG, offsetof(cluster_options, no_text),
     .help = "Keep the documents' text and all other prose out of the results; titles stay"},
    {"force", TP_FLAG, offsetof(cluster_options, force),
     .help = "Replace even an edited model, or files that topicle did not write; never an input",
     .unrecorded = TRUE},
    {0},
};

static const tp_option_group output_group = {"Results", sizeof(cluster_options), output_options};

static gboolean learn(tp_context *context, const tp_training *training, GError **error)
{
    const tp_model *model = training->model;
    const size_t topics = training->count.most;
    if (!tp_model_learn(context, training->model, &training->fitting, topics, error))
        return FALSE;
    if (model->topics->count < topics)
        tp_note(context, "the documents hold only %zu distinct topic%s, not %zu",
                model->topics->count, model->topics->count == 1 ? "" : "s", topics);
    return TRUE;
}

static gboolean redact(tp_context *context, const cluster_options *options,
                       const tp_training *training, GError **error)
{
    const tp_dataset *data = &training->model->data;
    g_autoptr(GStrvBuilder) fields = g_strv_builder_new();
    if (options->by)
        g_strv_builder_addv(fields, (const char **)options->by);
    if (training->fitting.options->across)
        g_strv_builder_add(fields, training->fitting.options->across);
    g_auto(GStrv) wanted = g_strv_builder_end(fields);
    return tp_redact_records(context, data->corpus, options->no_text, (const char *const *)wanted,
                             error) &&
           (!options->no_text || tp_redact_terms(context, data->lexicon, data->counts, error));
}

/* Only the leader writes. */
static gboolean choose_folder(const tp_call *call, const cluster_options *options,
                              const tp_file_set *set, tp_destination *destination, GError **error)
{
    return !options->folder || !tp_is_leader() ||
           (tp_choose_folder(call, options->folder, set, options->force, destination, error) &&
            (!options->factors || (tp_destination_check_file(destination, "W.csv", error) &&
                                   tp_destination_check_file(destination, "H.csv", error))));
}

static gboolean start_saving(tp_context *context, const cluster_options *options,
                             const tp_destination *destination, tp_model *model, tp_saving *saving,
                             GError **error)
{
    if (destination->folder && tp_model_is_split(model) &&
        !tp_destination_check_file(destination, "passages.csv", error))
        return FALSE;
    return !destination->folder ||
           ((saving->output = tp_output_begin(context, destination, error)) &&
            tp_saving_add_model(context, saving, &model->data, error));
}

static gboolean report(tp_call *call, const cluster_options *options, tp_model *model,
                       tp_saving *saving, GError **error)
{
    const tp_topic_options *topics = tp_settings_values(call->settings, &tp_topic_option_group);
    if (!(saving->crosstabs = tp_crosstabs_by(call->context, model, options->by, error)))
        return FALSE;
    if (!topics->across)
        tp_suggest_across(call->context, model, saving->crosstabs);
    tp_record_call(call, "cluster", model);
    if (saving->output && !tp_saving_commit(call->context, saving, model, error))
        return FALSE;
    if (saving->output && options->no_text)
        tp_note_kept_text(call->context, options->folder);
    tp_saving_clear(saving);
    tp_speak_remarks(call->context);
    if (!tp_print_topics(model, topics->top ? topics->top : PRINTED_KEYWORDS, call->out, error))
        return FALSE;
    if (options->tree) {
        tp_put_char(call->out, '\n');
        tp_print_tree(model->topics, call->out);
    }
    return TRUE;
}

static gboolean try_range(tp_call *call, const cluster_options *options, tp_training *training,
                          GError **error)
{
    tp_trials trials;
    if (call->model)
        return tp_fail(error, TP_ERROR_OPTION, "a model needs one number of topics, not a range");
    if (options->tree || options->factors || options->by)
        return tp_fail(error, TP_ERROR_OPTION, "--%s needs one number of topics, not a range",
                       options->tree      ? "tree"
                       : options->factors ? "factors"
                                          : "by");
    training->model->keywords = PRINTED_KEYWORDS;
    g_auto(tp_destination) destination = {0};
    if (!choose_folder(call, options, &tp_trial_files, &destination, error) ||
        !tp_training_prepare(call, training, error) ||
        !tp_run_trials(call->context, training->model, &training->fitting, training->count, &trials,
                       error) ||
        !tp_all_wait(error))
        return FALSE;
    if (!tp_is_leader())
        return TRUE;
    if (options->folder) {
        g_autoptr(tp_output) output = tp_output_begin(call->context, &destination, error);
        if (!output)
            return FALSE;
        tp_write_trials(&trials, tp_output_file(output, "k.csv"));
        if (!tp_output_commit(output, error))
            return FALSE;
        tp_note(call->context, "saved the table as k.csv; run again with one number of topics for "
                               "a report and a model");
    }
    tp_print_trials(&trials, tp_model_rows_name(training->model), call->out);
    return TRUE;
}

static gboolean run(tp_call *call, GError **error)
{
    const cluster_options *output = tp_settings_values(call->settings, &output_group);
    const tp_topic_options *options = tp_settings_values(call->settings, &tp_topic_option_group);
    const tp_method_options *method = tp_settings_values(call->settings, &tp_method_option_group);
    g_auto(tp_training) training = {0};
    g_auto(tp_destination) destination = {0};
    g_auto(tp_saving) saving = {0};
    if (output->factors && !output->folder)
        return tp_fail(error, TP_ERROR_OPTION, "--factors needs a folder to write to: add -o DIR");
    if (!tp_training_plan(call, 1U << method->method, &training, error))
        return FALSE;
    training.fitting.method = method->method;
    if (training.count.least < training.count.most)
        return try_range(call, output, &training, error);
    tp_model *model = training.model;
    model->keywords = options->top ? options->top : SAVED_KEYWORDS;
    if (!choose_folder(call, output, &tp_model_files, &destination, error) ||
        !tp_training_prepare(call, &training, error) ||
        !tp_check_fields(call->context, model->data.corpus, "by", (const char *const *)output->by,
                         error) ||
        !redact(call->context, output, &training, error) ||
        !start_saving(call->context, output, &destination, model, &saving, error) ||
        !learn(call->context, &training, error))
        return FALSE;
    tp_prepared_clear(&training.prepared);
    gboolean done = !tp_leader_section_begin() || report(call, output, model, &saving, error);
    done = tp_leader_section_end(done, error);
    if (done && call->model)
        *call->model = g_steal_pointer(&training.model);
    return done;
}

const tp_command tp_cluster_command = {
    .info = {"cluster", "INPUT...", "Find the topics in files or folders of documents",
             "topicle cluster pubmed-search.nbib -o topics"},
    .least_arguments = 1,
    .groups = (const tp_option_group *const[]){&output_group, &tp_topic_option_group,
                                               &tp_method_option_group, &tp_text_option_group,
                                               &tp_read_option_group, &tp_matrix_option_group,
                                               &tp_nmf_method_group, &tp_job_option_group, NULL},
    .run = run,
    .is_shared = TRUE,
};
