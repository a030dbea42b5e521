/* A matrix X, sparse or dense, made ready for products with dense factors from either side. */
#ifndef TP_MATRIX_MATRIX_H
#define TP_MATRIX_MATRIX_H

#include "matrix/dense.h"
#include "matrix/sparse.h"

/* X as it stands, or Xᵀ. A "line" is a row of either. */
typedef enum {
    TP_ROWS,
    TP_COLUMNS,
} tp_side;

static inline tp_side tp_other_side(tp_side side)
{
    return side == TP_ROWS ? TP_COLUMNS : TP_ROWS;
}

/* Read-only, so threads may share one. */
typedef struct {
    size_t rows, columns, cells;
    const tp_sparse *sparse[2]; /* by side; NULL if dense */
    const tp_dense *dense[2];   /* by side; NULL if sparse */
    double sum, squares;        /* over the cells */
} tp_matrix;

/* Each borrows its source, which must outlive the result unchanged, and adds a transposed copy. */
tp_matrix *tp_matrix_from_sparse(tp_context *context, const tp_sparse *source, GError **error);
tp_matrix *tp_matrix_from_dense(tp_context *context, const tp_dense *source, GError **error);
void tp_matrix_free(tp_matrix *matrix);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_matrix, tp_matrix_free)

/* Sets the sum and squares again, after the values were changed on both sides. */
gboolean tp_matrix_measure(tp_context *context, tp_matrix *x, GError **error);

static inline size_t tp_matrix_lines(const tp_matrix *x, tp_side side)
{
    return side == TP_ROWS ? x->rows : x->columns;
}

/* The stored cells of one line. */
typedef struct {
    size_t count;
    const uint32_t *indices; /* NULL if the matrix is dense */
    const float *values;
} tp_line;

static inline tp_line tp_matrix_line(const tp_matrix *x, tp_side side, size_t line)
{
    const tp_sparse *sparse = x->sparse[side];
    if (!sparse)
        return (tp_line){x->dense[side]->columns, NULL, tp_dense_row(x->dense[side], line)};
    const size_t first = sparse->starts[line];
    return (tp_line){sparse->starts[line + 1] - first, sparse->indices + first,
                     sparse->values + first};
}

static inline size_t tp_line_index(const tp_line *line, size_t cell)
{
    return line->indices ? line->indices[cell] : cell;
}

/* How many lines are worth a task. It depends on the data alone. */
size_t tp_matrix_grain(const tp_matrix *x, tp_side side);

/* out = X·factor for TP_ROWS, or Xᵀ·factor for TP_COLUMNS. */
gboolean tp_matrix_times(tp_context *context, const tp_matrix *x, tp_side side,
                         const tp_dense *factor, tp_dense *out, GError **error);

/* Lines [begin, end) of that product, on this thread, into rows of the factor's stride. */
void tp_matrix_lines_times(const tp_matrix *x, tp_side side, size_t begin, size_t end,
                           const tp_dense *factor, float *out);

/* Rows [begin, end) of x times the factor, factor->stride apart in `out`, which needs no alignment.
 */
void tp_sparse_times(const tp_sparse *x, size_t begin, size_t end, const tp_dense *factor,
                     float *out);

#endif
