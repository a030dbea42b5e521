#include "read/record/tidy.h"

/* Of an escape character, with the terminal's colour code that it may start. */
static size_t escape_length(tp_span text)
{
    tp_span code = tp_span_first((tp_span){text.at + 1, text.end}, 24);
    if (!tp_skip(&code, "["))
        return 1;
    while (code.at < code.end && (g_ascii_isdigit(*code.at) || *code.at == ';'))
        code.at++;
    return tp_starts(code, "m") ? (size_t)(code.at + 1 - text.at) : 1;
}

/* The length of the space or control character at the start, or 0. */
static size_t space_length(tp_span text)
{
    unsigned char byte = (unsigned char)*text.at;
    if (byte <= ' ' || byte == 0x7f)
        return byte == 0x1b ? escape_length(text) : 1;
    if (byte == 0xc2)
        return tp_span_length(text) > 1 && (unsigned char)text.at[1] <= 0xa0 ? 2 : 0;
    if (byte == 0xe2 && tp_span_length(text) > 2 && text.at[1] == '\x80') {
        unsigned char last = (unsigned char)text.at[2];
        return last <= 0x8a || last == 0xa8 || last == 0xa9 || last == 0xaf ? 3 : 0;
    }
    return byte == 0xef && tp_starts(text, "\xef\xbb\xbf") ? 3 : 0;
}

/* Copies while the text is plainly tidy already: single spaces between ordinary ASCII characters.
 * Returns the count of bytes. */
static inline size_t copy_tidy_run(char *to, tp_span text)
{
    typedef signed char signed_bytes __attribute__((vector_size(16)));
    const char *at = text.at;
    for (; text.end - at > 16; at += 16, to += 16) {
        tp_bytes16 bytes = tp_load16(at), next = tp_load16(at + 1);
        signed_bytes odd = (signed_bytes)(bytes + 1) <= ' ';
        unsigned stops = TP_BITS(odd | (signed_bytes)((bytes == ' ') & (next == ' ')));
        memcpy(to, &bytes, sizeof bytes);
        if (stops)
            return (size_t)(at - text.at) + (size_t)__builtin_ctz(stops);
    }
    return (size_t)(at - text.at);
}

void tp_put_tidy(tp_buffer *out, tp_span text, gboolean keep_lines)
{
    char *start = tp_buffer_reserve(out, tp_span_length(text)), *to = start;
    if (!start)
        return;
    while (text.at < text.end) {
        if ((*text.at > ' ' && *text.at < 0x7f) || !space_length(text)) {
            *to++ = *text.at++;
            size_t count = text.at < text.end && *text.at & 0x80 ? 0 : copy_tidy_run(to, text);
            to += count;
            text.at += count;
            continue;
        }
        size_t newlines = 0;
        for (size_t length; text.at < text.end && (length = space_length(text)); text.at += length)
            newlines += *text.at == '\n';
        to -= to > start && to[-1] == ' ';
        if (to == start || text.at == text.end)
            continue;
        *to++ = keep_lines && newlines ? '\n' : ' ';
        if (keep_lines && newlines > 1)
            *to++ = '\n';
    }
    out->length += (size_t)(to - start);
}

/* As in 3.0922926E+07, unless digits were rounded away. */
static tp_span without_exponent(tp_span text, tp_buffer *room)
{
    tp_span fraction = tp_digits((tp_span){text.at + 2, text.end}),
            power = {fraction.end, text.end};
    if (!(tp_skip(&power, "e+") || tp_skip(&power, "e")) || !tp_all_digits(power) ||
        tp_span_number(power) > tp_span_length(fraction))
        return text;
    tp_put_char(room, *text.at);
    tp_put_span(room, tp_span_first(fraction, tp_span_number(power)));
    return tp_span_in(room);
}

static tp_span narrowed(tp_span text, tp_buffer *room)
{
    for (tp_span rest = text; rest.at < rest.end;) {
        if (tp_span_length(rest) > 2 && tp_starts(rest, "\xef\xbc") &&
            (rest.at[2] & 0xf0) == 0x90) {
            tp_put_char(room, (char)('0' + (rest.at[2] & 0xf)));
            rest.at += 3;
        } else {
            tp_put_char(room, *rest.at++);
        }
    }
    return tp_span_in(room);
}

tp_span tp_plain_number(tp_span text, tp_buffer *room)
{
    if (tp_starts(text, "\xef\xbc")) /* full-width digits */
        return narrowed(text, room);
    if (tp_span_length(text) > 4 && g_ascii_isdigit(*text.at) && strchr(".,", text.at[1]) &&
        (tp_has(text, 'e') || tp_has(text, 'E')))
        return without_exponent(text, room);
    tp_span group = tp_digits(text);
    if (tp_span_length(group) > 3)
        return text;
    for (tp_put_span(room, group); group.end < text.end; tp_put_span(room, group)) {
        tp_span rest = {group.end, text.end};
        group = tp_digits(
            (tp_span){rest.at + (strchr(",.'", *rest.at) ? 1 : space_length(rest)), text.end});
        if (tp_span_length(group) != 3)
            return text;
    }
    return tp_span_in(room);
}
