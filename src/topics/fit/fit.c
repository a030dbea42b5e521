#include "topics/fit/fit.h"

#include "base/memory.h"
#include "topics/fit/centroids.h"
#include "topics/fit/clusters.h"
#include "topics/fit/factoriser.h"
#include "topics/fit/streaming.h"

static tp_fit_kind kind_of(const tp_fitting *fitting)
{
    return fitting->solver->loss == TP_LOSS_KL ? TP_FIT_KL : TP_FIT_SQUARES;
}

/* One weighted NMF, whose H is the classifier. */
static tp_classifier *fit_plain(tp_context *context, const tp_fitting *fitting, size_t topics,
                                GError **error)
{
    const tp_nmf_method solver = tp_full_solver(fitting);
    g_autoptr(tp_weighted) x = NULL;
    g_autoptr(tp_weighted) y = NULL;
    g_autoptr(tp_factors) factors =
        tp_weigh_sample(context, fitting, SIZE_MAX, &x, &y, error)
            ? tp_factorise(context, x, topics, &solver, fitting->options->seed, NULL, error)
            : NULL;
    return factors ? tp_classifier_new(context, fitting->weighting, kind_of(fitting),
                                       g_steal_pointer(&factors->h), error)
                   : NULL;
}

/* The labels by row of the data. Refinement on all rows would undo a guide and --across, so with
 * either the rows outside the sample get none. */
static uint32_t *label_all_rows(tp_context *context, const tp_fitting *fitting,
                                const tp_clusters *clusters, GError **error)
{
    const tp_sample *sample = fitting->sample;
    g_autofree uint32_t *labels = tp_new(uint32_t, fitting->data->counts->rows, error);
    if (!labels)
        return NULL;
    memset(labels, 0xff, fitting->data->counts->rows * sizeof *labels);
    for (size_t i = 0; i < sample->counts->rows; i++)
        labels[sample->rows[i]] = clusters->labels[i];
    return sample->counts->rows == sample->eligible || fitting->guide || fitting->options->across ||
                   tp_refine_streamed(context, fitting, clusters, labels, error)
               ? g_steal_pointer(&labels)
               : NULL;
}

tp_classifier *tp_fit_classifier(tp_context *context, const tp_fitting *fitting, size_t topics,
                                 GError **error)
{
    tp_progress(context, "Finding topics", -1);
    if (fitting->options->no_refine)
        return fit_plain(context, fitting, topics, error);
    g_autoptr(tp_clusters) clusters = tp_find_clusters(context, fitting, topics, 0, error);
    g_autofree uint32_t *labels =
        clusters ? label_all_rows(context, fitting, clusters, error) : NULL;
    tp_classifier *classifier =
        labels ? tp_classifier_from_clusters(context, fitting->weighting, kind_of(fitting),
                                             fitting->data->counts, labels, clusters->count, error)
               : NULL;
    for (size_t a = 0; classifier && a < clusters->count; a++)
        classifier->components[a].steadiness = clusters->steadiness[a];
    return classifier;
}
