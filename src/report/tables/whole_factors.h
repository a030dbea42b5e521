/* The whole of a model's W and H, as CSV with a column for each topic. Their product approximates
 * V, each row scaled by its document's weight. */
#ifndef TP_REPORT_TABLES_WHOLE_FACTORS_H
#define TP_REPORT_TABLES_WHOLE_FACTORS_H

#include "model/model.h"

/* A row for each passage. */
gboolean tp_write_model_w(tp_context *context, const tp_model *model, tp_buffer *out,
                          GError **error);

/* A row for each topic's component, and a column for each term. */
void tp_write_model_h(const tp_model *model, tp_buffer *out);

#endif
