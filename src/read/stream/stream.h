/* Bytes read once from start to end, through layers that unpack and decode them. */
#ifndef TP_READ_STREAM_STREAM_H
#define TP_READ_STREAM_STREAM_H

#include "base/span.h"

/* The file or memory at the bottom of a stack of layers. */
typedef struct {
    size_t size; /* 0 if unknown */
    guint64 consumed, unpacked;
} tp_origin;

typedef struct tp_stream tp_stream;

/* Gives up to `room` bytes and returns their count: 0 at the end, -1 on failure. */
typedef gssize (*tp_pull)(tp_stream *self, char *into, size_t room, GError **error);

/* A layer's own struct starts with this one. */
struct tp_stream {
    char *name; /* for messages; valid UTF-8 */
    tp_origin *origin;
    tp_stream *below; /* owned; may be NULL */
    tp_pull pull;
    void (*close)(tp_stream *self); /* may be NULL */
    int descriptor;                 /* if this layer is a file that can seek, else -1 */
    gboolean unpacks;               /* what it gives counts toward the limit on expansion */
    gboolean ended;
    tp_buffer ahead; /* pulled, and from `taken` on not yet read */
    size_t taken;
};

/* A path of "-" is standard input. */
tp_stream *tp_stream_open(const char *path, GError **error);
/* The bytes must outlive the stream. */
tp_stream *tp_stream_of_bytes(const char *name, tp_span bytes);
/* A zeroed layer of `size` bytes, with the name and origin of `parent`, which it does not own. */
void *tp_stream_new(size_t size, const tp_stream *parent, tp_pull pull);
void tp_stream_free(tp_stream *stream);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_stream, tp_stream_free)

gssize tp_stream_read(tp_stream *stream, char *into, size_t room, GError **error);

/* Shows at least the next `length` bytes, or all that are left, until the stream is next used. */
gboolean tp_stream_peek(tp_stream *stream, size_t length, tp_span *bytes, GError **error);
/* Consumes bytes that have been peeked at. */
void tp_stream_drop(tp_stream *stream, size_t length);

/* Appends the rest, and fails if that is more than `limit` bytes. */
gboolean tp_stream_read_all(tp_stream *stream, tp_buffer *out, size_t limit, GError **error);

/* Where the last whole record in `bytes` ends, or NULL if none does. */
typedef const char *(*tp_cutter)(const void *data, tp_span bytes);

const char *tp_cut_lines(const void *data, tp_span bytes);

/* Replaces `piece` with about `size` bytes of whole records or, setting *last, with all the rest.
 * A record beyond the limit on size leaves a piece longer than TP_MOST_RECORD_BYTES. */
gboolean tp_stream_take(tp_stream *stream, size_t size, tp_cutter cut, const void *data,
                        tp_buffer *piece, gboolean *last, GError **error);

/* These two put layers on *stream, which stays the caller's to free. */

/* Undoes gzip, xz, zstd and bzip2. */
gboolean tp_stream_decompress(tp_stream **stream, GError **error);
/* Converts to UTF-8, which is not yet validated, from the encoding that a byte-order mark gives,
 * else `encoding`, else the one that XML or HTML declares. Lines then end in LF or CR LF. */
gboolean tp_stream_decode(tp_stream **stream, const char *encoding, GError **error);

gboolean tp_check_encoding(const char *encoding, GError **error);
/* What to tell the user about a byte that tp_find_invalid found. */
const char *tp_invalid_text_cause(char byte);

#endif
