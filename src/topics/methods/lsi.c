/* Latent semantic indexing (Deerwester et al., 1990), then spherical k-means in its space. */
#include "matrix/svd.h"
#include "topics/methods/method.h"
#include "topics/methods/spherical.h"

enum {
    DIMENSIONS_A_TOPIC = 3,
    MOST_EXTRA_DIMENSIONS = 100,
    POWER_ITERATIONS = 4,
    STARTS = 5,
};

/* The centres as directions among the terms. The axes are orthonormal, so the centre nearest to a
 * row is the same there as in the latent space, and the classifier needs no axes. */
static tp_dense *find_centres(tp_context *context, const tp_matrix *v, size_t topics,
                              const tp_topic_options *options, GError **error)
{
    const size_t dimensions = MIN(DIMENSIONS_A_TOPIC * topics, topics + MOST_EXTRA_DIMENSIONS);
    g_autoptr(tp_svd) svd =
        tp_svd_new(context, v, dimensions, POWER_ITERATIONS, options->seed, error);
    if (!svd)
        return NULL;
    const tp_dense *axes = svd->vectors[TP_COLUMNS];
    tp_dense *places = svd->vectors[TP_ROWS];
    if (!tp_matrix_times(context, v, TP_ROWS, axes, places, error))
        return NULL;
    for (size_t row = 0; row < places->rows; row++)
        tp_make_unit(tp_dense_row(places, row), dimensions);
    const tp_matrix rows = {places->rows, dimensions, .dense = {places}};
    g_autoptr(tp_dense) latent =
        tp_spherical_means(context, &rows, topics, STARTS * options->effort, options->seed, error);
    g_autoptr(tp_dense) centres = latent ? tp_dense_new(v->columns, topics, error) : NULL;
    return centres && tp_dense_times(context, axes, latent, centres, error)
               ? g_steal_pointer(&centres)
               : NULL;
}

static tp_classifier *fit(tp_context *context, const tp_fitting *fitting, size_t topics,
                          GError **error)
{
    g_auto(tp_weighting) weighting = {0};
    if (!tp_weighting_without_m(fitting->weighting, &weighting, error))
        return NULL;
    tp_progress(context, "Finding topics", -1);
    g_autoptr(tp_weighted) values =
        tp_weighted_new(context, &weighting, TP_FORM_V, fitting->sample->counts, error);
    g_autoptr(tp_matrix) v = values ? tp_matrix_from_sparse(context, values, error) : NULL;
    tp_dense *centres = v ? find_centres(context, v, topics, fitting->options, error) : NULL;
    return centres ? tp_classifier_new(context, &weighting, TP_FIT_NEAREST, centres, error) : NULL;
}

const tp_method tp_lsi_method = {"lsi", "Latent semantic indexing, then spherical k-means", fit};
