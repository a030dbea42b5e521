/* A list of documents as a file, for a spreadsheet, a reference manager or a screening tool. */
#ifndef TP_REPORT_TABLES_EXPORT_H
#define TP_REPORT_TABLES_EXPORT_H

#include "report/terminal/hits.h"

typedef struct tp_export_format tp_export_format;

/* The one that the file's name asks for. */
const tp_export_format *tp_choose_export_format(const char *path, GError **error);

/* Whether it can hold passages and shares. A reference or a PMID stands for a whole document. */
gboolean tp_export_is_table(const tp_export_format *format);

typedef struct {
    const tp_export_format *format;
    const char *score; /* names the hits' scores */
    gboolean with_shares;
} tp_export_style;

/* *written gets the number of documents that the format could hold. */
gboolean tp_export_hits(tp_context *context, const tp_model *model, const tp_buffer *hits,
                        tp_export_style style, tp_buffer *out, size_t *written, GError **error);

#endif
