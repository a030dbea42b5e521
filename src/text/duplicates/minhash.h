/* Finds documents whose sets of words nearly agree, by MinHash. */
#ifndef TP_TEXT_DUPLICATES_MINHASH_H
#define TP_TEXT_DUPLICATES_MINHASH_H

#include "text/phrases/notices.h"

/* Sets `original` in all but one document of each group, judging by what lies outside the
 * notices. While those are unknown, pass NULL and `put_off`, which is set if most of the
 * documents form one group: they may only share a notice, and are not marked. */
gboolean tp_mark_duplicates(tp_context *context, tp_corpus *corpus, const tp_word_index *word_index,
                            const tp_notice_filter *notices, gboolean *put_off, GError **error);

#endif
