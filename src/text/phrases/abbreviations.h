/* Finds abbreviations that the text defines, as in "mild cognitive impairment (MCI)". */
#ifndef TP_TEXT_PHRASES_ABBREVIATIONS_H
#define TP_TEXT_PHRASES_ABBREVIATIONS_H

#include "text/phrases/phrases.h"

typedef struct {
    tp_token_range short_form, long_form; /* in their usual spellings */
    gboolean is_usual;                    /* many who use the long form define it so */
} tp_abbreviation;

/* Appends a tp_abbreviation for each one that has a single main meaning in this corpus. */
gboolean tp_find_abbreviations(const tp_token_sample *sample, const tp_usage *usage,
                               tp_buffer *abbreviations, GError **error);

#endif
