/* Applies the built-in word lists and the user's to the candidate terms. */
#ifndef TP_TEXT_TERMS_APPLY_LISTS_H
#define TP_TEXT_TERMS_APPLY_LISTS_H

#include "text/lists/steering.h"
#include "text/terms/candidates.h"

gboolean tp_apply_word_lists(tp_candidates *candidates, const tp_text_options *options,
                             const tp_steering *steering, GError **error);

#endif
