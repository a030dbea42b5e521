/* A few steps of soft spherical k-means (Dhillon and Modha, 2001) from single rows. Soft shares
 * make the result change little when the rows change little. A step costs two products. */
#include "topics/votes/seeding.h"

#include <math.h>

#include "base/kernel.h"
#include "base/memory.h"
#include "base/tuning.h"
#include "topics/fit/profiles.h"

static const float negligible = 0.01F; /* smaller shares would end as slow denormals */

/* A row with few terms has few neighbours, so it is passed over while there are rows to spare. */
static void plant_seeds(const tp_sparse *x, tp_dense *h)
{
    const size_t least_cells = x->starts[x->rows] / x->rows / 2;
    for (size_t row = 0, planted = 0; planted < h->columns; row++)
        if (x->starts[row + 1] - x->starts[row] >= least_cells ||
            x->rows - row <= h->columns - planted)
            tp_add_to_profile(h, planted++, x, row, 1);
}

/* Turns each row's cosines into shares of the highest, in proportion to their fourth powers. */
TP_KERNEL static void share_out(tp_dense *w)
{
    for (size_t row = 0; row < w->rows; row++) {
        float *shares = tp_dense_row(w, row), sum = TP_TINY;
        const float top = tp_highest(shares, w->stride) + TP_TINY;
#pragma omp simd reduction(+ : sum)
        for (size_t a = 0; a < w->stride; a++) {
            const float ratio = shares[a] / top, kept = ratio > negligible ? ratio : 0;
            sum += shares[a] = kept * kept * kept * kept;
        }
#pragma omp simd
        for (size_t a = 0; a < w->stride; a++)
            shares[a] *= top / sum;
    }
}

static gboolean make_columns_unit(tp_context *context, tp_dense *h, GError **error)
{
    g_autofree double *scales = tp_new(double, h->stride, error);
    if (!scales || !tp_dense_column_sums(context, h, TRUE, scales, error))
        return FALSE;
    for (size_t a = 0; a < h->columns; a++)
        scales[a] = scales[a] > 0 ? 1 / sqrt(scales[a]) : 0;
    tp_dense_scale_columns(h, scales);
    return TRUE;
}

tp_factors *tp_seed_factors(tp_context *context, const tp_matrix *x, size_t rank, GError **error)
{
    g_autoptr(tp_factors) factors = tp_factors_new(x->rows, x->columns, rank, error);
    if (!factors)
        return NULL;
    plant_seeds(x->sparse[TP_ROWS], factors->h);
    for (int step = 0;; step++) {
        if (!make_columns_unit(context, factors->h, error) ||
            !tp_matrix_times(context, x, TP_ROWS, factors->h, factors->w, error))
            return NULL;
        share_out(factors->w);
        if (step == TP_SEEDING_STEPS)
            return g_steal_pointer(&factors);
        if (!tp_matrix_times(context, x, TP_COLUMNS, factors->w, factors->h, error))
            return NULL;
    }
}
