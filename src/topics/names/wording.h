/* How a term or a MeSH heading is written in a name, and how well it reads as a subject. */
#ifndef TP_TOPICS_NAMES_WORDING_H
#define TP_TOPICS_NAMES_WORDING_H

#include "text/terms/lexicon.h"

/* The label or, if that is long, its abbreviation. */
const char *tp_term_wording(const tp_lexicon *lexicon, uint32_t term);

/* "Mice, Transgenic" as "transgenic mice": only the words that the texts capitalise keep their
 * capitals. The caller frees it. */
char *tp_heading_wording(const tp_lexicon *lexicon, const char *heading);

/* From 0 to 1, by its form alone: low for what looks like an adjective, a verb or a code. */
float tp_subject_likeness(const tp_lexicon *lexicon, const char *wording);

/* Whether the two begin with the same word, or all of one's words are in the other. */
gboolean tp_wordings_overlap(const char *one, const char *other);

/* "a, b and c" in English, and "a, b, c" in other languages. The caller frees it. */
char *tp_join_wordings(const tp_lexicon *lexicon, const char *const *wordings, size_t count);

#endif
