/* Many clusterings vote, and the one that agrees best with them all is kept. */
#ifndef TP_TOPICS_FIT_CONSENSUS_H
#define TP_TOPICS_FIT_CONSENSUS_H

#include "nmf/nmf.h"
#include "topics/fit/refine.h"

typedef struct {
    const tp_sparse *x;
    tp_evidence evidence; /* with the same rows */
    tp_nmf_method method;
    int effort;
    uint64_t seed;
} tp_ensemble_input;

/* After the votes comes a spare clustering, which was not refined and so has lost no cluster. */
typedef struct {
    size_t rows, count;
    uint32_t *labels;   /* `rows` for each vote */
    uint32_t *clusters; /* how many each vote has */
} tp_votes;

/* Votes on a clustering into `clusters`. */
tp_votes *tp_votes_new(tp_context *context, const tp_ensemble_input *voters, size_t clusters,
                       GError **error);

void tp_votes_free(tp_votes *votes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_votes, tp_votes_free)

gboolean tp_votes_tally(tp_context *context, const tp_votes *votes, size_t clusters, uint64_t seed,
                        uint32_t *labels, GError **error);

/* For each cluster, from 0 to 1: its overlap with what each vote would make of it, on average. */
gboolean tp_votes_steadiness(const tp_votes *votes, const uint32_t *labels, size_t clusters,
                             float *steadiness, GError **error);

#endif
