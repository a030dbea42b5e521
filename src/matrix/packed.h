/* Factors at 16 bits a value, good to about three digits. A sparse product waits on the rows that
 * it fetches from its factor, so it runs much faster on these. */
#ifndef TP_MATRIX_PACKED_H
#define TP_MATRIX_PACKED_H

#include "matrix/matrix.h"

static inline gboolean tp_is_packed(const tp_dense *factor)
{
    return factor->stride < tp_stride(factor->columns);
}

/* The packed factor, which is valid only in products with x; or the factor itself, if packing
 * would not save time. *room holds the copy: it starts NULL, is reused for factors of one shape,
 * and the caller frees it. */
const tp_dense *tp_pack(tp_context *context, const tp_matrix *x, const tp_dense *factor,
                        tp_dense **room, GError **error);

#endif
