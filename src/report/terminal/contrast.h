/* What `topicle show --against` says. */
#ifndef TP_REPORT_TERMINAL_CONTRAST_H
#define TP_REPORT_TERMINAL_CONTRAST_H

#include "model/query/contrast.h"
#include "report/terminal/hits.h"

/* The answer's model is the contrast's first. */
gboolean tp_render_contrast(const tp_response *response, const tp_contrast *self, GError **error);

#endif
