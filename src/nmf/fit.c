#include "nmf/fit.h"

#include <math.h>

#include "base/hash.h"
#include "base/memory.h"
#include "base/os.h"
#include "base/store.h"
#include "base/tuning.h"
#include "nmf/stability.h"
#include "nmf/warm_up.h"

enum {
    FACTOR_COPIES = 5, /* that a start or a solver holds at once */
};

gboolean tp_fit_check_size(size_t rows, size_t columns, size_t rank, GError **error)
{
    const double bytes =
        ((double)rows + (double)columns) * (double)tp_stride(rank) * sizeof(float) * FACTOR_COPIES;
    const double allowed = (double)tp_total_memory();
    if (rank > TP_MOST_RANK)
        return tp_fail(error, TP_ERROR_INPUT, "a rank of %zu is above the limit of %d", rank,
                       TP_MOST_RANK);
    return bytes <= allowed ||
           tp_fail(
               error, TP_ERROR_MEMORY,
               "a %zu × %zu matrix at rank %zu needs %.1f GiB of memory; the limit here is %.1f",
               rows, columns, rank, bytes / (1 << 30), allowed / (1 << 30));
}

static tp_factors *given_start(const tp_problem *problem, const tp_fit_plan *plan, GError **error)
{
    tp_factors *factors = tp_factors_new(problem->x->rows, problem->x->columns, plan->rank, error);
    const double root = sqrt(problem->unit);
    for (size_t row = 0; factors && row < problem->x->rows; row++) {
        const tp_line line = tp_values_row(plan->w0, row);
        for (size_t i = 0; i < line.count; i++)
            tp_dense_row(factors->w, row)[tp_line_index(&line, i)] = (float)(line.values[i] * root);
    }
    for (size_t a = 0; factors && a < plan->rank; a++) {
        const tp_line line = tp_values_row(plan->h0, a);
        for (size_t i = 0; i < line.count; i++) {
            const size_t column = tp_line_index(&line, i);
            tp_dense_row(factors->h, column)[a] =
                (float)(line.values[i] * root * problem->scales[column]);
        }
    }
    return factors;
}

static tp_factors *start(tp_context *context, const tp_problem *problem, const tp_fit_plan *plan,
                         const tp_nmf_options *options, size_t run, GError **error)
{
    if (run == 0 && plan->w0)
        return given_start(problem, plan, error);
    const tp_matrix *x = problem->filled ? problem->filled : problem->x;
    const uint64_t seed = tp_mix(plan->seed) + run;
    tp_nmf_method method = plan->solving.method;
    if (run > 0 && tp_nmf_needs_svd(&method))
        method.init = TP_INIT_RANDOM;
    tp_factors *warmed = NULL;
    if (run == 0 && plan->warm_up &&
        !tp_warm_up(context, x, options, plan->rank, seed, &warmed, error))
        return NULL;
    if (warmed)
        return warmed;
    g_autoptr(tp_svd) svd = NULL;
    if (tp_nmf_needs_svd(&method) &&
        !(svd = tp_svd_new(context, x, plan->rank, TP_FACTOR_POWER_ITERATIONS, seed, error)))
        return NULL;
    return tp_nmf_start(context, x, svd, plan->rank, &method, seed, error);
}

/* Each component's length in H, which the caller frees. */
static double *component_lengths(tp_context *context, const tp_factors *factors, GError **error)
{
    g_autofree double *lengths = tp_new(double, factors->h->stride, error);
    if (!lengths || !tp_dense_column_sums(context, factors->h, TRUE, lengths, error))
        return NULL;
    for (size_t a = 0; a < factors->h->columns; a++)
        lengths[a] = sqrt(lengths[a]);
    return g_steal_pointer(&lengths);
}

static int cluster_of(const tp_dense *w, const double *lengths, size_t row)
{
    double largest = 0;
    int cluster = -1;
    for (size_t a = 0; a < w->columns; a++) {
        const double value = tp_dense_row(w, row)[a] * lengths[a];
        cluster = value > largest ? (int)a : cluster;
        largest = MAX(largest, value);
    }
    return cluster;
}

/* Stratified sampling: one row from each of `count` equal ranges. */
static size_t sampled_row(size_t index, size_t count, size_t rows)
{
    return (size_t)((uint64_t)index * rows / count + tp_mix(index) % (rows / count));
}

