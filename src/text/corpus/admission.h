/* The table of spellings while a corpus is read. Once it is large, a new spelling must keep coming
 * back to get a place, and the more often the fuller it is. So rare words cannot fill the memory,
 * and a word that catches on late still gets in. */
#ifndef TP_TEXT_CORPUS_ADMISSION_H
#define TP_TEXT_CORPUS_ADMISSION_H

#include "text/corpus/corpus.h"

/* Start one with {0}. */
typedef struct {
    tp_names spellings;
    tp_buffer counts; /* uint64_t */
    guchar *sieve;    /* by hash: how often spellings without a place have come */
} tp_admission;

/* Takes in a batch's spellings, using up their `counts`, and gives its tokens the table's numbers.
 */
gboolean tp_admit_batch(tp_admission *self, const tp_names *spellings, uint32_t *counts,
                        tp_buffer *tokens, GError **error);

/* Gives the corpus, whose ledger is closed, the spellings of all ranks. */
gboolean tp_admission_close(tp_context *context, tp_admission *self, tp_corpus *corpus,
                            GError **error);

void tp_admission_clear(tp_admission *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_admission, tp_admission_clear)

#endif
