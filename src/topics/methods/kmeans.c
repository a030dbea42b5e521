/* Spherical k-means on the rows of V. */
#include "topics/methods/method.h"
#include "topics/methods/spherical.h"

enum {
    STARTS = 3,
};

static tp_classifier *fit(tp_context *context, const tp_fitting *fitting, size_t topics,
                          GError **error)
{
    g_auto(tp_weighting) weighting = {0};
    if (!tp_weighting_without_m(fitting->weighting, &weighting, error))
        return NULL;
    g_autoptr(tp_weighted) v =
        tp_weighted_new(context, &weighting, TP_FORM_V, fitting->sample->counts, error);
    if (!v)
        return NULL;
    for (size_t row = 0; row < v->rows; row++)
        tp_make_unit(v->values + v->starts[row], v->starts[row + 1] - v->starts[row]);
    const tp_matrix rows = {v->rows, v->columns, .sparse = {v}};
    tp_dense *centres = tp_spherical_means(
        context, &rows, topics, STARTS * fitting->options->effort, fitting->options->seed, error);
    return centres ? tp_classifier_new(context, &weighting, TP_FIT_NEAREST, centres, error) : NULL;
}

const tp_method tp_kmeans_method = {"kmeans", "Spherical k-means", fit};
