/* What a model's updates brought: what arrived, what grew and what is new. */
#ifndef TP_REPORT_UPDATES_H
#define TP_REPORT_UPDATES_H

#include "model/model.h"
#include "report/json.h"

/* Adds "updates", if there are any. */
void tp_json_updates(json_object *summary, const tp_model *model);

/* One line on the records of an update, from 0. */
void tp_print_arrivals(const tp_model *model, size_t update, tp_buffer *out);

/* The latest update, with its new topics and those that grew. */
gboolean tp_print_update(const tp_model *model, tp_buffer *out, GError **error);

#endif
