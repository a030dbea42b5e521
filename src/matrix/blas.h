/* OpenBLAS and LAPACK. A job keeps them on the calling thread, so their results repeat. */
#ifndef TP_MATRIX_BLAS_H
#define TP_MATRIX_BLAS_H

#include "matrix/dense.h"

/* out = left · right, with either operand transposed if asked. Padding is not written. */
void tp_blas_multiply(const tp_dense *left, gboolean transpose_left, const tp_dense *right,
                      gboolean transpose_right, tp_dense *out);

/* Replaces a symmetric size × size matrix with its eigenvectors, one after another, in the rising
 * order of their eigenvalues. */
gboolean tp_blas_eigenvectors(size_t size, double *matrix, double *eigenvalues, GError **error);

#endif
