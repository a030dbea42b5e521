/* Some of a corpus's records, gathered in one pass so that they can be had in any order without
 * reading a block for each. Many spill to disk. Threads may share a set once it is filled. */
#ifndef TP_TEXT_CORPUS_RECORD_SET_H
#define TP_TEXT_CORPUS_RECORD_SET_H

#include "text/corpus/corpus.h"

/* Start one with {0}. */
typedef struct {
    tp_store *store;
    uint32_t *places; /* by document: 1 + the place of its blob, or 0 */
    tp_blob *blobs;
} tp_record_set;

/* `documents` holds a uint32_t for each, in any order, and perhaps twice. */
gboolean tp_record_set_fill(tp_context *context, tp_record_set *set, const tp_corpus *corpus,
                            tp_buffer *documents, GError **error);

/* Lends the record of one of those documents until `scratch` is next used. */
gboolean tp_record_set_get(const tp_record_set *set, uint32_t document, tp_buffer *scratch,
                           tp_record *record, GError **error);

void tp_record_set_clear(tp_record_set *set);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_record_set, tp_record_set_clear)

#endif