/* Makes one more run, notes its clusters, and keeps it if it is the best so far. */
static gboolean run_once(tp_context *context, const tp_fit_plan *plan,
                         const tp_nmf_options *options, tp_fit *fit, int *labels, GError **error)
{
    const size_t rows = fit->problem->x->rows, sampled = MIN(rows, (size_t)TP_COPHENETIC_ROWS);
    const size_t run = fit->runs++;
    g_auto(tp_nmf_outcome) outcome = {0};
    g_autoptr(tp_factors) factors = start(context, fit->problem, plan, options, run, error);
    if (!factors || !tp_nmf_solve(context, fit->problem->x, options, factors, &outcome, error))
        return FALSE;
    g_autofree double *lengths = component_lengths(context, factors, error);
    if (!lengths)
        return FALSE;
    for (size_t i = 0; i < sampled; i++)
        labels[run * sampled + i] = cluster_of(factors->w, lengths, sampled_row(i, sampled, rows));
    if (run > 0 && outcome.loss + outcome.penalty >= fit->outcome.loss + fit->outcome.penalty)
        return TRUE;
    tp_factors_free(fit->factors);
    tp_nmf_outcome_clear(&fit->outcome);
    fit->factors = g_steal_pointer(&factors);
    fit->outcome = outcome;
    fit->best_run = run;
    outcome = (tp_nmf_outcome){0};
    return TRUE;
}

static gboolean run_all(tp_context *context, const tp_fit_plan *plan, tp_fit *fit, GError **error)
{
    const tp_problem *problem = fit->problem;
    tp_nmf_options options = plan->solving;
    options.cell_weights = problem->cell_weights;

    for (tp_side side = TP_ROWS; side <= TP_COLUMNS; side++) {
        options.l1[side] *= problem->loss_unit / sqrt(problem->unit);
        options.l2[side] *= problem->loss_unit / problem->unit;
    }
    options.started = options.started ? options.started : g_get_monotonic_time();
    const size_t sampled = MIN(problem->x->rows, (size_t)TP_COPHENETIC_ROWS);
    g_autofree int *labels = tp_new(int, (sampled * plan->restarts), error);
    do {
        if (!labels || !run_once(context, plan, &options, fit, labels, error))
            return FALSE;
    } while (fit->runs < plan->restarts && g_get_monotonic_time() < tp_nmf_deadline(&options));
    return fit->runs == 1 ||
           tp_cophenetic_correlation(labels, sampled, fit->runs, &fit->stability, error);
}

static gboolean set_scales(tp_context *context, const tp_fit_plan *plan, tp_fit *fit,
                           GError **error)
{
    const tp_dense *w = fit->factors->w;
    const double unit = fit->problem->unit;
    const gboolean keeps_scale = tp_nmf_is_penalised(&plan->solving) || plan->solving.fixed_h;
    double *lengths = fit->h_scales = component_lengths(context, fit->factors, error);
    double *sums = fit->w_scales = tp_new(double, w->stride, error);
    fit->clusters = tp_new(int, w->rows, error);
    if (!lengths || !sums || !fit->clusters ||
        !tp_dense_column_sums(context, w, FALSE, sums, error))
        return FALSE;
    for (size_t row = 0; row < w->rows; row++)
        fit->clusters[row] = cluster_of(w, lengths, row);
    for (size_t a = 0; a < fit->rank; a++) {
        const gboolean used = sums[a] > 0 && lengths[a] > 0;
        const double divisor = plan->normalise_w ? sums[a]
                               : keeps_scale     ? sqrt(unit)
                                                 : unit / lengths[a];
        fit->w_scales[a] = used ? 1 / divisor : 0;
        fit->h_scales[a] = used ? divisor / unit : 0;
    }
    return TRUE;
}

tp_fit *tp_fit_new(tp_context *context, const tp_problem *problem, const tp_fit_plan *plan,
                   GError **error)
{
    g_autoptr(tp_fit) fit = g_new(tp_fit, 1);
    *fit = (tp_fit){problem, plan->rank, .stability = NAN};
    if (!run_all(context, plan, fit, error) || !set_scales(context, plan, fit, error) ||
        !tp_problem_residual(context, problem, fit->factors, &fit->rms_residual, error))
        return NULL;
    fit->outcome.loss /= problem->loss_unit;
    fit->outcome.penalty /= problem->loss_unit;
    tp_nmf_step *steps = tp_items(&fit->outcome.trace, tp_nmf_step);
    for (size_t i = 0; i < tp_count(&fit->outcome.trace, tp_nmf_step); i++) {
        steps[i].loss /= problem->loss_unit;
        steps[i].penalty /= problem->loss_unit;
    }
    return g_steal_pointer(&fit);
}

void tp_fit_free(tp_fit *fit)
{
    if (!fit)
        return;
    tp_nmf_outcome_clear(&fit->outcome);
    tp_factors_free(fit->factors);
    g_free(fit->clusters);
    g_free(fit->w_scales);
    g_free(fit->h_scales);
    g_free(fit);
}
