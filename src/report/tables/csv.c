#include "report/tables/csv.h"

#include <math.h>

void tp_csv_begin(tp_buffer *out)
{
    tp_put(out, "\xEF\xBB\xBF");
}

/* Such as -3, -0.5, -0,5, -1e-3 or -5%, in which a spreadsheet finds nothing to run. */
static gboolean is_negative_number(const char *text)
{
    static const char digits[] = "0123456789";
    if (*text++ != '-' || !g_ascii_isdigit(text[*text == '.']))
        return FALSE;
    text += strspn(text, "0123456789.,");
    if (g_ascii_tolower(*text) == 'e') {
        const char *power = text + 1 + (text[1] == '-' || text[1] == '+');
        text = g_ascii_isdigit(*power) ? power + strspn(power, digits) : text;
    }
    return !text[*text == '%'];
}

void tp_csv_text(tp_buffer *out, const char *text)
{
    text = text ? text : "";
    char first = text[strspn(text, " \t\r\n")];
    gboolean formula = first && strchr("=+-@", first) && !is_negative_number(text);
    /* Spreadsheets in some locales split at semicolons or tabs. */
    gboolean quoted = formula || strpbrk(text, ",;\t\"\r\n");
    if (quoted)
        tp_put(out, formula ? "\"'" : "\"");
    for (const char *quote; (quote = strchr(text, '"')); text = quote + 1) {
        tp_put_bytes(out, text, (size_t)(quote - text));
        tp_put(out, "\"\"");
    }
    tp_put(out, text);
    tp_put(out, quoted ? "\"," : ",");
}

void tp_csv_integer(tp_buffer *out, gint64 value)
{
    tp_printf(out, "%" G_GINT64_FORMAT ",", value);
}

/* What "%.*g," gives, many times faster. Leaves to printf the rare numbers that it cannot round
 * with certainty. */
static gboolean put_positive(tp_buffer *out, double value, int digits)
{
    static const double tens[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10,
                                  1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21,
                                  1e22, 1e23, 1e24, 1e25, 1e26, 1e27, 1e28, 1e29, 1e30, 1e31};
    if (digits < 1 || digits > 9 || !(value > 1e-22 && value < tens[digits]))
        return FALSE;
    int shift = 0;
    while (value * tens[shift] < tens[digits - 1])
        shift++;
    const double scaled = value * tens[shift];
    guint64 rounded = (guint64)(scaled + 0.5);
    if (fabs((double)rounded - scaled) > 0.4999 || (double)rounded >= tens[digits])
        return FALSE;
    const int exponent = digits - 1 - shift;
    int decimals = exponent < -4 ? digits - 1 : shift;
    for (; decimals > 0 && rounded % 10 == 0; decimals--)
        rounded /= 10;
    char text[32], *end = text + sizeof text - 5, *at = end;
    for (int place = 0; rounded || place <= decimals; place++, rounded /= 10) {
        if (place == decimals && decimals)
            *--at = '.';
        *--at = (char)('0' + rounded % 10);
    }
    const char power[] = {'e', '-', (char)('0' - exponent / 10), (char)('0' - exponent % 10)};
    if (exponent < -4)
        end = (char *)memcpy(end, power, sizeof power) + sizeof power;
    *end++ = ',';
    tp_put_bytes(out, at, (size_t)(end - at));
    return TRUE;
}

void tp_csv_number(tp_buffer *out, double value, int digits)
{
    if (isnan(value))
        tp_put_char(out, ',');
    else if (value == 0)
        tp_put(out, "0,");
    else if (!put_positive(out, value, digits))
        tp_printf(out, "%.*g,", digits, value);
}

void tp_csv_end_row(tp_buffer *out)
{
    if (out->length && out->data[out->length - 1] == ',')
        out->length--;
    tp_put_char(out, '\n');
}
