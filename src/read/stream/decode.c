/* Bytes to UTF-8. */
#include <unicode/ucnv.h>

#include "read/stream/stream.h"

enum {
    CHUNK = 32 << 10,
    PIVOT = 1024,
    DECLARATION_BYTES = 1024, /* as far as HTML lets a declaration be from the start */
};

typedef struct {
    tp_stream stream;
    UConverter *from, *to;
    char *encoding;
    size_t line;
    gboolean finished;
    UChar pivot[PIVOT], *pivot_read, *pivot_written;
} decoder;

static gssize pull_decoded(tp_stream *stream, char *into, size_t room, GError **error)
{
    decoder *self = (decoder *)stream;
    char *out = into;
    while (out == into && !self->finished) {
        tp_span input;
        if (!tp_stream_peek(stream->below, 1, &input, error) ||
            (tp_span_length(input) == 1 && !tp_stream_peek(stream->below, CHUNK, &input, error)))
            return -1;
        const char *in = input.at;
        UErrorCode status = U_ZERO_ERROR;
        ucnv_convertEx(self->to, self->from, &out, into + room, &in, input.end, self->pivot,
                       &self->pivot_read, &self->pivot_written, self->pivot + PIVOT, FALSE,
                       (UBool)tp_span_empty(input), &status);
        tp_stream_drop(stream->below, (size_t)(in - input.at));
        self->line += tp_count_byte((tp_span){into, out}, '\n');
        self->finished = tp_span_empty(input) && U_SUCCESS(status);
        if (U_FAILURE(status) && status != U_BUFFER_OVERFLOW_ERROR) {
            tp_set_error(error, TP_ERROR_INPUT,
                         "%s:%zu: not valid %s; name the file's encoding with --encoding",
                         stream->name, self->line, self->encoding);
            return -1;
        }
    }
    return out - into;
}

static void close_decoder(tp_stream *stream)
{
    decoder *self = (decoder *)stream;
    ucnv_close(self->from);
    ucnv_close(self->to);
    g_free(self->encoding);
}

static gboolean add_decoder(tp_stream **stream, const char *encoding, GError **error)
{
    decoder *self = tp_stream_new(sizeof *self, *stream, pull_decoded);
    self->stream.below = *stream;
    self->stream.close = close_decoder;
    *stream = &self->stream;
    UErrorCode status = U_ZERO_ERROR;
    self->from = ucnv_open(encoding, &status);
    self->to = ucnv_open("UTF-8", &status);
    ucnv_setToUCallBack(self->from, UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL, &status);
    self->encoding = g_strdup(encoding);
    self->line = 1;
    self->pivot_read = self->pivot_written = self->pivot;
    return U_SUCCESS(status) ||
           tp_fail(error, TP_ERROR_INPUT,
                   "%s: the encoding \"%s\" is unknown; name the right one with --encoding",
                   self->stream.name, encoding);
}

static gssize pull_with_newlines(tp_stream *stream, char *into, size_t room, GError **error)
{
    gssize count = tp_stream_read(stream->below, into, room, error);
    for (gssize i = 0; i < count; i++)
        if (into[i] == '\r')
            into[i] = '\n';
    return count;
}

/* Excel on a Mac can end lines with CR alone, and then has LF only inside cells. */
static gboolean mend_line_ends(tp_stream **stream, GError **error)
{
    tp_span head;
    if (!tp_stream_peek(*stream, CHUNK, &head, error))
        return FALSE;
    const char *first = tp_until(head, '\r');
    if (first + 1 < head.end && first < tp_until(head, '\n') && !tp_find(head, "\r\n")) {
        tp_stream *layer = tp_stream_new(sizeof *layer, *stream, pull_with_newlines);
        layer->below = *stream;
        *stream = layer;
    }
    return TRUE;
}

static char *declared_encoding(tp_span head)
{
    head = tp_trim(tp_span_first(head, DECLARATION_BYTES));
    if (!tp_starts(head, "<"))
        return NULL;
    g_autofree char *lower = g_ascii_strdown(head.at, (gssize)tp_span_length(head));
    gboolean xml = g_str_has_prefix(lower, "<?xml");
    if (xml)
        lower[strcspn(lower, ">")] = '\0';
    const char *name = strstr(lower, xml ? "encoding=" : "charset=");
    if (!name)
        return NULL;
    name += strcspn(name, "=");
    name += strspn(name, "=\"' ");
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-_");
    /* A declaration that reads as ASCII is not in UTF-16, whatever it says. */
    if (!length || g_str_has_prefix(name, "utf") ||
        tp_is((tp_span){name, name + length}, "unicode"))
        return NULL;
    /* Browsers read these two as Windows' superset of them, and so pages rely on it. */
    if (tp_is_one_of((tp_span){name, name + length}, "iso-8859-1|us-ascii"))
        return g_strdup("windows-1252");
    return g_strndup(name, length);
}

gboolean tp_stream_decode(tp_stream **stream, const char *encoding, GError **error)
{
    tp_span head;
    if (!tp_stream_peek(*stream, CHUNK, &head, error))
        return FALSE;
    UErrorCode status = U_ZERO_ERROR;
    int32_t mark_length = 0;
    const char *marked = ucnv_detectUnicodeSignature(head.at, (int32_t)MIN(tp_span_length(head), 4),
                                                     &mark_length, &status);
    if (marked && !g_str_has_prefix(marked, "UTF-8") && !g_str_has_prefix(marked, "UTF-16") &&
        !g_str_has_prefix(marked, "UTF-32"))
        marked = NULL;
    g_autofree char *declared = marked || encoding ? NULL : declared_encoding(head);
    if (marked)
        tp_stream_drop(*stream, (size_t)mark_length);
    encoding = marked ? marked : encoding ? encoding : declared;
    if (encoding && ucnv_compareNames(encoding, "UTF-8") != 0 &&
        !add_decoder(stream, encoding, error))
        return FALSE;
    return mend_line_ends(stream, error);
}

gboolean tp_check_encoding(const char *encoding, GError **error)
{
    UErrorCode status = U_ZERO_ERROR;
    if (encoding)
        ucnv_close(ucnv_open(encoding, &status));
    return U_SUCCESS(status) ||
           tp_fail(error, TP_ERROR_OPTION,
                   "--encoding: \"%s\" is unknown; try one such as windows-1252, utf-16le or gbk",
                   encoding);
}

const char *tp_invalid_text_cause(char byte)
{
    return byte ? "not valid UTF-8; name the file's encoding, as in --encoding windows-1252"
                : "a zero byte, so this is a binary or damaged file, or needs --encoding utf-16le";
}
