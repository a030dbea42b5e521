/* Alternating least squares (Berry and others, 2007). Minimises ‖X − WH‖² for one factor without
 * the constraint, then clips at zero, so the loss may rise. Costs O(zk + (m + n)k² + k³). */
#include <math.h>

#include "base/memory.h"
#include "matrix/blas.h"
#include "matrix/kernels.h"
#include "nmf/squares.h"

/* Eigenvalues under this share of the largest are rounding errors. */
static const double negligible = 1e-6;

/* The pseudo-inverse, by eigendecomposition. Components are first scaled to unit length, so that a
 * small one is not mistaken for a dependent one. */
static gboolean invert(tp_dense *gram, GError **error)
{
    const size_t rank = gram->rows;
    g_autofree double *vectors = tp_new(double, (rank + 2) * rank, error);
    if (!vectors)
        return FALSE;
    double *values = vectors + rank * rank, *scales = values + rank;
    for (size_t a = 0; a < rank; a++) {
        const double own = tp_dense_row(gram, a)[a];
        scales[a] = own > TP_TINY ? 1 / sqrt(own) : 0;
        for (size_t b = 0; b <= a; b++)
            vectors[a * rank + b] = vectors[b * rank + a] =
                tp_dense_row(gram, a)[b] * scales[a] * scales[b];
    }
    if (!tp_blas_eigenvectors(rank, vectors, values, error))
        return FALSE;
    for (size_t a = 0; a < rank; a++) {
        for (size_t b = 0; b < rank; b++) {
            double sum = 0;
            for (size_t i = 0; i < rank; i++)
                if (values[i] > negligible * values[rank - 1])
                    sum += vectors[i * rank + a] * vectors[i * rank + b] / values[i];
            tp_dense_row(gram, a)[b] = (float)(sum * scales[a] * scales[b]);
        }
    }
    return TRUE;
}

static void solve_and_clip(tp_squares_block *block)
{
    tp_dense rows = block->rows, targets = rows;
    targets.values = (float *)block->targets;
    tp_kernels()->dense_times(&targets, block->data, rows.values);
    for (size_t i = 0; i < tp_stride(rows.rows * rows.stride); i++)
        rows.values[i] = rows.values[i] > TP_TINY ? rows.values[i] : 0;
}

static gboolean iterate(tp_nmf_run *run, GError **error)
{
    double estimate = 0;
    for (tp_side side = TP_ROWS; side <= TP_COLUMNS; side++) {
        g_autoptr(tp_dense) inverse = tp_squares_gram(run, side, error);
        tp_squares_rule rule = {solve_and_clip, 0, inverse};
        if (!inverse || !invert(inverse, error) ||
            !tp_squares_update(run, side, &rule, &estimate, error))
            return FALSE;
    }
    return tp_run_set_loss(run, estimate, error);
}

const tp_solver tp_als_solver = {TP_SOLVER_ALS, .plain = {iterate}};
