/* The best of several factorisations of a problem at one rank, in the user's own units. */
#ifndef TP_NMF_FIT_H
#define TP_NMF_FIT_H

#include "nmf/problem.h"

enum {
    TP_MOST_RANK = 1000,
};

typedef struct {
    tp_nmf_options solving; /* penalties are in V's units; the problem gives the cell weights */
    size_t rank, restarts;
    uint64_t seed;
    const tp_values *w0, *h0; /* the first start, both or neither: rows × rank, rank × columns */
    gboolean normalise_w;
    gboolean warm_up; /* use warm_up.h for the first start, if the matrix suits it */
} tp_fit_plan;

typedef struct {
    const tp_problem *problem;
    size_t rank, runs, best_run;
    tp_nmf_outcome outcome; /* of the best run */
    double rms_residual;
    double stability;            /* NaN after a single run */
    int *clusters;               /* each row's, from 0; -1 if its W is all 0 */
    tp_factors *factors;         /* of X */
    double *w_scales, *h_scales; /* for each component */
} tp_fit;

/* Refuses at once a rank past the limit, or whose factors could not fit in memory. */
gboolean tp_fit_check_size(size_t rows, size_t columns, size_t rank, GError **error);

/* Every run but the first has a random start. The problem must outlive the result. */
tp_fit *tp_fit_new(tp_context *context, const tp_problem *problem, const tp_fit_plan *plan,
                   GError **error);
void tp_fit_free(tp_fit *fit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_fit, tp_fit_free)

/* V ≈ WH. H's rows have unit length in the weighted space, unless the plan's normalise_w or a
 * penalty sets the scale. */
static inline double tp_fit_w(const tp_fit *fit, size_t row, size_t component)
{
    return tp_dense_row(fit->factors->w, row)[component] * fit->w_scales[component];
}

static inline double tp_fit_h(const tp_fit *fit, size_t component, size_t column)
{
    const double value = tp_dense_row(fit->factors->h, column)[component];
    const double scale = fit->problem->scales[column];
    return scale > 0 ? value * fit->h_scales[component] / scale : 0;
}

#endif
