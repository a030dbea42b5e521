/* What `topicle show` says about the topics, or about one topic, document or term. */
#ifndef TP_REPORT_TERMINAL_ANSWERS_H
#define TP_REPORT_TERMINAL_ANSWERS_H

#include "model/query/search.h"
#include "report/terminal/hits.h"

gboolean tp_answer_topics(const tp_answer *answer, size_t keywords, GError **error);

/* All but the list of their documents. In JSON, several go into an array, "topics". */
gboolean tp_answer_chosen_topics(const tp_answer *answer, const GPtrArray *topics, GError **error);

/* All but the list of its neighbours. */
gboolean tp_answer_document(const tp_answer *answer, uint32_t document, GError **error);

/* With a line of context from each of the profile's hits. */
gboolean tp_answer_term(const tp_answer *answer, const tp_term_profile *profile, GError **error);

#endif
