/* The table of distinct spellings while a corpus is read. Once it is large, a new spelling is
 * added only after several batches have had it, and the fuller the table, the more. So rare words
 * cannot fill the memory, and a word that becomes common late is still added. */
#ifndef TP_TEXT_CORPUS_ADMISSION_H
#define TP_TEXT_CORPUS_ADMISSION_H

#include "text/corpus/corpus.h"

/* Start one with {0}. */
typedef struct {
    tp_names spellings;
    tp_buffer counts; /* uint64_t */
    guchar *sieve; /* by hash: how often spellings that are not yet in the table have been seen */
} tp_admission;

/* Adds a batch's spellings, and renumbers its tokens by the table. Overwrites `counts`.
 */
gboolean tp_admit_batch(tp_admission *self, const tp_names *spellings, uint32_t *counts,
                        tp_buffer *tokens, GError **error);

/* Merges all MPI ranks' tables, and moves the result to the corpus, which is wholly read. */
gboolean tp_admission_close(tp_context *context, tp_admission *self, tp_corpus *corpus,
                            GError **error);

void tp_admission_clear(tp_admission *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_admission, tp_admission_clear)

#endif
