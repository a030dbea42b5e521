/* How each word is used in the sample, which tells subjects from units, bylines and word parts. */
#ifndef TP_TEXT_PHRASES_USAGE_H
#define TP_TEXT_PHRASES_USAGE_H

#include "text/phrases/token_sample.h"

typedef struct {
    uint32_t count, documents;
    uint32_t hyphenated; /* occurrences with a hyphen on either side */
    uint32_t after_hyphen;
    uint32_t after_number; /* those after a number, and not the same one as last time */
    uint32_t in_margin;    /* those among the first or last words of a long text */
    uint32_t before_kana;  /* those before a Japanese ending that is no particle */
    uint32_t last_document, last_number;
} tp_word_usage;

typedef struct {
    uint32_t place, document;
} tp_place;

/* Start one with {0}. */
typedef struct {
    tp_word_usage *words;
    tp_buffer marked; /* tp_place: the tokens after a hyphen or a number, or in brackets */
} tp_usage;

gboolean tp_count_usage(const tp_token_sample *sample, tp_usage *usage, GError **error);
void tp_count_kana_endings(const tp_token_sample *sample, tp_usage *usage);
void tp_usage_clear(tp_usage *usage);

/* It mostly follows a number, and not always the same: "hrs", but not the "HT" of 5-HT. */
gboolean tp_is_unit(const tp_word_usage *usage);

/* It mostly comes with a hyphen, like the "double" of "double-blind". */
gboolean tp_is_mostly_hyphenated(const tp_word_usage *usage);

/* It mostly ends a hyphenated word, like the "old" of "year-old". */
gboolean tp_is_suffix(const tp_word_usage *usage);

/* The first and the last words of a long text, where bylines stand. */
typedef struct {
    size_t head, foot, length;
} tp_margins;

tp_margins tp_margins_of(const tp_token_sample *sample, size_t document);

static inline gboolean tp_is_in_margin(const tp_margins *margins, size_t place)
{
    return (place - margins->head < margins->length) | (place - margins->foot < margins->length);
}

/* Whether a word or phrase with these counts is at the head or foot of many texts, and hardly
 * anywhere else, like a news agency's name. */
gboolean tp_is_byline(uint32_t documents, uint32_t count, uint32_t in_margin);

#endif
