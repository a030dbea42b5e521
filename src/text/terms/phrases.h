/* Finds collocations: runs of words that occur together far more often than chance would have it.
 */
#ifndef TP_TEXT_TERMS_PHRASES_H
#define TP_TEXT_TERMS_PHRASES_H

#include "text/terms/excerpt.h"

/* Appends a tp_token_range for each, where it has its usual spelling. */
gboolean tp_find_phrases(const tp_excerpt *excerpt, tp_buffer *phrases, GError **error);

#endif
