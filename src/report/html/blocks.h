/* The documents that a report carries, in compressed blocks that the page inflates as it needs
 * them. Each is a script element that holds a zlib stream in base64. */
#ifndef TP_REPORT_HTML_BLOCKS_H
#define TP_REPORT_HTML_BLOCKS_H

#include "report/html/data.h"

/* Writes about `room` bytes at most. Where not all fits, some documents go without their text, and
 * if that is not enough, some are left out; each topic's most typical are the last to lose. */
gboolean tp_write_page_blocks(tp_context *context, const tp_page_data *data, size_t room,
                              tp_buffer *out, GError **error);

#endif
