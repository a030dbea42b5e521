/* The topics, or one topic, document, term or edit, as JSON or for a terminal. */
#ifndef TP_REPORT_TERMINAL_DETAILS_H
#define TP_REPORT_TERMINAL_DETAILS_H

#include "model/query/term.h"
#include "report/terminal/hits.h"

gboolean tp_render_topics(const tp_response *response, size_t keywords, GError **error);

/* All but the list of their documents. In JSON, several go into an array, "topics". */
gboolean tp_render_chosen_topics(const tp_response *response, const GPtrArray *topics,
                                 GError **error);

/* All but the list of its neighbours. */
gboolean tp_render_document(const tp_response *response, uint32_t document, GError **error);

/* With a line of context from each of the profile's hits. */
gboolean tp_render_term(const tp_response *response, const tp_term_profile *profile,
                        GError **error);

/* What turned the response's model into `edited`, with the topics that it touched. */
gboolean tp_render_edit(const tp_response *response, const tp_model *edited, GError **error);

#endif
