/* Gathers the candidate terms: the corpus's words, phrases and abbreviations, as the built-in lists
 * and the user's files amend them. */
#ifndef TP_TEXT_TERMS_EXTRACTION_H
#define TP_TEXT_TERMS_EXTRACTION_H

#include "text/lists/steering.h"
#include "text/terms/lexicon.h"
#include "text/terms/word_index.h"

/* Fills the lexicon's terms, entries and notices. Words rarer than `least_count` are left out,
 * unless the user names them. */
gboolean tp_extract_terms(tp_context *context, const tp_corpus *corpus,
                          const tp_word_index *word_index, const tp_text_options *options,
                          const tp_steering *steering, size_t least_count, tp_lexicon *lexicon,
                          GError **error);

#endif
