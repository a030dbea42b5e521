/* How each document is shared among the topics when documents are counted. One that is whole goes
 * to its topic; one that is split goes to its passages' topics, by their words. Either way its
 * shares add up to 1, so that a long speech counts no more than a short one. */
#ifndef TP_TOPICS_TRENDS_MIXES_H
#define TP_TOPICS_TRENDS_MIXES_H

#include "topics/describe/topics.h"
#include "topics/place/placement.h"

typedef struct {
    uint32_t place; /* among the topics */
    float share;
} tp_portion;

typedef struct {
    const tp_counts *counts; /* these three are borrowed */
    const tp_placement *rows;
    const tp_topics *named;
    size_t documents, topics;
    size_t placed;    /* the documents that are in a topic */
    uint32_t *starts; /* document i's portions are starts[i] to starts[i + 1] - 1 */
    tp_portion *portions;
    uint32_t *first_rows; /* likewise, its rows */
} tp_mixes;

gboolean tp_mix_documents(const tp_dataset *data, const tp_placement *rows, const tp_topics *topics,
                          tp_mixes *mixes, GError **error);

/* The mix of those of a document's rows that bear the label, or of all if `labels` is NULL. Returns
 * the number of portions. */
size_t tp_mix_rows(const tp_mixes *mixes, size_t document, const uint32_t *labels, uint32_t label,
                   tp_portion *portions);

void tp_mixes_clear(tp_mixes *mixes);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_mixes, tp_mixes_clear)

static inline gboolean tp_is_placed(const tp_mixes *mixes, size_t document)
{
    return mixes->starts[document + 1] > mixes->starts[document];
}

#endif
