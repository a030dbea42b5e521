/* Duplicates, for a terminal or as JSON. */
#ifndef TP_REPORT_TERMINAL_DUPLICATES_H
#define TP_REPORT_TERMINAL_DUPLICATES_H

#include "model/query/duplicates.h"
#include "report/terminal/hits.h"

/* A table of what became of each file's records. Prints nothing if there are no pairs. */
void tp_print_sources(const tp_model *model, tp_buffer *out);

/* The doubtful pairs from `first` up to `end`, with their records side by side. */
gboolean tp_render_doubts(const tp_response *response, size_t first, size_t end, GError **error);

#endif
