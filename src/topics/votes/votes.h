/* Many quick clusterings of the same rows, each from its own part of them and its own start. */
#ifndef TP_TOPICS_VOTES_VOTES_H
#define TP_TOPICS_VOTES_VOTES_H

#include "nmf/nmf.h"
#include "topics/fit/refine.h"

typedef struct {
    size_t rows, count;
    uint32_t *labels;   /* `rows` for each vote */
    uint32_t *clusters; /* how many each vote has, counting the empty ones */
} tp_votes;

typedef struct {
    const tp_sparse *x, *y; /* the same rows in both forms */
    const uint64_t *hashes; /* of each row's content */
    tp_nmf_method solver;   /* its max_iter must be set */
    double prior_strength;
    uint64_t seed;
    size_t rounds;
    size_t pilots; /* the first rounds, whose votes weigh the terms of Y for the others */
    size_t least_rank, most_rank; /* the rounds' ranks are spread between these */
    size_t merged;                /* if not 0, each round also votes with this many clusters */
} tp_voting;

/* The caller owns the votes. A round's merged vote follows its first. */
tp_votes *tp_votes_new(tp_context *context, const tp_voting *voting, GError **error);

/* All zero. */
tp_votes *tp_votes_blank(size_t rows, size_t count, GError **error);

void tp_votes_free(tp_votes *votes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_votes, tp_votes_free)

static inline uint32_t *tp_vote_labels(const tp_votes *votes, size_t vote)
{
    return votes->labels + vote * votes->rows;
}

/* Some of the votes, sharing their memory. */
static inline tp_votes tp_some_votes(const tp_votes *votes, size_t first, size_t count)
{
    return (tp_votes){votes->rows, count, tp_vote_labels(votes, first), votes->clusters + first};
}

#endif
