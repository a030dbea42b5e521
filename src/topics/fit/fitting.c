#include "topics/fit/fitting.h"

#include "base/tuning.h"
#include "topics/weights/across.h"

size_t tp_sample_size(const tp_topic_options *options, size_t topics)
{
    return options->sample ? MAX((size_t)options->sample, topics)
                           : MAX(TP_SAMPLE_ROWS, TP_SAMPLE_ROWS_A_TOPIC * topics);
}

gboolean tp_weigh_sample(tp_context *context, const tp_fitting *fitting, size_t rows,
                         tp_weighted **x, tp_weighted **y, GError **error)
{
    const char *across = fitting->options->across;
    const tp_sparse counts = tp_first_rows(fitting->sample->counts, rows);
    return (*x = tp_weighted_new(context, fitting->weighting, TP_FORM_X, &counts, error)) &&
           (*y = tp_weighted_new(context, fitting->weighting, TP_FORM_Y, &counts, error)) &&
           (!across || tp_discount_peculiar_terms(context, fitting->data, fitting->sample, across,
                                                  *x, *y, error));
}

tp_nmf_method tp_full_solver(const tp_fitting *fitting)
{
    tp_nmf_method method = *fitting->solver;
    if (!method.max_iter)
        method.max_iter =
            method.solver == TP_SOLVER_AUTO ? TP_SOLVER_ITERATIONS : TP_SLOW_SOLVER_ITERATIONS;
    return method;
}

size_t tp_round_count(const tp_fitting *fitting, const tp_sparse *x, size_t clusters, size_t least)
{
    const double smallness = (double)TP_LEAST_ROUNDS_ROWS / (double)x->rows;
    const double wanted = (double)TP_LEAST_ROUNDS * smallness * smallness;
    const double affordable =
        (double)TP_ROUNDS_BUDGET / (double)x->starts[x->rows] / (double)tp_stride(clusters);
    const double rounds = MIN(MIN(wanted, affordable), TP_MOST_ROUNDS);
    return MAX(least, (size_t)rounds) * (size_t)fitting->options->effort;
}
