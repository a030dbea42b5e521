/* Truncated singular value decomposition by randomised subspace iteration (Halko, Martinsson and
 * Tropp, 2011). It approximates the matrix of a given rank that minimises ‖X − UΣVᵀ‖². For an m ×
 * n matrix with z cells, q power iterations and a subspace of l columns, it costs O((q + 1)(zl +
 * (m + n)l²)). */
#ifndef TP_MATRIX_SVD_H
#define TP_MATRIX_SVD_H

#include "matrix/matrix.h"

/* X ≈ U·diag(values)·Vᵀ, largest first. Past the rank of X, values and vectors are 0. */
typedef struct {
    size_t rank;
    double *values;
    tp_dense *vectors[2]; /* by side: U is rows × rank, V is columns × rank */
} tp_svd;

/* Any rank from 1 is allowed. The subspace has TP_SVD_OVERSAMPLING more columns than that. */
tp_svd *tp_svd_new(tp_context *context, const tp_matrix *x, size_t rank, int power_iterations,
                   uint64_t seed, GError **error);
/* The same with another oversampling. With none, the last vectors are rough. */
tp_svd *tp_svd_new_with(tp_context *context, const tp_matrix *x, size_t rank, size_t oversampling,
                        int power_iterations, uint64_t seed, GError **error);
void tp_svd_free(tp_svd *svd);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_svd, tp_svd_free)

#endif
