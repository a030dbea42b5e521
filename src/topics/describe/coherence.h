/* How well keywords go together: their normalised pointwise mutual information (NPMI). */
#ifndef TP_TOPICS_DESCRIBE_COHERENCE_H
#define TP_TOPICS_DESCRIBE_COHERENCE_H

#include "base/context.h"
#include "matrix/sparse.h"
#include "topics/describe/topics.h"

enum {
    TP_KEYWORD_CANDIDATES = 30,
};

/* Among each topic's first candidates, brings forward those that share rows with the keywords
 * before them, and sets the coherence of the first ten. */
gboolean tp_order_by_coherence(tp_context *context, const tp_sparse *counts, tp_topics *topics,
                               GError **error);

/* Over the topics that have one; NaN if none has. */
double tp_mean_coherence(const tp_topics *topics);

/* The share of distinct terms among the keywords that coherence judges. */
double tp_keyword_diversity(const tp_topics *topics);

#endif
