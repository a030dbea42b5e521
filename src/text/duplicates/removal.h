/* Takes the copies out of a corpus that has just been read, as if only the merged records had been
 * in the input. Only the blocks that hold a copy or a kept record are written anew. */
#ifndef TP_TEXT_DUPLICATES_REMOVAL_H
#define TP_TEXT_DUPLICATES_REMOVAL_H

#include "text/duplicates/evidence.h"
#include "text/language/tokenizer.h"

/* What the corpus's reader must do. */
typedef struct {
    /* Takes back what was counted of a record. */
    void (*withdraw)(void *data, const tp_record *record, const tp_token *tokens, size_t count);
    /* Reads a block's merged records, which are packed, and gives each a tp_document and tokens. */
    gboolean (*reread)(void *data, const tp_block *block, const tp_buffer *records,
                       tp_buffer *documents, tp_token_list *list, GError **error);
    void *data;
} tp_rereader;

/* Gives the corpus its pairs. `least_certain` is as for tp_find_copies. */
gboolean tp_remove_copies(tp_context *context, tp_corpus *corpus, tp_verdict least_certain,
                          const tp_rereader *reader, GError **error);

#endif
