/* Finds one term that is written in two ways: "healthcare" and "health-care", "TNFα" and "TNF-α",
 * "β-amyloid" and "amyloid-β", "State Department" and "Department of State". */
#ifndef TP_TEXT_PHRASES_VARIANTS_H
#define TP_TEXT_PHRASES_VARIANTS_H

#include "text/phrases/phrases.h"

/* A run of the sample, or else one word of the word index. */
typedef struct {
    tp_token_range span; /* of length 0 for a word */
    uint32_t word, count;
} tp_wording;

typedef struct {
    tp_wording usual, rare;
} tp_variant;

/* Lists, for tp_find_variants, the words tied by a hyphen or to a number that may have a variant.
 */
gboolean tp_find_tied_pairs(const tp_token_sample *sample, const tp_usage *usage, tp_buffer *pairs,
                            GError **error);

/* Appends a tp_variant for each such term. `phrases` holds the sample's tp_phrase. */
gboolean tp_find_variants(const tp_token_sample *sample, const tp_usage *usage,
                          const tp_buffer *phrases, const tp_buffer *pairs, tp_buffer *variants,
                          GError **error);

#endif
