/* From a corpus's tokens to terms and their counts. Both calls free the tokens. */
#ifndef TP_TEXT_TERMS_VOCABULARY_H
#define TP_TEXT_TERMS_VOCABULARY_H

#include "text/lists/steering.h"
#include "text/terms/counts.h"

/* Chooses the terms, and counts them. The caller owns both results, even after a failure. */
gboolean tp_learn_terms(tp_context *context, tp_corpus *corpus, const tp_text_options *options,
                        const tp_steering *steering, tp_lexicon **lexicon, tp_counts **counts,
                        GError **error);

/* Counts the terms of a lexicon that was learned from other text. */
tp_counts *tp_apply_terms(tp_context *context, tp_corpus *corpus, const tp_lexicon *lexicon,
                          GError **error);

#endif
