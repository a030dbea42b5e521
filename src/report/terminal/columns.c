#include "report/terminal/columns.h"

#include <math.h>
#include <stdint.h>

static gboolean is_control(gunichar c)
{
    /* The last two ranges turn the direction of all the text that follows. */
    return g_unichar_iscntrl(c) || (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

static size_t columns_of(gunichar c)
{
    return is_control(c) ? 1 : g_unichar_iszerowidth(c) ? 0 : g_unichar_iswide(c) ? 2 : 1;
}

size_t tp_text_columns(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    size_t columns = 0;
    for (const char *at = valid; *at; at = g_utf8_next_char(at))
        columns += columns_of(g_utf8_get_char(at));
    return columns;
}

size_t tp_put_visible(tp_buffer *out, const char *text, size_t most)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    const gboolean is_cut = tp_text_columns(valid) > most;
    size_t columns = is_cut;
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        const gunichar c = g_utf8_get_char(at);
        if (columns + columns_of(c) > most)
            break;
        columns += columns_of(c);
        if (is_control(c))
            tp_put_char(out, ' ');
        else
            tp_put_bytes(out, at, (size_t)(g_utf8_next_char(at) - at));
    }
    tp_put(out, is_cut ? "…" : "");
    return columns;
}

void tp_put_padded(tp_buffer *out, const char *text, size_t width)
{
    for (size_t column = tp_put_visible(out, text, width); column < width; column++)
        tp_put_char(out, ' ');
}

void tp_flow_add(tp_flow *flow, const char *item)
{
    if (flow->count++) {
        const gboolean fits = flow->column + tp_text_columns(item) + 3 <= TP_LINE_COLUMNS;
        tp_printf(flow->out, "%s%s%*s", flow->separator, fits ? "" : "\n",
                  fits ? 1 : (int)flow->indent, "");
        flow->column = fits ? flow->column + 2 : flow->indent;
    }
    flow->column += tp_put_visible(flow->out, item, SIZE_MAX);
}

void tp_put_figure(tp_buffer *out, double value, int width, int decimals)
{
    if (isnan(value))
        tp_printf(out, "%*s", width, "-");
    else
        tp_printf(out, "%*.*f", width, decimals, value);
}

const char *tp_grouped(size_t count, char text[32])
{
    char *at = text + 31;
    *at = '\0';
    for (int digits = 0; count || !digits; digits++, count /= 10) {
        if (digits && digits % 3 == 0)
            *--at = ',';
        *--at = (char)('0' + count % 10);
    }
    return at;
}
