/* The files that describe a model, beside its own. */
#ifndef TP_REPORT_RESULTS_H
#define TP_REPORT_RESULTS_H

#include "base/output/output.h"
#include "model/query/crosstabs.h"

/* Adds them to the output, which the caller commits. */
gboolean tp_write_results(tp_context *context, const tp_model *model, const tp_crosstabs *crosstabs,
                          gboolean with_factors, tp_output *output, GError **error);

#endif
