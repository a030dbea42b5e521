/* The loop that runs a solver, and decides when to stop. */
#include <math.h>

#include "base/memory.h"
#include "base/tuning.h"
#include "nmf/loss.h"
#include "nmf/solver.h"

enum {
    CHEAP_TO_MEASURE = 100000, /* cells × rank */
};

/* Both are relative to size_of_x: the rounding error of an estimated loss, and the least loss that
 * single precision can reach. */
static const double estimate_error = 5e-8, perfect_fit = 1e-14;

/* An estimate this many times its rounding error is good to so many digits. */
static const double two_digits = 1e2, six_digits = 1e6;

void tp_nmf_run_clear(tp_nmf_run *run)
{
    for (tp_side side = TP_ROWS; side <= TP_COLUMNS; side++) {
        tp_dense_free(run->grams[side]);
        tp_dense_free(run->packed[side]);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(run->spares); i++)
        tp_dense_free(run->spares[i]);
}

tp_dense *tp_run_spare(tp_nmf_run *run, size_t number, tp_side side, GError **error)
{
    const tp_dense *factor = tp_factor(run->factors, side);
    if (!run->spares[number])
        run->spares[number] = tp_dense_new_unset(factor->rows, factor->columns, error);
    return run->spares[number];
}

static double size_of_x(const tp_nmf_run *run)
{
    return run->options->method.loss == TP_LOSS_KL ? run->x->sum : run->x->squares;
}

static gboolean add_penalty(tp_nmf_run *run, tp_side side, gboolean squared, GError **error)
{
    const tp_dense *factor = tp_factor(run->factors, side);
    const double strength = (squared ? run->options->l2 : run->options->l1)[side];
    if (strength == 0)
        return TRUE;
    g_autofree double *sums = tp_new(double, factor->stride, error);
    if (!sums || !tp_dense_column_sums(run->context, factor, squared, sums, error))
        return FALSE;
    for (size_t a = 0; a < factor->columns; a++)
        run->penalty += strength * sums[a];
    return TRUE;
}

gboolean tp_run_set_loss(tp_nmf_run *run, double estimate, GError **error)
{
    const double before = run->loss + run->penalty, noise = estimate_error * size_of_x(run);
    run->penalty = 0;
    for (int i = 0; i < 4; i++)
        if (!add_penalty(run, (tp_side)(i / 2), i % 2, error))
            return FALSE;
    run->loss = estimate;
    if (fabs(before - estimate - run->penalty) < noise || estimate < two_digits * noise)
        run->measures_loss = TRUE;
    if (!run->needs_loss || (!run->measures_loss && !isnan(estimate)))
        return TRUE;
    tp_loss_terms terms = {(tp_loss)run->options->method.loss, run->options->cell_weights};
    return tp_measure_loss(run->context, run->x, run->factors, &terms, &run->loss, error);
}

/* NULL to go on. */
static const char *reason_to_stop(tp_nmf_run *run, const tp_solver *solver, double before)
{
    const double tolerance = run->options->tolerance, now = run->loss + run->penalty;
    const gboolean perfect = !run->options->cell_weights && now <= perfect_fit * size_of_x(run);
    /* One small gain may only be a long step that overshot. */
    run->small_gains = fabs(before - now) <= tolerance * now ? run->small_gains + 1 : 0;
    const gboolean settled = solver->own_stop ? run->converged : run->small_gains >= TP_SMALL_GAINS;
    if (tolerance > 0 && (settled || perfect))
        return "tolerance";
    if (run->iteration >= run->options->method.max_iter)
        return "max-iter";
    return g_get_monotonic_time() >= run->deadline ? "time-limit" : NULL;
}

/* The loss that is reported last is good to six digits. */
static gboolean report(tp_nmf_run *run, gint64 started, tp_nmf_outcome *outcome, GError **error)
{
    if (outcome->stopped_by && !run->measures_loss &&
        run->loss < six_digits * estimate_error * size_of_x(run) &&
        !tp_run_set_loss(run, NAN, error))
        return FALSE;
    outcome->loss = run->loss;
    outcome->penalty = run->penalty;
    const double seconds = (double)(g_get_monotonic_time() - started) / G_USEC_PER_SEC;
    tp_push(&outcome->trace, tp_nmf_step, seconds, run->loss, run->penalty);
    tp_progress(run->context, "Factorising", -1);
    return tp_buffer_finish(&outcome->trace, error);
}

gint64 tp_nmf_deadline(const tp_nmf_options *options)
{
    const gint64 started = options->started ? options->started : g_get_monotonic_time();
    return options->time_limit > 0 ? started + (gint64)(options->time_limit * G_USEC_PER_SEC)
                                   : G_MAXINT64;
}

gboolean tp_nmf_solve(tp_context *context, const tp_matrix *x, const tp_nmf_options *options,
                      tp_factors *factors, tp_nmf_outcome *outcome, GError **error)
{
    tp_iteration iterate = NULL;
    const tp_solver *solver = tp_find_solver(options, &iterate, error);
    if (!solver)
        return FALSE;
    const gint64 started = options->started ? options->started : g_get_monotonic_time();
    g_auto(tp_nmf_run) run = {
        context,
        x,
        options,
        factors,
        .deadline = tp_nmf_deadline(options),
        .loss = INFINITY,
        .needs_loss = outcome || options->tolerance > 0,
        .measures_loss = options->cell_weights || x->cells * factors->w->columns < CHEAP_TO_MEASURE,
    };
    for (const char *reason = NULL; !reason;) {
        const double before = run.loss + run.penalty;
        run.iteration++;
        if (!iterate(&run, error))
            return FALSE;
        if (run.needs_loss && !isfinite(run.loss))
            return tp_fail(error, TP_ERROR_INPUT, "the values span too wide a range to factorise");
        reason = reason_to_stop(&run, solver, before);
        if (outcome)
            outcome->stopped_by = reason;
        if (outcome && !report(&run, started, outcome, error))
            return FALSE;
    }
    return TRUE;
}
