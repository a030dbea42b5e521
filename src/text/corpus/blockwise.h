/* Long tables and lists, made block by block in parallel, and written in order. */
#ifndef TP_TEXT_CORPUS_BLOCKWISE_H
#define TP_TEXT_CORPUS_BLOCKWISE_H

#include "base/buffer.h"
#include "base/context.h"
#include "text/corpus/corpus.h"

/* Writes what belongs to one of the corpus's blocks. Many run at once, each with its own `out`. */
typedef gboolean (*tp_block_writer)(const void *data, size_t block, tp_buffer *out, GError **error);

gboolean tp_write_blocks(tp_context *context, const tp_corpus *corpus, tp_block_writer write,
                         const void *data, tp_buffer *out, GError **error);

#endif
