/* The key that an English word shares with its inflected forms and its other national spelling,
 * with or without accents.
 *
 * Snowball also cuts derivational suffixes, which makes one word of "organ" and "organization".
 * So its stem is the key only where it has cut no more than an inflection. */
#ifndef TP_TEXT_LANGUAGE_ENGLISH_H
#define TP_TEXT_LANGUAGE_ENGLISH_H

#include "text/language/stemmer.h"

/* Appends the key of a folded word. `snowball` is libstemmer's for English. */
void tp_english_key(struct sb_stemmer *snowball, const char *word, tp_buffer *key);

#endif
