#include "api/training.h"

#include "base/error.h"
#include "read/read.h"
#include "text/lists/word_groups.h"
#include "topics/fit/choose_k.h"

enum {
    /* The fewest rows in a sample, however little memory there is. */
    LEAST_ROWS = 10000,
    LEAST_ROWS_A_TOPIC = 20,
};

void tp_training_clear(tp_training *training)
{
    g_clear_pointer(&training->guide, tp_guide_free);
    tp_prepared_clear(&training->prepared);
    g_clear_pointer(&training->model, tp_model_free);
}

gboolean tp_training_plan(tp_call *call, unsigned methods, tp_training *training, GError **error)
{
    const tp_topic_options *options = tp_settings_values(call->settings, &tp_topic_option_group);
    const tp_text_options *text = tp_settings_values(call->settings, &tp_text_option_group);
    const unsigned weighted = 1U << TP_METHOD_WEIGHTED_NMF;
    training->model = tp_model_new();
    training->fitting =
        (tp_fitting){&training->model->data, NULL, &training->prepared.weighting, options,
                     tp_settings_values(call->settings, &tp_nmf_method_group)};
    training->sweeps =
        methods == weighted && !options->no_refine && !options->across && !options->guide;
    if (options->guide && options->no_refine)
        return tp_fail(error, TP_ERROR_OPTION,
                       "--guide works through refinement, which --no-refine turns off");
    if (!(methods & weighted) && (options->guide || options->across))
        return tp_fail(error, TP_ERROR_OPTION, "--%s works only with the method weighted-nmf",
                       options->guide ? "guide" : "across");
    if (methods != weighted && (options->guide || options->across))
        tp_note(call->context, "only weighted-nmf follows --%s",
                options->guide ? "guide" : "across");
    if (methods != weighted && text->weights)
        tp_note(call->context, "only weighted-nmf follows weights; for the other methods, a "
                               "weight just keeps a term or, if it is 0, removes it");
    return tp_parse_topic_count(options->topics, &training->count, error) &&
           tp_nmf_check(&(tp_nmf_options){.method = *training->fitting.solver}, error);
}

static gboolean check_count(const tp_fitting *fitting, size_t topics, GError **error)
{
    const tp_counts *counts = fitting->data->counts;
    size_t rows = 0;
    for (size_t row = 0; row < counts->rows; row++)
        rows += counts->lengths[row] > 0;
    if (topics > rows)
        return tp_fail(error, TP_ERROR_INPUT,
                       "%zu topics were asked for, but only %zu %s usable text", topics, rows,
                       rows == 1 ? "document has" : "documents have");
    if (fitting->guide && fitting->guide->names->len > MIN(topics, fitting->sample->counts->rows))
        return tp_fail(error, TP_ERROR_INPUT, "%s: its %u topics are more than the %zu in all",
                       fitting->options->guide, fitting->guide->names->len,
                       MIN(topics, fitting->sample->counts->rows));
    return TRUE;
}

static gboolean choose_count(tp_context *context, const tp_fitting *fitting, size_t *topics,
                             GError **error)
{
    tp_k_choice choice;
    if (!tp_choose_k(context, fitting, &choice, error))
        return FALSE;
    const size_t guided = fitting->guide ? fitting->guide->names->len : 0;
    *topics = MAX(choice.chosen, MIN(guided + 1, fitting->sample->counts->rows));
    g_autoptr(GString) others = g_string_new(NULL);
    if (choice.coarser > guided)
        g_string_append_printf(others, "; -k %zu gives a coarser map", choice.coarser);
    if (choice.finer > *topics)
        g_string_append_printf(
            others, others->len ? ", and -k %zu a finer one" : "; -k %zu gives a finer map",
            choice.finer);
    tp_remark(context, "chose the number of topics from the way the documents group%s",
              others->str);
    return TRUE;
}

/* A fit that is not refined on all documents afterwards samples as many as memory holds. */
static tp_sampling plan_sample(const tp_training *training)
{
    const tp_topic_options *options = training->fitting.options;
    const size_t most = options->sample || training->sweeps
                            ? tp_sample_size(options, training->count.most)
                            : SIZE_MAX;
    const size_t least = MAX(LEAST_ROWS, LEAST_ROWS_A_TOPIC * training->count.most);
    return (tp_sampling){MIN(least, most), most, .seed = options->seed};
}

static void note_sample(tp_context *context, const tp_training *training)
{
    const tp_sample *sample = training->prepared.sample;
    const size_t rows = sample->counts->rows;
    if (rows < sample->eligible)
        tp_note(context,
                "topics are found in a sample of %zu of the %zu distinct texts%s, and then %s",
                rows, sample->eligible,
                rows < plan_sample(training).most_rows ? ", as many as --memory allows" : "",
                training->sweeps ? "refined on all" : "given to all");
}

gboolean tp_training_prepare(tp_call *call, tp_training *training, GError **error)
{
    const tp_read_options *reading = tp_settings_values(call->settings, &tp_read_option_group);
    const tp_text_options *text = tp_settings_values(call->settings, &tp_text_option_group);
    tp_fitting *fitting = &training->fitting;
    tp_topic_count *count = &training->count;
    tp_dataset *data = &training->model->data;
    const char *guide = fitting->options->guide;
    g_autoptr(GPtrArray) lines = NULL;
    if ((guide && !(lines = tp_read_named_groups(guide, reading->encoding, error))) ||
        !tp_prepare(call, fitting->solver->loss == TP_LOSS_KL, plan_sample(training), data,
                    &training->prepared, error) ||
        (guide && !(training->guide = tp_guide_new(call->context, guide, lines, data->lexicon,
                                                   text->token_pattern, error))))
        return FALSE;
    fitting->sample = training->prepared.sample;
    fitting->guide = training->guide;
    note_sample(call->context, training);
    fitting->drops_surplus = !count->most;
    if (!count->most && !choose_count(call->context, fitting, &count->most, error))
        return FALSE;
    count->least = count->least ? count->least : count->most;
    if (guide && training->guide->names->len == count->most)
        tp_note(call->context, "every document goes to one of the guide's topics, whether or not "
                               "it is about any; a larger -k leaves room for the rest");
    return check_count(fitting, count->least, error);
}
