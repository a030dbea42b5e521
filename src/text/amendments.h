/* Applies the built-in word lists and the user's to the candidate terms. */
#ifndef TP_TEXT_AMENDMENTS_H
#define TP_TEXT_AMENDMENTS_H

#include "text/lists/steering.h"
#include "text/terms/draft.h"

gboolean tp_apply_word_lists(tp_draft *draft, const tp_text_options *options,
                             const tp_steering *steering, GError **error);

#endif
