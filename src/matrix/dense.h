/* A dense matrix whose rows are contiguous, and padded with zeros to whole vectors. */
#ifndef TP_MATRIX_DENSE_H
#define TP_MATRIX_DENSE_H

#include "base/context.h"

/* Smaller values in a factor are set to 0, so that products never become slow denormals. */
#define TP_TINY 1e-15F

typedef struct {
    size_t rows, columns, stride;
    float *values;
} tp_dense;

/* All zero. */
tp_dense *tp_dense_new(size_t rows, size_t columns, GError **error);
/* For a caller that will write all of every row, its padding too. */
tp_dense *tp_dense_new_unset(size_t rows, size_t columns, GError **error);
tp_dense *tp_dense_copy(const tp_dense *matrix, GError **error);
tp_dense *tp_dense_transpose(tp_context *context, const tp_dense *matrix, GError **error);
void tp_dense_free(tp_dense *matrix);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_dense, tp_dense_free)

static inline float *tp_dense_row(const tp_dense *matrix, size_t row)
{
    return matrix->values + row * matrix->stride;
}

/* The stride of any matrix with so many columns. */
static inline size_t tp_stride(size_t columns)
{
    return (columns + 15) / 16 * 16;
}

/* Rows [begin, end), sharing the matrix's memory. */
static inline tp_dense tp_dense_slice(const tp_dense *matrix, size_t begin, size_t end)
{
    return (tp_dense){end - begin, matrix->columns, matrix->stride, tp_dense_row(matrix, begin)};
}

/* Exchanges the values of two matrices of one shape. */
static inline void tp_dense_swap(tp_dense *one, tp_dense *other)
{
    float *values = one->values;
    one->values = other->values;
    other->values = values;
}

/* Σ left[i] · right[i], over whole cache lines. */
double tp_dot(const float *left, const float *right, size_t count);

/* matrixᵀ·matrix. For a factor Hᵀ this is HHᵀ. The caller owns it. */
tp_dense *tp_dense_gram(tp_context *context, const tp_dense *matrix, GError **error);

/* Fills `gram` from the sums of the kernel add_gram. */
void tp_dense_set_gram(tp_dense *gram, const double *sums);

/* out = matrix · small. `out` may not be `matrix`. */
gboolean tp_dense_times(tp_context *context, const tp_dense *matrix, const tp_dense *small,
                        tp_dense *out, GError **error);

/* Each column's sum, or its sum of squares, into `stride` numbers. */
gboolean tp_dense_column_sums(tp_context *context, const tp_dense *matrix, gboolean squared,
                              double *sums, GError **error);

/* Multiplies each column by its scale. */
void tp_dense_scale_columns(tp_dense *matrix, const double *scales);

#endif
