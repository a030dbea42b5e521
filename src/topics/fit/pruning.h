/* Most terms are rare words and phrases that make up little of X. They say little about how its
 * rows group, yet the factorisations would spend most of their time and memory on them. */
#ifndef TP_TOPICS_FIT_PRUNING_H
#define TP_TOPICS_FIT_PRUNING_H

#include "topics/fit/consensus.h"

/* As tp_votes_new, without those terms. */
tp_votes *tp_pruned_votes_new(tp_context *context, const tp_ensemble_input *voters, size_t clusters,
                              GError **error);

#endif
