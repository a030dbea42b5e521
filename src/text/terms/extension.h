/* New terms for a lexicon that was learned before some of the documents arrived. */
#ifndef TP_TEXT_TERMS_EXTENSION_H
#define TP_TEXT_TERMS_EXTENSION_H

#include "text/lists/steering.h"
#include "text/terms/counts.h"

/* Adds the terms that the documents of that `arrival` bring, after the lexicon's own, which keep
 * their numbers, weights and synonyms. Counts all terms, and frees the tokens. */
tp_counts *tp_extend_terms(tp_context *context, tp_corpus *corpus, const tp_text_options *options,
                           const tp_steering *steering, uint32_t arrival, tp_lexicon *lexicon,
                           GError **error);

#endif
