/* Finds the parts of a compound, in languages that write it as one word: "Energiepolitik".
 * By Koehn and Knight's rule (2003), the parts must be commoner than the whole. */
#ifndef TP_TEXT_LANGUAGE_COMPOUNDS_H
#define TP_TEXT_LANGUAGE_COMPOUNDS_H

#include "text/terms/word_index.h"

/* Says whether the word is two other words, which occur at least `least_count` times. */
gboolean tp_split_compound(const tp_word_index *word_index, uint32_t word, size_t least_count,
                           uint32_t parts[2]);

#endif
