/* Finds the documents that match a query. */
#ifndef TP_MODEL_SEARCH_SEARCH_H
#define TP_MODEL_SEARCH_SEARCH_H

#include "model/query/hits.h"

/* Ranks the matches among the distinct records by BM25. A split document matches as a whole, and
 * its hit names the passage with the most of the words. `rows`, unless NULL, gets a uint32_t for
 * each of those documents' passages that holds any, in order. */
gboolean tp_search(tp_context *context, const tp_model *model, const char *text, tp_buffer *hits,
                   tp_buffer *rows, GError **error);

#endif
