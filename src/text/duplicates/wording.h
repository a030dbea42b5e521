/* Compares titles, and journals' names, as a tp_citation holds them. */
#ifndef TP_TEXT_DUPLICATES_WORDING_H
#define TP_TEXT_DUPLICATES_WORDING_H

#include "text/duplicates/citation.h"

typedef enum {
    TP_UNLIKE,
    TP_NUMBERED_APART, /* alike but for a number, as parts I and II are */
    TP_REWORDED,
    TP_SHORTENED, /* one lacks a subtitle, a translation or a leading label */
    TP_RESPELLED, /* a slip, or British for American */
    TP_IDENTICAL, /* but for spaces */
} tp_likeness;

tp_likeness tp_compare_titles(const char *a, const char *b);

/* Either may be abbreviated, as "J Clin Oncol" or "JCO". */
gboolean tp_is_same_journal(const char *a, const char *b);

/* Copies the words without their spaces, and returns the length. */
size_t tp_join_words(const char *words, char out[TP_CITED_CHARACTERS]);

#endif
