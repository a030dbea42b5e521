#include "base/span.h"

#include "base/os.h"

gboolean tp_starts_like(tp_span span, const char *prefix)
{
    size_t length = strlen(prefix);
    return tp_span_length(span) >= length && g_ascii_strncasecmp(span.at, prefix, length) == 0;
}

gboolean tp_is_one_of(tp_span span, const char *words)
{
    size_t length = tp_span_length(span);
    for (const char *end;; words = end + 1) {
        end = words + strcspn(words, "|");
        if ((size_t)(end - words) == length && g_ascii_strncasecmp(span.at, words, length) == 0)
            return TRUE;
        if (!*end)
            return FALSE;
    }
}

gboolean tp_skip(tp_span *span, const char *prefix)
{
    if (!tp_starts_like(*span, prefix))
        return FALSE;
    span->at += strlen(prefix);
    return TRUE;
}

tp_span tp_trim(tp_span span)
{
    static const char no_break[] = "\u00a0";
    while (span.at < span.end && (g_ascii_isspace(*span.at) || tp_starts(span, no_break)))
        span.at += *span.at == *no_break ? 2 : 1;
    while (span.at < span.end && (g_ascii_isspace(span.end[-1]) || tp_ends(span, no_break)))
        span.end -= g_ascii_isspace(span.end[-1]) ? 1 : 2;
    return span;
}

tp_span tp_digits(tp_span span)
{
    const char *at = span.at;
    while (at < span.end && g_ascii_isdigit(*at))
        at++;
    return (tp_span){span.at, at};
}

gboolean tp_all_digits(tp_span span)
{
    return !tp_span_empty(span) && tp_digits(span).end == span.end;
}

guint64 tp_span_number(tp_span span)
{
    guint64 number = 0;
    for (span = tp_digits(tp_span_first(span, 18)); span.at < span.end; span.at++)
        number = number * 10 + (guint64)(*span.at - '0');
    return number;
}

gboolean tp_next_part(tp_span *rest, char separator, tp_span *part)
{
    if (tp_span_empty(*rest))
        return FALSE;
    *part = (tp_span){rest->at, tp_until(*rest, separator)};
    rest->at = part->end + (part->end < rest->end);
    return TRUE;
}

gboolean tp_next_line(tp_span *rest, tp_span *line)
{
    if (!tp_next_part(rest, '\n', line))
        return FALSE;
    while (line->end > line->at && line->end[-1] == '\r')
        line->end--;
    return TRUE;
}

gboolean tp_next_filled_line(tp_span *rest, tp_span *line)
{
    while (tp_next_line(rest, line))
        if (!tp_span_empty(*line = tp_trim(*line)))
            return TRUE;
    return FALSE;
}

/* Looks for the first and last bytes together, which beats memmem severalfold on markup. */
const char *tp_find_span(tp_span span, tp_span needle)
{
    size_t length = tp_span_length(needle);
    unsigned char first = (unsigned char)needle.at[0], last = (unsigned char)needle.end[-1];
    for (; tp_span_length(span) >= length + 32; span.at += 32) {
        const char *tail = span.at + length - 1;
        unsigned low = TP_BITS((tp_load16(span.at) == first) & (tp_load16(tail) == last));
        unsigned high =
            TP_BITS((tp_load16(span.at + 16) == first) & (tp_load16(tail + 16) == last));
        for (unsigned hits = low | high << 16; hits; hits &= hits - 1)
            if (memcmp(span.at + __builtin_ctz(hits), needle.at, length) == 0)
                return span.at + __builtin_ctz(hits);
    }
    return memmem(span.at, tp_span_length(span), needle.at, length);
}

const char *tp_find_last(tp_span span, const char *needle)
{
    const char *found = span.end;
    while ((found = tp_memrchr(span.at, needle[0], (size_t)(found - span.at))))
        if (tp_starts((tp_span){found, span.end}, needle))
            break;
    return found;
}

size_t tp_count_byte(tp_span span, char byte)
{
    enum {
        BLOCK = 1024, /* few enough bytes for a lane's count to fit in one */
    };
    unsigned char wanted = (unsigned char)byte;
    size_t count = 0;
    for (; tp_span_length(span) >= BLOCK; span.at += BLOCK) {
        tp_bytes16 lanes = {0};
        for (const char *at = span.at; at < span.at + BLOCK; at += 64)
            lanes -= (tp_bytes16)((tp_load16(at) == wanted) + (tp_load16(at + 16) == wanted) +
                                  (tp_load16(at + 32) == wanted) + (tp_load16(at + 48) == wanted));
        for (int lane = 0; lane < 16; lane++)
            count += lanes[lane];
    }
    for (; span.at < span.end; span.at++)
        count += *span.at == byte;
    return count;
}

static gboolean is_plain_ascii(const char *at)
{
    tp_bytes16 low = tp_load16(at), high = tp_load16(at + 16);
    return !TP_BITS((low | (low - 1) | high | (high - 1)) >= 0x80);
}

const char *tp_find_invalid(tp_span span)
{
    while (span.at < span.end) {
        while (tp_span_length(span) >= 32 && is_plain_ascii(span.at))
            span.at += 32;
        const char *stop = tp_span_first(span, 64).end, *invalid;
        while (stop < span.end && (*stop & 0xc0) == 0x80)
            stop++;
        if (!g_utf8_validate_len(span.at, (gsize)(stop - span.at), &invalid))
            return invalid;
        span.at = stop;
    }
    return NULL;
}
