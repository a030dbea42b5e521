#include "read/stream/archive.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <unistd.h>

#include "read/bounds.h"

enum {
    BLOCK = 64 << 10,
    TAR_MAGIC_AT = 257,
};

struct tp_archive {
    struct archive *handle;
    tp_stream *stream;
    GError *stream_error;
    gboolean zip, locked;
    tp_buffer held; /* a zip file that cannot seek */
    locale_t utf8;  /* libarchive converts names to the locale's encoding, or loses them */
    char *path;
    char block[BLOCK];
};

typedef struct {
    tp_stream stream;
    tp_archive *archive;
} member;

static gboolean fail(tp_archive *self, const char *name, GError **error)
{
    if (self->stream_error)
        return tp_fail(error, self->stream_error->code, "%s", self->stream_error->message);
    const char *cause = archive_error_string(self->handle);
    g_autofree char *line = g_strstrip(g_strdup(cause ? cause : "no cause given"));
    if (self->locked)
        return tp_fail(error, TP_ERROR_INPUT, "%s: locked with a password; unpack it first", name);
    return tp_fail(error, TP_ERROR_INPUT, "%s: the packed data is cut off or damaged (%s)", name,
                   line);
}

static la_ssize_t read_block(struct archive *handle, void *data, const void **block)
{
    tp_archive *self = data;
    *block = self->block;
    return tp_stream_read(self->stream, self->block, BLOCK, &self->stream_error);
}

static gboolean start_streaming(tp_archive *self, GError **error)
{
    return archive_read_open(self->handle, self, NULL, read_block, NULL) == ARCHIVE_OK ||
           fail(self, self->stream->name, error);
}

static tp_archive *new_archive(tp_stream *stream)
{
    tp_archive *self = g_new0(tp_archive, 1);
    self->stream = stream;
    self->handle = archive_read_new();
    self->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    return self;
}

void tp_archive_free(tp_archive *archive)
{
    if (!archive)
        return;
    archive_read_free(archive->handle);
    if (archive->utf8)
        freelocale(archive->utf8);
    g_clear_error(&archive->stream_error);
    tp_buffer_clear(&archive->held);
    g_free(archive->path);
    g_free(archive);
}

gboolean tp_is_zip(tp_span head)
{
    return tp_starts(head, "PK\3\4") || tp_starts(head, "PK\5\6");
}

gboolean tp_is_tar(tp_span head)
{
    return tp_span_length(head) >= 512 && tp_has(tp_span_first(head, TAR_MAGIC_AT), '\0') &&
           tp_starts((tp_span){head.at + TAR_MAGIC_AT, head.end}, "ustar");
}

gboolean tp_archive_rewind(tp_archive *archive, GError **error)
{
    archive_read_free(archive->handle);
    archive->handle = archive_read_new();
    archive_read_support_format_zip_seekable(archive->handle);
    int descriptor = archive->stream->descriptor;
    if (descriptor >= 0) {
        lseek(descriptor, 0, SEEK_SET);
        archive->stream->origin->consumed = archive->stream->origin->size;
    }
    int status = descriptor >= 0 ? archive_read_open_fd(archive->handle, descriptor, BLOCK)
                                 : archive_read_open_memory(archive->handle, archive->held.data,
                                                            archive->held.length);
    return status == ARCHIVE_OK || fail(archive, archive->stream->name, error);
}

static gboolean start(tp_archive *self, GError **error)
{
    tp_span head;
    if (!tp_stream_peek(self->stream, 4, &head, error))
        return FALSE;
    self->zip = tp_is_zip(head);
    if (self->zip)
        return (self->stream->descriptor >= 0 ||
                tp_stream_read_all(self->stream, &self->held, TP_MOST_HELD_BYTES, error)) &&
               tp_archive_rewind(self, error);
    archive_read_support_format_tar(self->handle);
    return start_streaming(self, error);
}

tp_archive *tp_archive_open(tp_stream *stream, GError **error)
{
    g_autoptr(tp_archive) self = new_archive(stream);
    return start(self, error) ? g_steal_pointer(&self) : NULL;
}

/* A tar file ends before the checksum of the gzip file around it. */
static gboolean read_to_end(tp_archive *self, GError **error)
{
    gssize count;
    while ((count = tp_stream_read(self->stream, self->block, BLOCK, error)) > 0)
        continue;
    return count == 0;
}

gboolean tp_archive_next(tp_archive *archive, const char **path, GError **error)
{
    g_clear_pointer(&archive->path, g_free);
    locale_t callers = uselocale(archive->utf8);
    int status = ARCHIVE_OK;
    while (!archive->path) {
        struct archive_entry *entry;
        status = archive_read_next_header(archive->handle, &entry);
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
            break;
        const char *name = archive_entry_pathname(entry);
        archive->locked = archive_entry_is_encrypted(entry);
        if (archive_entry_filetype(entry) == AE_IFREG)
            archive->path = g_utf8_make_valid(name ? name : "unnamed", -1);
    }
    uselocale(callers);
    *path = archive->path;
    if (status == ARCHIVE_EOF)
        return archive->zip || read_to_end(archive, error);
    return archive->path || fail(archive, archive->stream->name, error);
}

gboolean tp_archive_find(tp_archive *archive, const char *path, gboolean *found, GError **error)
{
    *found = FALSE;
    if (!tp_archive_rewind(archive, error))
        return FALSE;
    for (const char *next = ""; next && !*found;) {
        if (!tp_archive_next(archive, &next, error))
            return FALSE;
        *found = next && g_ascii_strcasecmp(next, path) == 0;
    }
    return TRUE;
}

static gssize pull_member(tp_stream *stream, char *into, size_t room, GError **error)
{
    tp_archive *archive = ((member *)stream)->archive;
    la_ssize_t count = archive_read_data(archive->handle, into, room);
    return count >= 0 || fail(archive, stream->name, error) ? count : -1;
}

tp_stream *tp_archive_member(tp_archive *archive)
{
    member *self = tp_stream_new(sizeof *self, archive->stream, pull_member);
    self->archive = archive;
    self->stream.unpacks = TRUE;
    return &self->stream;
}

static void close_filter(tp_stream *stream)
{
    tp_archive_free(((member *)stream)->archive);
}

gboolean tp_stream_unfilter(tp_stream **stream, GError **error)
{
    tp_archive *archive = new_archive(*stream);
    tp_stream *layer = tp_archive_member(archive);
    layer->below = *stream;
    layer->close = close_filter;
    *stream = layer;
    archive_read_support_filter_xz(archive->handle);
    archive_read_support_filter_bzip2(archive->handle);
    archive_read_support_format_raw(archive->handle);
    archive_read_support_format_empty(archive->handle);
    if (!start_streaming(archive, error))
        return FALSE;
    struct archive_entry *entry;
    int status = archive_read_next_header(archive->handle, &entry);
    layer->ended = status == ARCHIVE_EOF;
    return status >= ARCHIVE_WARN || fail(archive, layer->name, error);
}
