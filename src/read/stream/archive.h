/* What libarchive unpacks. Nothing is ever written to disk. */
#ifndef TP_READ_STREAM_ARCHIVE_H
#define TP_READ_STREAM_ARCHIVE_H

#include "read/stream/stream.h"

/* Puts a layer that undoes xz or bzip2 on *stream. */
gboolean tp_stream_unfilter(tp_stream **stream, GError **error);

typedef struct tp_archive tp_archive;

/* These two look at a stream's first 512 bytes. */
gboolean tp_is_zip(tp_span head);
gboolean tp_is_tar(tp_span head);

/* Opens a zip or tar file. The stream must outlive the archive, and the archive its members. */
tp_archive *tp_archive_open(tp_stream *stream, GError **error);
void tp_archive_free(tp_archive *archive);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_archive, tp_archive_free)

/* Moves to the next file, whose path is lent until the next move; NULL at the end. */
gboolean tp_archive_next(tp_archive *archive, const char **path, GError **error);
/* Of a zip file: goes back to before the first file. */
gboolean tp_archive_rewind(tp_archive *archive, GError **error);
/* Of a zip file: moves to the file with that path, if there is one. */
gboolean tp_archive_find(tp_archive *archive, const char *path, gboolean *found, GError **error);

/* The present file's content, under the archive's name. Free it before moving on. */
tp_stream *tp_archive_member(tp_archive *archive);

#endif
