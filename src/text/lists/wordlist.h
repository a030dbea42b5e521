/* Lists of words and phrases: the built-in ones in stopwords/, and the user's. */
#ifndef TP_TEXT_LISTS_WORDLIST_H
#define TP_TEXT_LISTS_WORDLIST_H

#include "base/names.h"

/* Adds the entries of `text`, which line ends, commas, semicolons or tabs part. A line that starts
 * with # is a comment. */
void tp_wordlist_parse(const char *text, tp_names *entries);

/* Adds the entries of stopwords/NAME.txt, if there is such a list. */
void tp_wordlist_built_in(const char *name, tp_names *entries);

/* Likewise, in the form that tp_fold gives. Entries in capitals and phrases stay as they are. */
void tp_wordlist_folded(const char *name, tp_names *entries);

static inline gboolean tp_is_listed(const tp_names *list, const char *word)
{
    return tp_names_find_text(list, word) != TP_NONE;
}

#endif
