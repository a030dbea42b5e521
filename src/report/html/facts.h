/* All that the page's overview, trends and heat maps need. src/page/model/facts.ts describes it. */
#ifndef TP_REPORT_HTML_FACTS_H
#define TP_REPORT_HTML_FACTS_H

#include "report/html/data.h"
#include "report/json.h"

/* Adds the members to `facts`, which takes a reference to the model's `summary`. */
gboolean tp_json_page_facts(tp_context *context, json_object *facts, const tp_page_data *data,
                            json_object *summary, GError **error);

#endif
