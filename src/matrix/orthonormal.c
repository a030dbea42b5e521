#include "matrix/orthonormal.h"

#include <math.h>
#include <string.h>

#include "base/kernel.h"
#include "base/memory.h"

enum {
    MOST_PASSES = 4,
};

/* A pivot is the share of a column's squared length that lies outside the columns before it. */
static const double sound_pivot = 1e-3;
/* Added to pivots, this outweighs the rounding errors of a single-precision Gram matrix. */
static const double safe_shift = 1e-5;

TP_KERNEL static void subtract(double *restrict row, double scale, const double *restrict other,
                               size_t begin, size_t end)
{
    for (size_t first = begin / 8 * 8; first < end; first += 8)
        for (size_t b = 0; b < 8; b++)
            row[first + b] -= scale * other[first + b];
}

/* Sets `inverse` to R⁻¹, where RᵀR is the Gram matrix with its diagonal raised by the share
 * `shift`. Without a shift, columns with unsound pivots are left out; the result says whether any
 * was. `work` holds two squares of side gram->stride. */
static gboolean invert_factor(const tp_dense *gram, double shift, double *work, tp_dense *inverse)
{
    const size_t size = gram->rows, stride = gram->stride;
    gboolean whole = TRUE;
    for (size_t a = 0; a < size; a++) {
        /* Row a of R, and of R⁻ᵀ: the same eliminations, applied to the identity. */
        double *row = work + 2 * a * stride, *undo = row + stride;
        const float *overlaps = tp_dense_row(gram, a);
        for (size_t b = 0; b < stride; b++) {
            row[b] = overlaps[b] * (a == b ? 1 + shift : 1);
            undo[b] = a == b;
        }
        for (size_t b = 0; b < a; b++) {
            const double *earlier = work + 2 * b * stride;
            subtract(row, earlier[a], earlier, a, size);
            subtract(undo, earlier[a], earlier + stride, 0, b + 1);
        }
        const gboolean sound = row[a] > (shift > 0 ? shift / 2 : sound_pivot) * overlaps[a];
        const double scale = sound ? 1 / sqrt(row[a]) : 0;
        whole = whole && (sound || overlaps[a] == 0);
        for (size_t b = 0; b < 2 * stride; b++)
            row[b] *= scale;
        for (size_t b = 0; b <= a; b++)
            tp_dense_row(inverse, b)[a] = (float)undo[b];
    }
    return whole;
}

/* Nearly dependent columns need further passes, with a shifted Gram matrix (Fukaya and others,
 * 2020). */
gboolean tp_orthonormalise(tp_context *context, tp_dense *basis, tp_dense *spare, GError **error)
{
    g_autoptr(tp_dense) inverse = tp_dense_new(basis->columns, basis->columns, error);
    g_autofree double *work = tp_new(double, 2 * basis->columns * basis->stride, error);
    if (!inverse || !work)
        return FALSE;
    gboolean done = FALSE;
    for (int pass = 1; !done; pass++) {
        g_autoptr(tp_dense) gram = tp_dense_gram(context, basis, error);
        if (!gram)
            return FALSE;
        done = invert_factor(gram, 0, work, inverse) || pass == MOST_PASSES;
        if (!done)
            invert_factor(gram, safe_shift, work, inverse);
        if (!tp_dense_times(context, basis, inverse, spare, error))
            return FALSE;
        tp_dense_swap(basis, spare);
    }
    return TRUE;
}
