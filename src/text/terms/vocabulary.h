/* From a corpus's tokens to terms and their counts. */
#ifndef TP_TEXT_TERMS_VOCABULARY_H
#define TP_TEXT_TERMS_VOCABULARY_H

#include "text/lists/steering.h"
#include "text/terms/counts.h"

/* The fewest of so many rows that a term must be found in. */
size_t tp_least_frequency(const tp_text_options *options, size_t rows);

/* Marks near duplicates, and fills a lexicon that has its spelling rules with candidate terms. The
 * caller owns the result. */
tp_word_index *tp_find_candidates(tp_context *context, tp_corpus *corpus,
                                  const tp_text_options *options, const tp_steering *steering,
                                  tp_lexicon *lexicon, GError **error);

/* Chooses the terms, counts them, and frees the tokens. The caller owns both results, even after a
 * failure. */
gboolean tp_learn_terms(tp_context *context, tp_corpus *corpus, const tp_text_options *options,
                        const tp_steering *steering, tp_lexicon **lexicon, tp_counts **counts,
                        GError **error);

/* Counts the terms of a lexicon that was learned from other text, and frees the tokens. */
tp_counts *tp_apply_terms(tp_context *context, tp_corpus *corpus, const tp_lexicon *lexicon,
                          GError **error);

#endif
