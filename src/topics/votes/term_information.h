/* How much each term says about the cluster that a row is in. */
#ifndef TP_TOPICS_VOTES_TERM_INFORMATION_H
#define TP_TOPICS_VOTES_TERM_INFORMATION_H

#include "topics/votes/votes.h"

/* Reweighs Y in place toward the terms that tell the voted clusters apart. Each row keeps its sum.
 * The voters are Y's first rows. `weights`, unless NULL, gets each term's factor. */
gboolean tp_weigh_by_information(tp_context *context, const tp_votes *votes, tp_sparse *y,
                                 float *weights, GError **error);

#endif
