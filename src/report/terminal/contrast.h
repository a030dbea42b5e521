/* What `topicle show --against` says. */
#ifndef TP_REPORT_TERMINAL_CONTRAST_H
#define TP_REPORT_TERMINAL_CONTRAST_H

#include "model/query/contrast.h"
#include "report/terminal/hits.h"

/* The answer's model is the contrast's first. */
gboolean tp_answer_contrast(const tp_answer *answer, const tp_contrast *self, GError **error);

#endif
