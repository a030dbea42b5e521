/* The clustering that agrees best with all the votes. */
#ifndef TP_TOPICS_VOTES_CONSENSUS_H
#define TP_TOPICS_VOTES_CONSENSUS_H

#include "topics/votes/votes.h"

/* A column for every cluster of every vote, holding 1/√size for its members. Sizes are padded, or a
 * chance handful of rows would count as much as any cluster. The caller owns the matrix. */
tp_sparse *tp_membership_new(const tp_votes *votes, size_t clusters, GError **error);

/* Labels the votes' rows; one that no component fits gets TP_NONE. */
gboolean tp_votes_tally(tp_context *context, const tp_votes *votes, size_t clusters, uint64_t seed,
                        uint32_t *labels, GError **error);

/* Tallies a few small, separate panels of the votes, and gives each panel's consensus as a vote.
 * One quick vote is too rough to judge a topic by. The caller owns the result. */
tp_votes *tp_panels_new(tp_context *context, const tp_votes *votes, size_t clusters, uint64_t seed,
                        GError **error);

/* For each cluster, from 0 to 1: its overlap with what each vote would make of it, on average. */
gboolean tp_votes_steadiness(const tp_votes *votes, const uint32_t *labels, size_t clusters,
                             float *steadiness, GError **error);

#endif
