/* The spaces in a value, and the marks that a spreadsheet puts in a number. */
#ifndef TP_READ_RECORD_TIDY_H
#define TP_READ_RECORD_TIDY_H

#include "base/span.h"

/* Appends the text trimmed, with each run of spaces and control characters as one space or, if
 * `keep_lines`, as one or two newlines where it holds that many. */
void tp_put_tidy(tp_buffer *out, tp_span text, gboolean keep_lines);

/* The digits of a number that a spreadsheet has formatted, as in "30,922,926" or "3.0922926E+07",
 * put in the empty `room`; any other text as it is. */
tp_span tp_plain_number(tp_span text, tp_buffer *room);

#endif
