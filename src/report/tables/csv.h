/* CSV that spreadsheets open right. Each cell is followed by a comma, which tp_csv_end_row
 * replaces with the line's end. */
#ifndef TP_REPORT_TABLES_CSV_H
#define TP_REPORT_TABLES_CSV_H

#include "base/buffer.h"

/* Starts a file with the byte-order mark, without which Excel misreads UTF-8. */
void tp_csv_begin(tp_buffer *out);

/* Text that a spreadsheet would run as a formula gets a leading apostrophe; a negative number does
 * not. NULL is empty. */
void tp_csv_text(tp_buffer *out, const char *text);
void tp_csv_integer(tp_buffer *out, gint64 value);
/* Rounded to `digits` significant digits; empty for NaN. */
void tp_csv_number(tp_buffer *out, double value, int digits);
void tp_csv_end_row(tp_buffer *out);

#endif
