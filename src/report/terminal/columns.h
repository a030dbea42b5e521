/* Text for a terminal: measured in columns, and free of control characters. */
#ifndef TP_REPORT_TERMINAL_COLUMNS_H
#define TP_REPORT_TERMINAL_COLUMNS_H

#include "base/buffer.h"

enum {
    TP_LINE_COLUMNS = 100,
};

/* Writes the text with a space for each control character, so that it cannot command the terminal.
 * Past `most` columns it is cut short with an ellipsis. Returns the columns used. */
size_t tp_put_visible(tp_buffer *out, const char *text, size_t most);

/* The same, padded with spaces to exactly `width` columns. */
void tp_put_padded(tp_buffer *out, const char *text, size_t width);

size_t tp_text_columns(const char *text);

/* A list that runs on over indented lines. */
typedef struct {
    tp_buffer *out;
    const char *separator; /* a mark, after which comes a space or a line's end */
    size_t indent, column, count;
} tp_flow;

void tp_flow_add(tp_flow *flow, const char *item);

/* Writes a number, or a dash for NaN, against the right edge of `width` columns. */
void tp_put_figure(tp_buffer *out, double value, int width, int decimals);

/* Writes a count with commas between the thousands, and lends it. */
const char *tp_grouped(size_t count, char text[32]);

#endif
