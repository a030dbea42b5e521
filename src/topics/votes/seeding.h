/* A start for NMF that needs no SVD. */
#ifndef TP_TOPICS_VOTES_SEEDING_H
#define TP_TOPICS_VOTES_SEEDING_H

#include "nmf/nmf.h"

/* Grows each component from one of the first rows of a sparse `x`, which should be in a random
 * order, and at least `rank` in number. The caller owns the factors. */
tp_factors *tp_seed_factors(tp_context *context, const tp_matrix *x, size_t rank, GError **error);

#endif
