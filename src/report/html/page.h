/* An HTML page in one file, which may fetch nothing. It is styled by web/page.css. */
#ifndef TP_REPORT_HTML_PAGE_H
#define TP_REPORT_HTML_PAGE_H

#include "base/buffer.h"

/* Writes text that stays text, in an element or in a quoted attribute. */
void tp_put_html(tp_buffer *out, const char *text);

/* Writes all up to the body's content. `style` is the page's own CSS, or NULL. */
void tp_page_begin(tp_buffer *out, const char *title, const char *style);

void tp_page_end(tp_buffer *out);

#endif
