#include "report/html/page.h"

#include "base/embedded.h"

void tp_put_html(tp_buffer *out, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *escaped = g_markup_escape_text(valid, -1);
    tp_put(out, escaped);
}

void tp_page_begin(tp_buffer *out, const char *title, const char *style)
{
    tp_put(out, tp_embedded("src/page/head.html"));
    tp_put(out, "<title>");
    tp_put_html(out, title);
    tp_put(out, "</title>\n<style>\n");
    tp_put(out, style);
    tp_put(out, "</style>\n<body>\n");
}

void tp_page_end(tp_buffer *out)
{
    tp_put(out, "</body>\n</html>\n");
}
