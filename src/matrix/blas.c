#include "matrix/blas.h"

#include <cblas.h>
#include <lapacke.h>

void tp_blas_multiply(const tp_dense *left, gboolean transpose_left, const tp_dense *right,
                      gboolean transpose_right, tp_dense *out)
{
    cblas_sgemm(CblasRowMajor, transpose_left ? CblasTrans : CblasNoTrans,
                transpose_right ? CblasTrans : CblasNoTrans, (int)out->rows, (int)out->columns,
                (int)(transpose_left ? left->rows : left->columns), 1, left->values,
                (int)left->stride, right->values, (int)right->stride, 0, out->values,
                (int)out->stride);
}

gboolean tp_blas_eigenvectors(size_t size, double *matrix, double *eigenvalues, GError **error)
{
    int status =
        LAPACKE_dsyevd(LAPACK_COL_MAJOR, 'V', 'U', (int)size, matrix, (int)size, eigenvalues);
    if (status == LAPACK_WORK_MEMORY_ERROR)
        return tp_fail_memory(error);
    return status == 0 ||
           tp_fail(error, TP_ERROR_INPUT, "the matrix's values are too large to factorise");
}
