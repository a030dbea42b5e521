/* The table of distinct spellings while a corpus is read. Once it is large, a new spelling is
 * added only after several batches have had it, and the fuller the table, the more. So rare words
 * cannot fill the memory, and a word that becomes common late is still added. */
#ifndef TP_TEXT_CORPUS_SPELLING_TABLE_H
#define TP_TEXT_CORPUS_SPELLING_TABLE_H

#include "text/corpus/corpus.h"

/* Start one with {0}. */
typedef struct {
    tp_names spellings;
    tp_buffer counts; /* uint64_t */
    guchar *sieve; /* by hash: how often spellings that are not yet in the table have been seen */
    gboolean has_unused; /* spellings, since tokens were withdrawn */
} tp_spelling_table;

/* Adds a batch's spellings, and renumbers its tokens by the table. Overwrites `counts`.
 */
gboolean tp_spelling_table_add_batch(tp_spelling_table *self, const tp_names *spellings,
                                     uint32_t *counts, tp_buffer *tokens, GError **error);

/* Takes back tokens that were added. Closing drops the spellings that are left without any. */
void tp_spelling_table_withdraw(tp_spelling_table *self, const tp_token *tokens, size_t count);

/* Merges all processes' tables, and moves the result to the corpus, which is wholly read. */
gboolean tp_spelling_table_close(tp_context *context, tp_spelling_table *self, tp_corpus *corpus,
                                 GError **error);

void tp_spelling_table_clear(tp_spelling_table *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_spelling_table, tp_spelling_table_clear)

#endif
