/* report.html: the model as data, with the script and the styles in web/ that show it. */
#ifndef TP_REPORT_HTML_HTML_H
#define TP_REPORT_HTML_HTML_H

#include "model/query/crosstabs.h"
#include "report/json.h"

gboolean tp_write_report(tp_context *context, const tp_model *model, json_object *summary,
                         const tp_crosstabs *crosstabs, tp_buffer *out, GError **error);

#endif
