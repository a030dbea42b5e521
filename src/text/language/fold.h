/* The Unicode forms of a word. */
#ifndef TP_TEXT_LANGUAGE_FOLD_H
#define TP_TEXT_LANGUAGE_FOLD_H

#include "base/buffer.h"

/* Appends the form in which spellings are compared: case-folded and normalised, without hyphens or
 * dots, and with Greek letters in scientific names spelled out, so that "Aβ" is "Abeta". */
void tp_fold(const char *word, size_t length, tp_buffer *out);

/* A copy of the folded word without accents, or NULL if it is ASCII. The caller frees it. */
char *tp_unaccented(const char *word);

/* Whether the folded word is "alpha", "beta" or the like. */
gboolean tp_is_greek_name(const char *word);

/* Appends the word with its accents composed. */
void tp_compose(const char *word, size_t length, tp_buffer *out);

/* A name or a value as it is compared, whatever its case and accents' form. The caller frees it. */
char *tp_caseless(const char *text, size_t length);

#endif
