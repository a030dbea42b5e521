/* gzip through ISA-L, which is fast and checks the checksum; zstd through libzstd, since libarchive
 * refuses its long windows; the rest through libarchive. */
#include <isa-l/igzip_lib.h>
#include <zstd.h>

#include "read/bounds.h"
#include "read/stream/archive.h"

enum {
    CHUNK = 128 << 10,
};

typedef struct {
    tp_stream stream;
    struct inflate_state state;
    struct isal_gzip_header header; /* isal_inflate fails on one that lies across two buffers */
    gboolean in_header;
    uint8_t input[CHUNK];
} gzip_stream;

typedef struct {
    tp_stream stream;
    ZSTD_DCtx *context;
    gboolean in_frame;
} zstd_stream;

static gboolean refill(gzip_stream *self, GError **error)
{
    if (self->state.avail_in)
        return TRUE;
    gssize count =
        tp_stream_read(self->stream.below, (char *)self->input, sizeof self->input, error);
    self->state.next_in = self->input;
    self->state.avail_in = (uint32_t)MAX(count, 0);
    return count >= 0;
}

static void start_member(gzip_stream *self)
{
    self->state.crc_flag = ISAL_GZIP;
    self->header = (struct isal_gzip_header){0};
    self->in_header = TRUE;
}

/* After one gzip member come zeros of padding, another member, or the end. */
static void start_next_member(gzip_stream *self)
{
    struct inflate_state *state = &self->state;
    for (; state->avail_in && !*state->next_in; state->avail_in--)
        state->next_in++;
    if (state->avail_in) {
        isal_inflate_reset(state);
        start_member(self);
    }
}

static gboolean inflate_some(gzip_stream *self, GError **error)
{
    struct inflate_state *state = &self->state;
    uint32_t had_input = state->avail_in, room = state->avail_out;
    int status =
        self->in_header ? isal_read_gzip_header(state, &self->header) : isal_inflate(state);
    self->in_header = self->in_header && status != ISAL_DECOMP_OK;
    const char *fault = NULL;
    if (status == ISAL_INCORRECT_CHECKSUM)
        fault = "has a wrong checksum";
    else if (status < 0 || status == ISAL_NEED_DICT)
        fault = "is damaged";
    else if (!had_input && state->avail_out == room && state->block_state != ISAL_BLOCK_FINISH)
        fault = "is cut off";
    return !fault || tp_fail(error, TP_ERROR_INPUT,
                             "%s: the gzip data %s, near byte %" G_GUINT64_FORMAT
                             "; download or copy it again",
                             self->stream.name, fault,
                             self->stream.origin->consumed -
                                 MIN(state->avail_in, self->stream.origin->consumed));
}

static gssize pull_gzip(tp_stream *stream, char *into, size_t room, GError **error)
{
    gzip_stream *self = (gzip_stream *)stream;
    struct inflate_state *state = &self->state;
    room = MIN(room, 16 * TP_MIB);
    state->next_out = (uint8_t *)into;
    state->avail_out = (uint32_t)room;
    while (state->avail_out == room) {
        if (!refill(self, error))
            return -1;
        if (state->block_state != ISAL_BLOCK_FINISH) {
            if (!inflate_some(self, error))
                return -1;
        } else if (state->avail_in) {
            start_next_member(self);
        } else {
            break;
        }
    }
    return (gssize)(room - state->avail_out);
}

static tp_stream *open_gzip(tp_stream *below)
{
    gzip_stream *self = tp_stream_new(sizeof *self, below, pull_gzip);
    self->stream.below = below;
    self->stream.unpacks = TRUE;
    isal_inflate_init(&self->state);
    start_member(self);
    return &self->stream;
}

static gssize pull_zstd(tp_stream *stream, char *into, size_t room, GError **error)
{
    zstd_stream *self = (zstd_stream *)stream;
    ZSTD_outBuffer out = {into, room, 0};
    while (!out.pos) {
        tp_span bytes;
        if (!tp_stream_peek(stream->below, 0, &bytes, error) ||
            (tp_span_empty(bytes) && !tp_stream_peek(stream->below, CHUNK, &bytes, error)))
            return -1;
        if (tp_span_empty(bytes) && !self->in_frame)
            break;
        ZSTD_inBuffer in = {bytes.at, tp_span_length(bytes), 0};
        size_t status = ZSTD_decompressStream(self->context, &out, &in);
        tp_stream_drop(stream->below, in.pos);
        self->in_frame = status != 0;
        if (ZSTD_isError(status) || (self->in_frame && !in.size && !out.pos)) {
            tp_set_error(error, TP_ERROR_INPUT, "%s: the zstd data cannot be unpacked (%s)",
                         stream->name,
                         ZSTD_isError(status) ? ZSTD_getErrorName(status) : "it is cut off");
            return -1;
        }
    }
    return (gssize)out.pos;
}

static void close_zstd(tp_stream *stream)
{
    ZSTD_freeDCtx(((zstd_stream *)stream)->context);
}

static gboolean open_zstd(tp_stream **stream, GError **error)
{
    zstd_stream *self = tp_stream_new(sizeof *self, *stream, pull_zstd);
    self->stream.below = *stream;
    self->stream.close = close_zstd;
    self->stream.unpacks = TRUE;
    *stream = &self->stream;
    if (!(self->context = ZSTD_createDCtx()))
        return tp_fail_memory(error);
    ZSTD_DCtx_setParameter(self->context, ZSTD_d_windowLogMax,
                           ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
    return TRUE;
}

/* It may open with a frame to skip. */
static gboolean is_zstd(tp_span head)
{
    return tp_starts(head, "\x28\xb5\x2f\xfd") || tp_starts(head, "P*M\x18");
}

static gboolean is_otherwise_compressed(tp_span head)
{
    if (tp_span_length(head) < 10)
        return FALSE;
    tp_span after_level = {head.at + 4, head.end};
    return tp_starts(head, "\3757zXZ") ||
           (tp_starts(head, "BZh") && tp_starts(after_level, "1AY&SY"));
}

gboolean tp_stream_decompress(tp_stream **stream, GError **error)
{
    for (int layers = 0; layers <= TP_MOST_WRAPPINGS; layers++) {
        tp_span head;
        if (!tp_stream_peek(*stream, 512, &head, error))
            return FALSE;
        if (tp_starts(head, "\x1f\x8b"))
            *stream = open_gzip(*stream);
        else if (!is_zstd(head) && !is_otherwise_compressed(head))
            return TRUE;
        else if (!(is_zstd(head) ? open_zstd : tp_stream_unfilter)(stream, error))
            return FALSE;
    }
    return tp_fail(error, TP_ERROR_INPUT,
                   "%s: compressed more than %d times over, which is the limit", (*stream)->name,
                   TP_MOST_WRAPPINGS);
}
