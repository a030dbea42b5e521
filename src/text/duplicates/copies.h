/* Finds the records that cite the same work. */
#ifndef TP_TEXT_DUPLICATES_COPIES_H
#define TP_TEXT_DUPLICATES_COPIES_H

#include "text/duplicates/evidence.h"

/* Appends a tp_pair for each doubtful copy, and then for each certain one, the best copies first.
 * A record is the `copy` of one pair at most, and no `kept` record is a certain copy. Verdicts
 * below `least_certain` are doubtful. It reads only the records, so the corpus may be a saved one.
 */
gboolean tp_find_copies(tp_context *context, const tp_corpus *corpus, tp_verdict least_certain,
                        tp_buffer *pairs, GError **error);

#endif
