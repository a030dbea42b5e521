#include "model/trials.h"

#include <math.h>

#include "model/learn.h"
#include "topics/agreement.h"
#include "topics/describe/coherence.h"
#include "topics/methods/method.h"

enum {
    ROWS_FOR_EACH_LEFT_OUT = 10,
};

/* Fits again, with another seed and without the sample's last rows, and places every row. */
static tp_placement *place_again(tp_context *context, tp_fitting fitting, size_t topics,
                                 GError **error)
{
    const size_t rows = fitting.sample->counts->rows;
    tp_sparse counts =
        tp_first_rows(fitting.sample->counts, MAX(topics, rows - rows / ROWS_FOR_EACH_LEFT_OUT));
    tp_sample fewer = *fitting.sample;
    tp_topic_options options = *fitting.options;
    fewer.counts = &counts;
    fewer.eligible -= rows - counts.rows;
    options.seed++;
    fitting.sample = &fewer;
    fitting.options = &options;
    g_autoptr(tp_classifier) classifier = tp_fit_by_method(context, &fitting, topics, error);
    return classifier ? tp_place_rows(context, classifier, fitting.data->counts, error) : NULL;
}

static gboolean measure_stability(tp_context *context, const tp_model *model,
                                  const tp_fitting *fitting, tp_trial *trial, GError **error)
{
    const size_t rows = model->data.counts->rows;
    g_autofree tp_placement *again = place_again(context, *fitting, trial->asked, error);
    g_autofree uint32_t *first = again ? tp_labels_of(model->rows, rows, error) : NULL;
    g_autofree uint32_t *second = first ? tp_labels_of(again, rows, error) : NULL;
    return second &&
           tp_match_clusters(first, second, rows, trial->asked, NULL, &trial->stability, error);
}

static gboolean run_trial(tp_context *context, tp_model *model, const tp_fitting *fitting,
                          size_t asked, tp_trial *trial, GError **error)
{
    if (!tp_model_learn(context, model, fitting, asked, error))
        return FALSE;
    const tp_topics *topics = model->topics;
    double fit = 0;
    for (size_t row = 0; row < model->data.counts->rows; row++)
        fit += model->rows[row].fit;
    *trial = (tp_trial){.asked = asked,
                        .found = topics->count,
                        .fit = fit / (double)tp_count_records(model).passages,
                        .coherence = tp_mean_coherence(topics),
                        .diversity = tp_keyword_diversity(topics),
                        .smallest = topics->items[topics->count - 1].size,
                        .largest = topics->items[0].size};
    return measure_stability(context, model, fitting, trial, error);
}

gboolean tp_run_trials(tp_context *context, tp_model *model, const tp_fitting *fitting,
                       tp_topic_count range, tp_trials *trials, GError **error)
{
    const size_t most = CLAMP(fitting->sample->counts->rows, range.least, range.most);
    if (most < range.most)
        tp_note(context, "the documents can hold no more than %zu topics", most);
    trials->count = 0;
    for (size_t asked = range.least; asked <= most;) {
        if (!run_trial(context, model, fitting, asked, &trials->items[trials->count++], error))
            return FALSE;
        const size_t left = TP_MOST_TRIALS - trials->count;
        const double growth =
            most - asked > left ? pow((double)most / (double)asked, 1 / (double)left) : 1;
        asked = MAX(asked + 1, (size_t)lround((double)asked * growth));
    }
    return TRUE;
}
