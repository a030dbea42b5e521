/* How well keywords go together, which is their normalised pointwise mutual information (NPMI), and
 * how well they pick out their topic. */
#ifndef TP_TOPICS_DESCRIBE_COHERENCE_H
#define TP_TOPICS_DESCRIBE_COHERENCE_H

#include "base/context.h"
#include "matrix/sparse.h"
#include "topics/describe/topics.h"

enum {
    TP_KEYWORD_CANDIDATES = 30,
};

/* Among each topic's first candidates, brings forward those that share rows with the keywords
 * before them, and sets the coherence and clarity of the first ten. `labels` are the places of the
 * rows' topics. */
gboolean tp_order_by_coherence(tp_context *context, const tp_sparse *counts, const uint32_t *labels,
                               tp_topics *topics, GError **error);

/* Over the topics that have one; NaN if none has. */
double tp_mean_coherence(const tp_topics *topics);

/* The share of distinct terms among the keywords that coherence judges. */
double tp_keyword_diversity(const tp_topics *topics);

#endif
