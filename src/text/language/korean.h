/* Korean word structure: a noun and a chain of endings, which stopwords/korean-particles.txt lists.
 */
#ifndef TP_TEXT_LANGUAGE_KOREAN_H
#define TP_TEXT_LANGUAGE_KOREAN_H

#include "base/names.h"

enum {
    TP_SYLLABLE = 3,             /* bytes */
    TP_LONGEST_KOREAN_WORD = 31, /* syllables */
    TP_LONGEST_KOREAN_ENDING = 4,
};

/* What is known of an ending. */
enum {
    TP_ENDING_SURE = 1,    /* it is cut from any word */
    TP_ENDING_OPEN = 2,    /* likewise, with whatever follows it */
    TP_ENDING_LAST = 4,    /* nothing follows it */
    TP_ENDING_PROOF = 8,   /* only nouns take it */
    TP_ENDING_HINT = 16,   /* nouns take it, but other words end so too */
    TP_ENDING_SUFFIX = 32, /* a noun with it is no new noun */
    TP_ENDING_LISTED = 64,
};

/* Among the nouns, this says that they come from so much text that few are missing. */
#define TP_KOREAN_AMPLE "k"

typedef struct {
    size_t count; /* of syllables; 0 if the word holds anything else */
    /* Before each syllable: the traits of the first ending, if the rest is a chain of endings. */
    guchar cuts[TP_LONGEST_KOREAN_WORD + 1];
} tp_korean_word;

/* Whether the text starts with a composed syllable. */
static inline gboolean tp_is_hangul(const char *text)
{
    guchar lead = (guchar)text[0];
    return lead == 0xEB || lead == 0xEC || (lead == 0xEA && (guchar)text[1] >= 0xB0) ||
           (lead == 0xED &&
            ((guchar)text[1] < 0x9E || ((guchar)text[1] == 0x9E && (guchar)text[2] <= 0xA3)));
}

tp_korean_word tp_korean_analyse(const char *word, size_t length);

/* Whether the word has a syllable that no noun has, such as the past tense's. */
gboolean tp_korean_is_inflected(const char *word, size_t syllables);
gboolean tp_korean_may_end_verb(const char *syllable);
gboolean tp_korean_ends_in_vowel(const char *syllable);

/* The bytes of the noun that a composed word starts with, or 0 if it has none. */
size_t tp_korean_noun(const tp_names *nouns, const char *word, size_t length);

#endif
