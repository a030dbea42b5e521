/* Reads a corpus's stored records again, as if from the files that they came from. */
#ifndef TP_TEXT_CORPUS_STORED_H
#define TP_TEXT_CORPUS_STORED_H

#include "read/read.h"
#include "text/corpus/corpus.h"

/* Each block is a batch, with its source's name and its deleted citations. */
gboolean tp_read_stored(tp_context *context, const tp_corpus *corpus, const tp_batch_sink *sink,
                        GError **error);

#endif
