#include "read/matrices/number.h"

#include "base/span.h"

enum {
    LONGEST = 400, /* bytes in a number */
    MOST_DIGITS = 19,
};

static gboolean is_digit(char c)
{
    return (unsigned char)(c - '0') < 10;
}

static const char *add_digits(const char *at, uint64_t *number)
{
    uint64_t sum = *number;
    for (; is_digit(*at); at++)
        sum = sum * 10 + (uint64_t)(*at - '0');
    *number = sum;
    return at;
}

/* The common forms are read here, several times faster than strtod and far within a float's
 * precision. */
const char *tp_scan_number(const char *text, double *value)
{
    static const double tens[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                  1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                  1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    uint64_t digits = 0, exponent = 0;
    const char *point = add_digits(text, &digits);
    const char *end = *point == '.' ? add_digits(point + 1, &digits) : point;
    const ptrdiff_t decimals = MAX(end - point - 1, 0), count = point - text + decimals;
    gint64 power = -decimals;
    if ((*end | 0x20) == 'e') {
        const char *first = end + 1 + (end[1] == '-' || end[1] == '+');
        const char *last = add_digits(first, &exponent);
        exponent = last > first && last - first < 4 ? exponent : G_MAXINT;
        power += end[1] == '-' ? -(gint64)exponent : (gint64)exponent;
        end = last;
    }
    if (count > 0 && count <= MOST_DIGITS && ABS(power) < (gint64)G_N_ELEMENTS(tens)) {
        *value = power < 0 ? (double)digits / tens[-power] : (double)digits * tens[power];
        return end;
    }
    char *stop = (char *)text;
    if (!g_ascii_isspace(*text))
        *value = g_ascii_strtod(text, &stop);
    return stop;
}

/* The length of a mark that only ever sets thousands apart, or 0. */
static size_t gap_length(const char *at)
{
    static const char *const gaps[] = {" ", "'", "\u00a0", "\u202f", "\u2009", "\u2019"};
    for (size_t i = 0; i < G_N_ELEMENTS(gaps); i++)
        if (g_str_has_prefix(at, gaps[i]))
            return strlen(gaps[i]);
    return 0;
}

/* Reads all of the text, with this decimal mark and any other between thousands. */
static gboolean read_with(const char *at, char decimal, double *value)
{
    char plain[LONGEST + 1], *to = plain;
    if (*at == '+' || *at == '-' || g_str_has_prefix(at, "\u2212")) {
        *to++ = *at == '+' ? '+' : '-';
        at = g_utf8_next_char(at);
    }
    const size_t leading = strspn(at, "0123456789");
    gboolean grouped = leading >= 1 && leading <= 3 && *at != '0';
    for (; *at; at++) {
        const size_t gap = *at == ('.' ^ ',' ^ decimal) ? 1 : is_digit(*at) ? 0 : gap_length(at);
        if (gap && !(grouped && strspn(at + gap, "0123456789") == 3))
            return FALSE;
        at += gap;
        grouped = grouped && is_digit(*at);
        *to++ = (char)(*at == decimal ? '.' : *at);
    }
    *to = '\0';
    return to > plain && !strpbrk(plain, "xX") && !*tp_scan_number(plain, value);
}

static gboolean is_rough(const char *text)
{
    while (*text && (strchr("<>=~( ", *text) || g_str_has_prefix(text, "≤") ||
                     g_unichar_type(g_utf8_get_char(text)) == G_UNICODE_CURRENCY_SYMBOL))
        text = g_utf8_next_char(text);
    const char *rest = text + strspn(text, "0123456789., ");
    const gboolean marked =
        !*rest || (!*g_utf8_next_char(rest) &&
                   (strchr("%*)", *rest) ||
                    g_unichar_type(g_utf8_get_char(rest)) == G_UNICODE_CURRENCY_SYMBOL));
    const tp_span number = {text, rest};
    /* With two points it is more likely a date or a code. */
    return marked && strpbrk(text, "0123456789") && tp_count_byte(number, '.') < 2 &&
           tp_count_byte(number, ',') < 3;
}

tp_cell_kind tp_parse_cell(const char *text, char decimal, double *value)
{
    if (!*text)
        return TP_CELL_BLANK;
    const char *end = is_digit(*text) ? tp_scan_number(text, value) : text;
    const char *point = memchr(text, '.', (size_t)(end - text));
    if (!*end && !point)
        return TP_CELL_PLAIN;
    if (!*end && (end - point != 4 || *text == '0'))
        return TP_CELL_POINT;
    if (tp_is_one_of(tp_span_of(text), "na|n/a|#n/a|n.a.|null|<na>"))
        return TP_CELL_MISSING;
    double by_point = 0, by_comma = 0;
    const gboolean fits = strlen(text) <= LONGEST;
    const gboolean points = fits && read_with(text, '.', &by_point);
    const gboolean commas = fits && read_with(text, ',', &by_comma);
    *value = commas && (!points || decimal == ',') ? by_comma : by_point;
    if (points && commas)
        return strchr(text, '.')   ? TP_CELL_POINT_THREE
               : strchr(text, ',') ? TP_CELL_COMMA_THREE
                                   : TP_CELL_PLAIN;
    if (points || commas)
        return points ? TP_CELL_POINT : TP_CELL_COMMA;
    return is_rough(text) ? TP_CELL_ROUGH : TP_CELL_TEXT;
}
