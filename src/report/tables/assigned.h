/* The results of `topicle assign`. */
#ifndef TP_REPORT_TABLES_ASSIGNED_H
#define TP_REPORT_TABLES_ASSIGNED_H

#include "base/output/output.h"
#include "model/assign.h"

/* Adds the files to the output, which the caller commits. */
gboolean tp_write_assigned(tp_context *context, const tp_assignment *assignment, tp_output *output,
                           GError **error);

/* How many documents each topic got, beside its share of the model's own. */
void tp_print_assigned_topics(const tp_assignment *assignment, tp_buffer *out);

/* A line for each record. */
gboolean tp_print_assigned_documents(tp_context *context, const tp_assignment *assignment,
                                     tp_buffer *out, GError **error);

#endif
