/* The report as Markdown, for a paper or a wiki. */
#ifndef TP_REPORT_TERMINAL_MARKDOWN_H
#define TP_REPORT_TERMINAL_MARKDOWN_H

#include "model/model.h"

/* Gives each topic at most `keywords` keywords. */
gboolean tp_write_markdown(tp_context *context, const tp_model *model, size_t keywords,
                           tp_buffer *out, GError **error);

#endif
