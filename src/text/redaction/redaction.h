/* Takes out of a corpus and its terms the text that must not be saved. */
#ifndef TP_TEXT_REDACTION_REDACTION_H
#define TP_TEXT_REDACTION_REDACTION_H

#include "text/terms/counts.h"

/* Empties the text of every record, or with `all` unset of those that were not selected. Their
 * fields of prose go too, but for those in `wanted` (which may be NULL), and so does a title that
 * was cut from the text. Every rank must call it. */
gboolean tp_redact_records(tp_context *context, tp_corpus *corpus, gboolean all,
                           const char *const *wanted, GError **error);

/* Leaves only the words that counting needs, in an order that is not the text's. */
gboolean tp_redact_terms(tp_context *context, tp_lexicon *lexicon, tp_counts *counts,
                         GError **error);

#endif
