/* A model's text in normal form, made block by block when it is first searched. */
#ifndef TP_MODEL_SEARCH_INDEX_H
#define TP_MODEL_SEARCH_INDEX_H

#include "base/span.h"
#include "model/model.h"

/* Where a document lies in its block's text. Its title and its own text each end a line. */
typedef struct {
    size_t title, text, end;
    size_t words;
    const char *record; /* packed, without its text */
} tp_indexed_document;

typedef struct {
    tp_buffer text, records;
    tp_buffer documents;  /* tp_indexed_document */
    tp_buffer row_starts; /* size_t: where each row's passage starts in the text */
} tp_indexed_block;

/* It keeps blocks for later searches, within a budget. Threads may share one. */
typedef struct tp_search_index tp_search_index;

tp_search_index *tp_search_index_new(void);
void tp_search_index_free(tp_search_index *index);

/* The caller releases the result. A model without text has its documents' terms in its place. */
tp_indexed_block *tp_index_block(const tp_model *model, size_t block, GError **error);
void tp_indexed_block_release(tp_indexed_block *block);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_indexed_block, tp_indexed_block_release)

#endif
