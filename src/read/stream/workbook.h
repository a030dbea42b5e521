/* What the sheets of an xlsx file share, and each sheet as a stream of CSV. */
#ifndef TP_READ_STREAM_WORKBOOK_H
#define TP_READ_STREAM_WORKBOOK_H

#include "read/stream/archive.h"
#include "read/syntax/sax.h"

typedef struct {
    tp_buffer strings;     /* each with its NUL */
    tp_buffer starts;      /* size_t: where each begins */
    tp_buffer date_styles; /* a byte for each style: whether it shows a date */
    gboolean from_1904;
} tp_workbook;

/* Takes the stream of a sheet's XML. The workbook must outlive the result. */
tp_stream *tp_sheet_as_csv(const tp_workbook *workbook, tp_stream *xml);

/* Parses the next part of the stream, and sets *last at its end. */
gboolean tp_feed_part(tp_sax *sax, tp_stream *xml, gboolean *last, GError **error);

/* Appends a cell's text, with escapes such as _x000D_ undone. */
void tp_put_cell_text(tp_buffer *out, tp_span text);

#endif
