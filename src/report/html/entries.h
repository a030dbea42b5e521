/* The documents that the report holds. web/data.js reads them. */
#ifndef TP_REPORT_HTML_ENTRIES_H
#define TP_REPORT_HTML_ENTRIES_H

#include "model/query/crosstabs.h"

/* Each topic's `most` most typical rows, padded with TP_NONE. The caller frees them. */
uint32_t *tp_typical_rows(const tp_model *model, size_t most);

/* Writes a JSON array of at most about `room` bytes, ending in null. Where not every passage fits,
 * it holds each topic's most typical ones and an even sample of the rest.
 *
 * A document is [id, title, numbers, [numbers, text, and so on for each passage], fields]. Its
 * numbers are packed: its year, whether it is retracted, its count of passages, and for each of the
 * survey's tables a count and its slices; then, if it is split, each of its topics with its share
 * in ten-thousandths. A passage's are its place, voice, marks, fit, typicality, a count and its
 * topics with their shares, and then the steps between the keywords that it holds, which are
 * numbered by their first mention among the topics. */
gboolean tp_embed_entries(tp_context *context, const tp_model *model, const tp_crosstabs *crosstabs,
                          size_t room, tp_buffer *out, GError **error);

#endif
