#include "base/memory.h"
#include "base/tuning.h"
#include "matrix/kernels.h"
#include "nmf/nmf.h"

gboolean tp_nnls(const tp_dense *gram, const float *products, size_t count, float *w,
                 GError **error)
{
    const size_t stride = gram->stride;
    g_autofree float *scratch = tp_new(float, 2 * stride * TP_BLOCK, error);
    if (!scratch)
        return FALSE;
    memset(w, 0, count * stride * sizeof *w);
    tp_dense rows = {count, gram->columns, stride, w};
    tp_kernels()->descend(gram, products, &rows, (tp_descent){TP_NNLS_SWEEPS, tp_nnls_tolerance, 1},
                          scratch);
    return TRUE;
}
