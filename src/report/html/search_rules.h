/* What the page needs to read a query and to find a word's forms as the engine does. */
#ifndef TP_REPORT_HTML_SEARCH_RULES_H
#define TP_REPORT_HTML_SEARCH_RULES_H

#include "model/model.h"
#include "report/json.h"

/* Fills the object with the SearchRules of src/page/search/rules.ts. */
void tp_json_search_rules(json_object *rules, const tp_model *model);

#endif
