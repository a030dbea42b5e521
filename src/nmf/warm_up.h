/* A start for large sparse matrices, which have many poor local minima. It factorises the heavy
 * columns at a higher rank, from NNDSVD, merges components down to the wanted rank, and then
 * solves for the other columns. */
#ifndef TP_NMF_WARM_UP_H
#define TP_NMF_WARM_UP_H

#include "nmf/nmf.h"

/* Leaves *factors NULL if the matrix or the options do not suit it. The caller owns them. */
gboolean tp_warm_up(tp_context *context, const tp_matrix *x, const tp_nmf_options *options,
                    size_t rank, uint64_t seed, tp_factors **factors, GError **error);

#endif
