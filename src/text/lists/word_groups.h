/* The user's groups of words: synonyms, stop words, or a guide's topics. */
#ifndef TP_TEXT_LISTS_WORD_GROUPS_H
#define TP_TEXT_LISTS_WORD_GROUPS_H

#include <glib.h>

/* Reads lines such as "name: word, word" into an array of NULL-terminated string arrays. A header
 * row is left out. The caller owns the result. */
GPtrArray *tp_read_word_groups(const char *path, const char *encoding, GError **error);

/* The same for a guide, where each group starts with a name that is kept whole. */
GPtrArray *tp_read_named_groups(const char *path, const char *encoding, GError **error);

#endif
