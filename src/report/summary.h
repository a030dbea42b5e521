/* summary.json */
#ifndef TP_REPORT_SUMMARY_H
#define TP_REPORT_SUMMARY_H

#include "model/model.h"
#include "report/json.h"

/* The caller owns the result. */
json_object *tp_summary_new(const tp_model *model, GError **error);

/* These fill an object with the whole summary, or with a part of it. */
gboolean tp_json_summary(json_object *summary, const tp_model *model, GError **error);
/* Adds "sources", with the counts of each input file, unless they are many and hold no copies. */
void tp_json_sources(json_object *summary, const tp_model *model);

void tp_json_counts(json_object *counts, const tp_model *model, const tp_record_counts *tally);
gboolean tp_json_topic(json_object *item, const tp_model *model, const tp_topic *topic,
                       GError **error);
void tp_json_topic_name(json_object *item, const tp_topic *topic);
void tp_json_keyword(json_object *item, const tp_model *model, const tp_keyword *keyword);

/* The title, or else the start of the text; with a passage, the title and its start. The caller
 * frees it. */
char *tp_record_caption(const tp_record *record, const tp_passage *passage);

/* The same for a row. The caller frees it, and `id` if that is not NULL.
 */
char *tp_row_caption(const tp_model *model, size_t row, char **id, GError **error);

#endif
