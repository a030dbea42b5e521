/* Finds collocations: runs of words that occur together far more often than by chance. */
#ifndef TP_TEXT_PHRASES_PHRASES_H
#define TP_TEXT_PHRASES_PHRASES_H

#include "text/phrases/usage.h"

typedef struct {
    tp_token_range span; /* where it has its usual spelling */
    uint32_t count;
    gboolean is_unfinished; /* it ends in a verb that awaits its object: "patients undergoing" */
    gboolean is_byline;
} tp_phrase;

static inline gboolean tp_can_end_phrase(tp_word_kind kind)
{
    return kind == TP_WORD_CONTENT || kind == TP_WORD_LETTER;
}

/* Appends a tp_phrase for each. */
gboolean tp_find_phrases(const tp_token_sample *sample, const tp_usage *usage, tp_buffer *phrases,
                         GError **error);

#endif
