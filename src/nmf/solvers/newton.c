/* Cyclic coordinate descent for the Kullback-Leibler loss, with one Newton step for each
 * coordinate (Hsieh and Dhillon, 2011). The curvature rises as a value nears 0, so a full step
 * upwards always lowers the loss; a step downwards is damped by a bound on that rise, so that it
 * does too. Costs O(zk + (m + n)k). */
#include <math.h>

#include "matrix/kernels.h"
#include "nmf/gathered.h"

/* shares = h / fitted: how fast each fitted value changes, relative to itself. Returns the largest
 * share of a cell that is not 0. */
TP_INLINE float divide_shares(float *restrict shares, const float *restrict h,
                              const float *restrict fitted, const float *restrict cells,
                              size_t count)
{
    float largest[16] = {0}, result = 0;
    for (size_t first = 0; first < count; first += 16) {
        for (size_t i = 0; i < 16; i++) {
            const float share = h[first + i] / MAX(fitted[first + i], TP_TINY);
            shares[first + i] = share;
            const float counted = cells[first + i] > 0 ? share : 0;
            largest[i] = MAX(largest[i], counted);
        }
    }
    for (size_t i = 0; i < 16; i++)
        result = MAX(result, largest[i]);
    return result;
}

TP_KERNEL static void sweep(const tp_gathered *line)
{
    float *shares = line->spare, *weighted = (float *)line->weights;
    for (size_t a = 0; a < line->rank; a++) {
        const float *h = tp_gathered_component(line, a), old = line->w[a];
        const double largest = divide_shares(shares, h, line->fitted, line->cells, line->count);
        tp_multiply_cells(weighted, shares, line->cells, line->count);
        const double slope = line->sums[a] + line->l1 + 2 * line->l2 * old -
                             tp_dot(shares, line->cells, line->count);
        const double curvature = tp_dot(shares, weighted, line->count) + 2 * line->l2;
        const double next = curvature > 0 ? old - slope / (curvature + MAX(slope, 0) * largest) : 0;
        line->w[a] = curvature > 0 ? (float)MAX(next, TP_TINY) : 0;
        tp_add_scaled(line->fitted, line->w[a] - old, h, line->count);
    }
}

static gboolean iterate(tp_nmf_run *run, GError **error)
{
    return tp_gathered_alternate(run, TP_ROWS, sweep, error);
}

const tp_solver tp_newton_solver = {TP_SOLVER_NEWTON, .plain = {[TP_LOSS_KL] = iterate}};
