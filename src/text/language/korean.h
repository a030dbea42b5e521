/* Finds the noun in a Korean word, without a dictionary: a noun is what the corpus shows with
 * particles. stopwords/korean-particles.txt lists what may follow one. */
#ifndef TP_TEXT_LANGUAGE_KOREAN_H
#define TP_TEXT_LANGUAGE_KOREAN_H

#include "text/corpus/corpus.h"

/* Whether the text starts with a composed syllable. */
static inline gboolean tp_is_hangul(const char *text)
{
    guchar lead = (guchar)text[0];
    return lead == 0xEB || lead == 0xEC || (lead == 0xEA && (guchar)text[1] >= 0xB0) ||
           (lead == 0xED &&
            ((guchar)text[1] < 0x9E || ((guchar)text[1] == 0x9E && (guchar)text[2] <= 0xA3)));
}

/* Adds the corpus's nouns to `facts`, as they are. Its other facts must not start with Hangul. */
gboolean tp_learn_korean(const tp_corpus *corpus, tp_names *facts, GError **error);

/* The bytes of the noun that a composed word starts with, or 0 if it has none. */
size_t tp_korean_noun(const tp_names *facts, const char *word, size_t length);

#endif
