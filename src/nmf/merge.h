/* Lowers the rank of a factorisation by merging components. */
#ifndef TP_NMF_MERGE_H
#define TP_NMF_MERGE_H

#include "nmf/nmf.h"

/* Greedily merges the pair that raises the loss least, until `rank` components are left. Works on
 * the Gram matrices, so it costs O((m + n)k² + k³) from rank k. The caller owns the result. */
tp_factors *tp_merge_components(tp_context *context, const tp_factors *factors, tp_loss loss,
                                size_t rank, GError **error);

#endif
