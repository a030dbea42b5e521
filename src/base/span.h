/* Runs of bytes that belong to something else, and fast ways to search them. */
#ifndef TP_BASE_SPAN_H
#define TP_BASE_SPAN_H

#include <stdint.h>

#include "base/buffer.h"

typedef struct {
    const char *at, *end;
} tp_span;

static inline size_t tp_span_length(tp_span span)
{
    return (size_t)(span.end - span.at);
}

static inline gboolean tp_span_empty(tp_span span)
{
    return span.at == span.end;
}

static inline tp_span tp_span_of(const char *text)
{
    return (tp_span){text, text + strlen(text)};
}

/* The buffer's content, followed by a NUL. Valid until the next write. */
static inline tp_span tp_span_in(tp_buffer *buffer)
{
    const char *text = tp_buffer_text(buffer);
    return (tp_span){text, text + (buffer->failure ? 0 : buffer->length)};
}

static inline void tp_put_span(tp_buffer *buffer, tp_span span)
{
    tp_put_bytes(buffer, span.at, tp_span_length(span));
}

static inline tp_span tp_span_first(tp_span span, size_t length)
{
    return (tp_span){span.at, span.at + MIN(length, tp_span_length(span))};
}

static inline tp_span tp_span_last(tp_span span, size_t length)
{
    return (tp_span){span.end - MIN(length, tp_span_length(span)), span.end};
}

static inline gboolean tp_starts(tp_span span, const char *prefix)
{
    return tp_span_length(span) >= strlen(prefix) && memcmp(span.at, prefix, strlen(prefix)) == 0;
}

static inline gboolean tp_ends(tp_span span, const char *suffix)
{
    return tp_starts(tp_span_last(span, strlen(suffix)), suffix);
}

static inline gboolean tp_is(tp_span span, const char *text)
{
    return tp_span_length(span) == strlen(text) && tp_starts(span, text);
}

static inline gboolean tp_span_equal(tp_span a, tp_span b)
{
    return tp_span_length(a) == tp_span_length(b) && memcmp(a.at, b.at, tp_span_length(a)) == 0;
}

/* Where the byte first occurs, or the span's end. */
static inline const char *tp_until(tp_span span, char byte)
{
    const char *found = memchr(span.at, byte, tp_span_length(span));
    return found ? found : span.end;
}

static inline gboolean tp_has(tp_span span, char byte)
{
    return tp_until(span, byte) < span.end;
}

/* These ignore the case of ASCII letters. `words` is a list such as "csv|tsv". */
gboolean tp_starts_like(tp_span span, const char *prefix);
gboolean tp_is_one_of(tp_span span, const char *words);

/* Moves past the prefix, in any letter case, if the span starts with it. */
gboolean tp_skip(tp_span *span, const char *prefix);

tp_span tp_trim(tp_span span);

/* The run of digits at the start. */
tp_span tp_digits(tp_span span);
gboolean tp_all_digits(tp_span span);
/* The value of those digits, of which the first 18 count. */
guint64 tp_span_number(tp_span span);

/* Takes what lies before the next separator off `rest`. FALSE when nothing is left. */
gboolean tp_next_part(tp_span *rest, char separator, tp_span *part);

/* Takes the next line off `rest`, without its line end. FALSE when nothing is left. */
gboolean tp_next_line(tp_span *rest, tp_span *line);
/* Takes the next line that is not blank off `rest`, trimmed. */
gboolean tp_next_filled_line(tp_span *rest, tp_span *line);

/* The first or the last occurrence, or NULL. */
const char *tp_find_span(tp_span span, tp_span needle);
const char *tp_find_last(tp_span span, const char *needle);

static inline const char *tp_find(tp_span span, const char *needle)
{
    return tp_find_span(span, tp_span_of(needle));
}

size_t tp_count_byte(tp_span span, char byte);

/* The first byte that is NUL or not valid UTF-8, or NULL. */
const char *tp_find_invalid(tp_span span);

/* Sixteen bytes at a time. A comparison gives a mask of the same type. */
typedef unsigned char tp_bytes16 __attribute__((vector_size(16)));

static inline tp_bytes16 tp_load16(const char *at)
{
    tp_bytes16 bytes;
    memcpy(&bytes, at, sizeof bytes);
    return bytes;
}

/* A bit for each byte of the mask that is set. */
static inline unsigned tp_mask_bits(tp_bytes16 mask)
{
#ifdef __SSE2__
    typedef char signed_bytes __attribute__((vector_size(16)));
    return (unsigned)__builtin_ia32_pmovmskb128((signed_bytes)mask);
#else
    uint64_t halves[2];
    memcpy(halves, &mask, sizeof halves);
    for (int i = 0; i < 2; i++)
        halves[i] = (GUINT64_FROM_LE(halves[i]) & 0x8080808080808080U) * 0x2040810204081U >> 56;
    return (unsigned)(halves[0] | halves[1] << 8);
#endif
}

#define TP_BITS(comparison) tp_mask_bits((tp_bytes16)(comparison))

#endif
