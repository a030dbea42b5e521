/* A sparse matrix in compressed rows. */
#ifndef TP_MATRIX_SPARSE_H
#define TP_MATRIX_SPARSE_H

#include <stdint.h>

#include "base/context.h"

typedef struct {
    size_t rows, columns;
    size_t *starts;    /* row i's cells are starts[i] to starts[i + 1] - 1 */
    uint32_t *indices; /* each cell's column; distinct in a row, in any order */
    float *values;
} tp_sparse;

/* Room for `cells` cells. Only starts[0] is set. */
tp_sparse *tp_sparse_new(size_t rows, size_t columns, size_t cells, GError **error);
void tp_sparse_free(tp_sparse *matrix);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_sparse, tp_sparse_free)

/* Copies the listed rows, in that order. The caller owns the result. */
tp_sparse *tp_sparse_gather(const tp_sparse *matrix, const uint32_t *rows, size_t count,
                            GError **error);

/* The caller owns the result, whose rows have their cells in order. */
tp_sparse *tp_sparse_transpose(tp_context *context, const tp_sparse *matrix, GError **error);

#endif
