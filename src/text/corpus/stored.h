/* Reads a corpus's stored records again, as if from the files that they came from. */
#ifndef TP_TEXT_CORPUS_STORED_H
#define TP_TEXT_CORPUS_STORED_H

#include "read/read.h"
#include "text/corpus/corpus.h"

/* Each block is a batch, with its source's name and its deleted citations. */
gboolean tp_read_stored(tp_context *context, const tp_corpus *corpus, const tp_batch_sink *sink,
                        GError **error);

/* The same for `count` batches that `make` fills, several at once. */
typedef gboolean (*tp_batch_maker)(const void *data, size_t index, tp_batch *batch, GError **error);
gboolean tp_read_batches(tp_context *context, size_t count, tp_batch_maker make, const void *data,
                         const tp_batch_sink *sink, GError **error);

#endif
