/* Most terms are rare words and phrases that make up little of X. They say little about how its
 * rows group, yet the votes would spend most of their time and memory on them. */
#ifndef TP_TOPICS_VOTES_PRUNING_H
#define TP_TOPICS_VOTES_PRUNING_H

#include "matrix/sparse.h"

/* Copies X and Y without those terms, unless too few would be left for so many clusters. The
 * caller owns the copies, even after a failure. */
gboolean tp_prune_terms(const tp_sparse *x, const tp_sparse *y, size_t clusters,
                        tp_sparse **pruned_x, tp_sparse **pruned_y, GError **error);

#endif
