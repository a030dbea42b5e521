/* Hierarchical alternating least squares (Cichocki and Phan, 2009). Minimises ‖X − WH‖² by
 * coordinate descent: each component in turn gets its best non-negative values, given all the
 * others. Costs O(zk + (m + n)k²), or O(zk) with a weight for each cell. */

#include "base/tuning.h"
#include "matrix/kernels.h"
#include "nmf/gathered.h"
#include "nmf/squares.h"

static void sweep(tp_squares_block *block)
{
    tp_kernels()->descend(block->gram, block->targets, &block->rows,
                          *(const tp_descent *)block->data, block->scratch);
}

static gboolean update(tp_nmf_run *run, tp_side side, tp_descent how, double *estimate,
                       GError **error)
{
    const tp_squares_rule rule = {sweep, 2 * run->factors->w->stride * TP_BLOCK * sizeof(float),
                                  &how};
    return tp_squares_update(run, side, &rule, estimate, error);
}

gboolean tp_hals_update(tp_nmf_run *run, tp_side side, int sweeps, GError **error)
{
    return update(run, side, (tp_descent){sweeps, 0, 1}, &(double){0}, error);
}

/* Acceleration does two things. It over-relaxes each step, which shortens the zigzag between W and
 * H. And for a dense X, whose product with a factor costs as much as many sweeps, it reuses the
 * product for several (Gillis and Glineur, 2012). */
static tp_descent descent_for(const tp_nmf_run *run, tp_side side)
{
    if (!run->options->accelerated)
        return (tp_descent){1, 0, 1};
    const size_t cells = run->x->cells / tp_matrix_lines(run->x, side);
    const size_t sweeps = run->x->dense[side]
                              ? CLAMP(cells / (TP_HALS_CELLS_A_SWEEP * run->factors->w->columns),
                                      TP_HALS_LEAST_SWEEPS, TP_HALS_MOST_SWEEPS)
                              : 1;
    return (tp_descent){(int)sweeps, 0, run->iteration > 1 ? tp_hals_relaxation : 1};
}

static gboolean iterate(tp_nmf_run *run, GError **error)
{
    double estimate = 0;
    if (run->options->fixed_h)
        return update(run, TP_ROWS, (tp_descent){TP_NNLS_SWEEPS, tp_nnls_tolerance, 1}, &estimate,
                      error) &&
               tp_run_set_loss(run, estimate, error);
    for (tp_side side = TP_ROWS; side <= TP_COLUMNS; side++)
        if (!update(run, side, descent_for(run, side), &estimate, error))
            return FALSE;
    return tp_run_set_loss(run, estimate, error);
}

TP_KERNEL static void sweep_weighted(const tp_gathered *line)
{
    float *excess = line->fitted, *weighted = line->spare;
    tp_add_scaled(excess, -1, line->cells, line->count);
    for (size_t a = 0; a < line->rank; a++) {
        const float *h = tp_gathered_component(line, a), old = line->w[a];
        tp_multiply_cells(weighted, line->weights, h, line->count);
        const double slope = tp_dot(weighted, excess, line->count) + line->l1 / 2 + line->l2 * old;
        const double curvature = tp_dot(weighted, h, line->count) + line->l2;
        /* If the component is all 0 in the other factor, keep its value, so that it can
         * recover. */
        const double idle = line->sums[a] > 0 ? 0 : old;
        const double next = curvature > TP_TINY * TP_TINY ? old - slope / curvature : idle;
        line->w[a] = next > TP_TINY ? (float)next : 0;
        tp_add_scaled(excess, line->w[a] - old, h, line->count);
    }
}

static gboolean iterate_weighted(tp_nmf_run *run, GError **error)
{
    return tp_gathered_alternate(run, TP_ROWS, sweep_weighted, error);
}

const tp_solver tp_hals_solver = {TP_SOLVER_HALS, .plain = {iterate},
                                  .weighted = {iterate_weighted}};
