/* Lee and Seung's multiplicative updates (2001): H, then W. Each value is multiplied by the ratio
 * of the negative and positive parts of its gradient, which never raises the loss. Costs O(zk + (m
 * + n)k²) for ‖X − WH‖², and O(zk + (m + n)k) for the Kullback-Leibler loss. */
#include "matrix/kernels.h"
#include "nmf/divergence.h"
#include "nmf/gathered.h"
#include "nmf/squares.h"

/* A multiplicative update cannot leave 0, so a value is floored unless its numerator is 0. */
TP_INLINE float updated(float w, float numerator, float denominator)
{
    const float next = w * (numerator / MAX(denominator, TP_LEAST_FIT));
    const float least = numerator > 0 ? TP_TINY : 0;
    return MAX(next, least);
}

TP_KERNEL static void rescale(float *restrict w, const float *restrict numerators,
                              const float *restrict denominators, float half_l1, size_t count)
{
    for (size_t i = 0; i < tp_stride(count); i++)
        w[i] = updated(w[i], numerators[i], denominators[i] + half_l1);
}

static void update_squares(tp_squares_block *block)
{
    tp_kernels()->dense_times(&block->rows, block->gram, block->scratch);
    rescale(block->rows.values, block->products, block->scratch, block->half_l1,
            block->rows.rows * block->rows.stride);
}

static gboolean iterate_squares(tp_nmf_run *run, GError **error)
{
    tp_squares_rule rule = {update_squares, run->factors->w->stride * TP_BLOCK * sizeof(float)};
    return tp_squares_alternate(run, TP_COLUMNS, &rule, error);
}

/* The pass that gives an iteration's loss also prepares the next one's H. */
static gboolean iterate_divergence(tp_nmf_run *run, GError **error)
{
    tp_divergence_step h = {TP_COLUMNS, .next = tp_run_spare(run, 0, TP_COLUMNS, error)};
    tp_divergence_step w = {TP_ROWS, .next = tp_run_spare(run, 1, TP_ROWS, error)};
    if (!h.next || !w.next ||
        (run->iteration == 1 && !tp_divergence_propose(run, &h, FALSE, error)))
        return FALSE;
    tp_dense_swap(run->factors->h, h.next);
    if (!tp_divergence_propose(run, &w, FALSE, error))
        return FALSE;
    tp_dense_swap(run->factors->w, w.next);
    return tp_divergence_propose(run, &h, TRUE, error);
}

TP_KERNEL static void update_weighted_squares(const tp_gathered *line)
{
    for (size_t a = 0; a < line->rank; a++) {
        tp_multiply_cells(line->spare, line->weights, tp_gathered_component(line, a), line->count);
        const double penalty = line->l1 / 2 + line->l2 * line->w[a];
        line->w[a] = updated(line->w[a], (float)tp_dot(line->spare, line->cells, line->count),
                             (float)(tp_dot(line->spare, line->fitted, line->count) + penalty));
    }
}

TP_KERNEL static void update_weighted_divergence(const tp_gathered *line)
{
    tp_kernels()->divide(line->cells, line->fitted, line->count);
    tp_multiply_cells(line->spare, line->weights, line->fitted, line->count);
    for (size_t a = 0; a < line->rank; a++) {
        const float *h = tp_gathered_component(line, a), w = line->w[a];
        const float mass = (float)(tp_dot(line->weights, h, line->count) + line->l1);
        const float numerator = (float)tp_dot(line->spare, h, line->count);
        line->w[a] = updated(w, tp_divergence_ridge(w, numerator, mass, line->l2), mass);
    }
}

static gboolean iterate_weighted(tp_nmf_run *run, GError **error)
{
    const gboolean divergence = run->options->method.loss == TP_LOSS_KL;
    return tp_gathered_alternate(
        run, TP_COLUMNS, divergence ? update_weighted_divergence : update_weighted_squares, error);
}

const tp_solver tp_mu_solver = {TP_SOLVER_MU, .plain = {iterate_squares, iterate_divergence},
                                .weighted = {iterate_weighted, iterate_weighted}};
