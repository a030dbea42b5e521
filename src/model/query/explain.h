/* Why a document is where it is, and what lies near it. */
#ifndef TP_MODEL_QUERY_EXPLAIN_H
#define TP_MODEL_QUERY_EXPLAIN_H

#include "model/query/hits.h"

enum {
    TP_REASON_WORDS = 8,
};

typedef struct {
    const tp_topic *topic;
    float share;
    /* The terms that add most to the document's product with the topic, and their parts of it. */
    size_t word_count;
    uint32_t terms[TP_REASON_WORDS];
    float parts[TP_REASON_WORDS];
} tp_contribution;

/* A tp_contribution for its own topic, and then for each other with a hundredth of it or more. The
 * caller owns the list. */
GArray *tp_explain_document(const tp_model *model, uint32_t document, GError **error);

/* Ranks the other documents that share a term with the `count` known ones, by the cosine between a
 * document's row of V and the mean direction of theirs. */
gboolean tp_list_neighbours(tp_context *context, const tp_model *model, const uint32_t *known,
                            size_t count, tp_buffer *hits, GError **error);

#endif
