/* A model's CSV files. */
#ifndef TP_REPORT_TABLES_TABLES_H
#define TP_REPORT_TABLES_TABLES_H

#include "model/model.h"

gboolean tp_write_documents(tp_context *context, const tp_model *model, tp_buffer *out,
                            GError **error);

gboolean tp_write_passages(tp_context *context, const tp_model *model, tp_buffer *out,
                           GError **error);

void tp_write_topics(const tp_model *model, tp_buffer *out);

/* The topic's keywords in one cell. */
void tp_csv_keywords(tp_buffer *out, const tp_lexicon *lexicon, const tp_topic *topic);

/* The passage's text, without the space around it. It is a part of the record's. */
const char *tp_passage_text(const tp_record *record, tp_passage passage, size_t *length);

#endif
