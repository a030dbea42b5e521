/* The SQLite file of a model, seen as named runs of bytes, each guarded by checksums. */
#ifndef TP_MODEL_FILE_PARTS_H
#define TP_MODEL_FILE_PARTS_H

#include <sqlite3.h>
#include <stdint.h>

#include "base/buffer.h"

enum {
    TP_MODEL_FORMAT = 2,
};

typedef struct tp_parts tp_parts;

/* Starts to fill the empty file at `path`, which messages call `name`. Nothing guards a file that
 * is left unfinished: it must be a temporary one. */
tp_parts *tp_parts_create(const char *path, const char *name, gboolean is_large, GError **error);
gboolean tp_parts_put(tp_parts *parts, const char *name, const char *bytes, size_t length,
                      GError **error);
gboolean tp_parts_finish(tp_parts *parts, GError **error);

/* For tables beside the parts. */
sqlite3 *tp_parts_database(const tp_parts *parts);
/* Reports the database's last failure, and gives FALSE. */
gboolean tp_parts_fail(const tp_parts *parts, GError **error);

/* The file may hold anything. Threads may share the result. */
tp_parts *tp_parts_open(const char *path, GError **error);
/* Replaces the buffer's content. */
gboolean tp_parts_get(tp_parts *parts, const char *name, tp_buffer *bytes, GError **error);
size_t tp_parts_file_size(const tp_parts *parts);
uint32_t tp_parts_format(const tp_parts *parts);

/* Reports that `what` is not as it should be, and gives FALSE. */
gboolean tp_parts_damaged(const tp_parts *parts, const char *what, GError **error);
/* Reports that only a newer topicle can read the file, and gives FALSE. */
gboolean tp_parts_too_new(const tp_parts *parts, GError **error);

void tp_parts_free(tp_parts *parts);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_parts, tp_parts_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

#endif
