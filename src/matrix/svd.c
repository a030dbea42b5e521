#include "matrix/svd.h"

#include <math.h>
#include <string.h>

#include "base/hash.h"
#include "base/kernel.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "base/tuning.h"
#include "matrix/blas.h"
#include "matrix/orthonormal.h"
#include "matrix/packed.h"

/* Singular values under this share of the largest are rounding errors. */
static const double negligible = 1e-5;

typedef struct {
    tp_dense *matrix;
    uint64_t seed;
} random_fill;

/* Uniform in [-1, 1), four from each draw. A row depends only on its number and the seed. */
static void fill_rows(void *data, size_t begin, size_t end, int worker)
{
    const random_fill *self = data;
    const tp_dense matrix = *self->matrix;
    for (size_t row = begin; row < end; row++) {
        uint64_t state = tp_mix(tp_mix(self->seed) + row);
        float *values = tp_dense_row(&matrix, row);
        for (size_t a = 0; a < matrix.columns; a += 4) {
            uint64_t bits = tp_random(&state);
            for (size_t i = 0; i < 4; i++)
                values[a + i] = (float)(int16_t)(bits >> (16 * i)) * 0x1p-15F;
        }
        memset(values + matrix.columns, 0, (matrix.stride - matrix.columns) * sizeof *values);
    }
}

/* Given an orthonormal `basis` on one side, and X's product with it on the other, rotates both to
 * the singular vectors. */
static gboolean rotate(tp_context *context, tp_side side, const tp_dense *basis,
                       const tp_dense *image, tp_svd *svd, GError **error)
{
    const size_t size = basis->columns;
    g_autoptr(tp_dense) gram = tp_dense_gram(context, image, error);
    g_autoptr(tp_dense) rotation = tp_dense_new(size, svd->rank, error);
    g_autofree double *vectors = tp_new(double, size *size, error);
    g_autofree double *squares = tp_new(double, size, error);
    g_autofree double *inverses = tp_new0(double, svd->rank, error);
    if (!gram || !rotation || !vectors || !squares || !inverses)
        return FALSE;
    for (size_t a = 0; a < size; a++)
        for (size_t b = 0; b < size; b++)
            vectors[a * size + b] = tp_dense_row(gram, a)[b];
    if (!tp_blas_eigenvectors(size, vectors, squares, error))
        return FALSE;
    for (size_t a = 0; a < MIN(svd->rank, size); a++) {
        const size_t place = size - 1 - a;
        if (squares[place] <= negligible * negligible * squares[size - 1])
            break;
        svd->values[a] = sqrt(squares[place]);
        inverses[a] = 1 / svd->values[a];
        for (size_t b = 0; b < size; b++)
            tp_dense_row(rotation, b)[a] = (float)vectors[place * size + b];
    }
    if (!tp_dense_times(context, basis, rotation, svd->vectors[side], error))
        return FALSE;
    tp_dense_scale_columns(rotation, inverses);
    return tp_dense_times(context, image, rotation, svd->vectors[tp_other_side(side)], error);
}

TP_KERNEL static void subtract(float *restrict from, float scale, const float *restrict values,
                               size_t count)
{
    for (size_t i = 0; i < tp_stride(count); i++)
        from[i] -= scale * values[i];
}

/* Iterating with XXᵀ − αI shrinks the unwanted directions about twice as fast, when α is half the
 * least wanted eigenvalue (Feng and others, 2024). That eigenvalue is estimated by the squared
 * length of the image's shortest column. */
static gboolean shift(tp_context *context, const tp_dense *image, const tp_dense *before,
                      tp_dense *basis, GError **error)
{
    g_autofree double *squares = tp_new(double, image->stride, error);
    if (!squares || !tp_dense_column_sums(context, image, TRUE, squares, error))
        return FALSE;
    double least = squares[0];
    for (size_t a = 1; a < image->columns; a++)
        least = MIN(least, squares[a]);
    subtract(basis->values, (float)(least / 2), before->values, basis->rows * basis->stride);
    return TRUE;
}

static gboolean multiply_roughly(tp_context *context, const tp_matrix *x, tp_side side,
                                 const tp_dense *factor, tp_dense **room, tp_dense *out,
                                 GError **error)
{
    const tp_dense *packed = tp_pack(context, x, factor, room, error);
    return packed && tp_matrix_times(context, x, side, packed, out, error);
}

/* Only the shorter side is kept orthonormal, and only the last product needs to be precise. */
static gboolean decompose(tp_context *context, const tp_matrix *x, size_t oversampling,
                          int power_iterations, uint64_t seed, tp_svd *svd, GError **error)
{
    const tp_side side = x->rows <= x->columns ? TP_ROWS : TP_COLUMNS, other = tp_other_side(side);
    const size_t lines = tp_matrix_lines(x, side);
    const size_t size = CLAMP(lines, 1, svd->rank + oversampling);
    g_autoptr(tp_dense) basis = tp_dense_new_unset(lines, size, error);
    g_autoptr(tp_dense) spare = tp_dense_new_unset(lines, size, error);
    g_autoptr(tp_dense) image = tp_dense_new_unset(tp_matrix_lines(x, other), size, error);
    g_autoptr(tp_dense) packed_basis = NULL;
    g_autoptr(tp_dense) packed_image = NULL;
    random_fill fill = {image, seed};
    if (!basis || !spare || !image ||
        !tp_parallel_ranges(context, image->rows, 4096, fill_rows, &fill, error))
        return FALSE;
    for (int i = 0; i <= power_iterations; i++) {
        tp_dense_swap(basis, spare);
        if (!multiply_roughly(context, x, side, image, &packed_image, basis, error) ||
            (i > 0 && !shift(context, image, spare, basis, error)) ||
            !tp_orthonormalise(context, basis, spare, error) ||
            !(i < power_iterations
                  ? multiply_roughly(context, x, other, basis, &packed_basis, image, error)
                  : tp_matrix_times(context, x, other, basis, image, error)))
            return FALSE;
    }
    return rotate(context, side, basis, image, svd, error);
}

tp_svd *tp_svd_new_with(tp_context *context, const tp_matrix *x, size_t rank, size_t oversampling,
                        int power_iterations, uint64_t seed, GError **error)
{
    g_autoptr(tp_svd) svd = g_new0(tp_svd, 1);
    svd->rank = rank;
    svd->values = tp_new0(double, rank, error);
    svd->vectors[TP_ROWS] = tp_dense_new_unset(x->rows, rank, error);
    svd->vectors[TP_COLUMNS] = tp_dense_new_unset(x->columns, rank, error);
    if (!svd->values || !svd->vectors[TP_ROWS] || !svd->vectors[TP_COLUMNS] ||
        !decompose(context, x, oversampling, power_iterations, seed, svd, error))
        return NULL;
    return g_steal_pointer(&svd);
}

tp_svd *tp_svd_new(tp_context *context, const tp_matrix *x, size_t rank, int power_iterations,
                   uint64_t seed, GError **error)
{
    return tp_svd_new_with(context, x, rank, TP_SVD_OVERSAMPLING, power_iterations, seed, error);
}

void tp_svd_free(tp_svd *svd)
{
    if (!svd)
        return;
    g_free(svd->values);
    tp_dense_free(svd->vectors[TP_ROWS]);
    tp_dense_free(svd->vectors[TP_COLUMNS]);
    g_free(svd);
}
