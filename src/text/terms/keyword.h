/* Keywords as people type them, read with the same tokeniser and normaliser as the text. */
#ifndef TP_TEXT_TERMS_KEYWORD_H
#define TP_TEXT_TERMS_KEYWORD_H

#include "text/language/normaliser.h"

/* For one thread at a time. */
typedef struct tp_keyword_reader tp_keyword_reader;

/* People type "mri" for "MRI", so a word whose key is not in `known` is tried in other cases. */
tp_keyword_reader *tp_keyword_reader_new(const tp_spelling_rules *rules, const char *token_pattern,
                                         const tp_names *known, GError **error);
void tp_keyword_reader_free(tp_keyword_reader *reader);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_keyword_reader, tp_keyword_reader_free)

/* Lends the keyword's pattern until the next call; "" if it has no word. */
const char *tp_keyword_pattern(tp_keyword_reader *reader, const char *keyword);

#endif
