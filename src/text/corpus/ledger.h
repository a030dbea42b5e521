/* The list of a corpus's documents and blocks while it is read. Ranks pool theirs at the end. */
#ifndef TP_TEXT_CORPUS_LEDGER_H
#define TP_TEXT_CORPUS_LEDGER_H

#include "text/duplicates/deletions.h"

/* Start one with {corpus, is_shared}. */
typedef struct {
    tp_corpus *corpus;
    gboolean is_shared; /* other ranks read other batches */
    tp_buffer documents, blocks;
    tp_pubmed_ids ids;
    tp_buffer pending; /* a shared ledger's batches, packed */
} tp_ledger;

/* `block` holds the batch's blobs, and the buffers a tp_document and a tp_pubmed_id a record. */
gboolean tp_ledger_add(tp_ledger *self, const tp_batch *batch, tp_block block,
                       const tp_buffer *documents, const tp_buffer *ids, GError **error);

/* Gives the corpus the documents and blocks of all ranks, in input order. */
gboolean tp_ledger_close(tp_ledger *self, GError **error);

void tp_ledger_clear(tp_ledger *self);

#endif
