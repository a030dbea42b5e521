#include "read/stream/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/os.h"
#include "read/bounds.h"

typedef struct {
    tp_stream stream;
    tp_origin origin;
    int descriptor;
    tp_span bytes;
} bottom;

static gssize pull_file(tp_stream *stream, char *into, size_t room, GError **error)
{
    ssize_t count;
    do
        count = read(((bottom *)stream)->descriptor, into, room);
    while (count < 0 && errno == EINTR);
    if (count < 0)
        (void)tp_fail_system(error, stream->name, errno);
    else
        stream->origin->consumed += (size_t)count;
    return count;
}

static void close_file(tp_stream *stream)
{
    close(((bottom *)stream)->descriptor);
}

static gssize pull_memory(tp_stream *stream, char *into, size_t room, GError **error)
{
    tp_span *rest = &((bottom *)stream)->bytes;
    size_t count = MIN(room, tp_span_length(*rest));
    memcpy(into, rest->at, count);
    rest->at += count;
    stream->origin->consumed += count;
    return (gssize)count;
}

static bottom *new_bottom(const char *name, tp_pull pull)
{
    bottom *self = g_new0(bottom, 1);
    self->stream =
        (tp_stream){g_utf8_make_valid(name, -1), &self->origin, .pull = pull, .descriptor = -1};
    return self;
}

tp_stream *tp_stream_open(const char *path, GError **error)
{
    if (strcmp(path, "-") == 0) {
        bottom *self = new_bottom("standard input", pull_file);
        self->descriptor = STDIN_FILENO;
        return &self->stream;
    }
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        (void)tp_fail_system(error, path, errno);
        return NULL;
    }
    bottom *self = new_bottom(path, pull_file);
    self->descriptor = descriptor;
    self->stream.close = close_file;
    struct stat status;
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)) {
        self->origin.size = (size_t)status.st_size;
        self->stream.descriptor = descriptor;
    }
    return &self->stream;
}

tp_stream *tp_stream_of_bytes(const char *name, tp_span bytes)
{
    bottom *self = new_bottom(name, pull_memory);
    self->bytes = bytes;
    self->origin.size = tp_span_length(bytes);
    return &self->stream;
}

void *tp_stream_new(size_t size, const tp_stream *parent, tp_pull pull)
{
    tp_stream *stream = g_malloc0(size);
    *stream = (tp_stream){g_strdup(parent->name), parent->origin, .pull = pull, .descriptor = -1};
    return stream;
}

void tp_stream_free(tp_stream *stream)
{
    if (!stream)
        return;
    if (stream->close)
        stream->close(stream);
    tp_stream_free(stream->below);
    tp_buffer_clear(&stream->ahead);
    g_free(stream->name);
    g_free(stream);
}

static gssize pull(tp_stream *stream, char *into, size_t room, GError **error)
{
    gssize count = stream->ended ? 0 : stream->pull(stream, into, room, error);
    stream->ended = count == 0;
    if (count <= 0 || !stream->unpacks)
        return count;
    tp_origin *origin = stream->origin;
    origin->unpacked += (size_t)count;
    if (origin->unpacked <= TP_FREE_EXPANSION ||
        origin->unpacked / TP_MOST_EXPANSION <= origin->consumed)
        return count;
    tp_set_error(error, TP_ERROR_INPUT,
                 "%s: unpacks to more than %d times its size, which is the limit; if that is as "
                 "it should be, unpack it first",
                 stream->name, TP_MOST_EXPANSION);
    return -1;
}

gssize tp_stream_read(tp_stream *stream, char *into, size_t room, GError **error)
{
    size_t count = MIN(room, stream->ahead.length - stream->taken);
    if (!count)
        return pull(stream, into, room, error);
    memcpy(into, stream->ahead.data + stream->taken, count);
    tp_stream_drop(stream, count);
    return (gssize)count;
}

/* Appends what `get` gives until `out` holds `length` bytes or the stream ends. */
static gboolean fill(tp_stream *stream, tp_pull get, tp_buffer *out, size_t length, GError **error)
{
    for (gssize count = 1; count && out->length < length; out->length += (size_t)count) {
        char *room = tp_buffer_reserve(out, length - out->length);
        if (!room)
            return tp_fail_memory(error);
        if ((count = get(stream, room, length - out->length, error)) < 0)
            return FALSE;
    }
    return TRUE;
}

gboolean tp_stream_peek(tp_stream *stream, size_t length, tp_span *bytes, GError **error)
{
    if (stream->ahead.length - stream->taken < length &&
        !fill(stream, pull, &stream->ahead, stream->taken + length, error))
        return FALSE;
    *bytes = tp_span_in(&stream->ahead);
    bytes->at += stream->taken;
    return TRUE;
}

void tp_stream_drop(tp_stream *stream, size_t length)
{
    stream->taken += length;
    if (stream->taken == stream->ahead.length)
        stream->taken = stream->ahead.length = 0;
}

gboolean tp_stream_read_all(tp_stream *stream, tp_buffer *out, size_t limit, GError **error)
{
    for (size_t length = 64 << 10;; length = MIN(2 * length, limit + 1)) {
        if (!fill(stream, tp_stream_read, out, length, error))
            return FALSE;
        if (out->length < length)
            return TRUE;
        if (out->length > limit)
            return tp_fail(error, TP_ERROR_INPUT,
                           "%s: larger than %zu MiB, the limit for a file of this kind",
                           stream->name, limit / TP_MIB);
    }
}

const char *tp_cut_lines(const void *data, tp_span bytes)
{
    const char *newline = tp_memrchr(bytes.at, '\n', tp_span_length(bytes));
    return newline ? newline + 1 : NULL;
}

static gboolean put_back(tp_stream *stream, tp_span bytes, GError **error)
{
    tp_buffer *ahead = &stream->ahead;
    size_t length = tp_span_length(bytes), waiting = ahead->length - stream->taken;
    if (!tp_buffer_reserve(ahead, length))
        return tp_fail_memory(error);
    memmove(ahead->data + length, ahead->data + stream->taken, waiting);
    memcpy(ahead->data, bytes.at, length);
    ahead->length = length + waiting;
    stream->taken = 0;
    return TRUE;
}

gboolean tp_stream_take(tp_stream *stream, size_t size, tp_cutter cut, const void *data,
                        tp_buffer *piece, gboolean *last, GError **error)
{
    piece->length = 0;
    for (;; size = MIN(2 * size, TP_MOST_RECORD_BYTES + 1)) {
        if (!fill(stream, tp_stream_read, piece, size, error))
            return FALSE;
        *last = piece->length < size;
        tp_span bytes = tp_span_in(piece);
        const char *end =
            cut && !*last ? cut(data, tp_span_first(bytes, TP_MOST_RECORD_BYTES)) : NULL;
        if (end && end > bytes.at) {
            piece->length = (size_t)(end - bytes.at);
            return put_back(stream, (tp_span){end, bytes.end}, error);
        }
        if (*last || size > TP_MOST_RECORD_BYTES)
            return TRUE;
    }
}
