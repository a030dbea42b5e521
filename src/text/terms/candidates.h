/* Gathers the candidate terms: the corpus's words, phrases and abbreviations, as the built-in lists
 * and the user's files amend them. */
#ifndef TP_TEXT_TERMS_CANDIDATES_H
#define TP_TEXT_TERMS_CANDIDATES_H

#include "text/lists/steering.h"
#include "text/terms/glossary.h"
#include "text/terms/lexicon.h"

/* Fills the lexicon's terms, entries and notices. Words rarer than `least_count` are left out,
 * unless the user names them. */
gboolean tp_gather_candidates(tp_context *context, const tp_corpus *corpus,
                              const tp_glossary *glossary, const tp_text_options *options,
                              const tp_steering *steering, size_t least_count, tp_lexicon *lexicon,
                              GError **error);

#endif
