/* Finds a lexicon's terms in one corpus's tokens. Threads may share one. */
#ifndef TP_TEXT_TERMS_MATCHER_H
#define TP_TEXT_TERMS_MATCHER_H

#include "text/terms/lexicon.h"
#include "text/terms/word_index.h"

typedef struct tp_matcher tp_matcher;

/* The lexicon and word index must outlive it. */
tp_matcher *tp_matcher_new(const tp_lexicon *lexicon, const tp_word_index *word_index,
                           size_t spelling_count, GError **error);
void tp_matcher_free(tp_matcher *matcher);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_matcher, tp_matcher_free)

/* How often each term has been met. Both arrays have room for every term and two more. */
typedef struct {
    float *counts;
    uint32_t *met; /* the terms whose count is not 0, in the order of their arrival */
    size_t met_count;
} tp_term_counter;

/* Adds the terms of the tokens to the tally. */
void tp_match_terms(const tp_matcher *matcher, const tp_token *tokens, size_t count,
                    tp_term_counter *tally);

#endif
