/* The hidden list of the files that topicle wrote in a folder, with a hash of each. */
#ifndef TP_BASE_OUTPUT_MANIFEST_H
#define TP_BASE_OUTPUT_MANIFEST_H

#include "base/buffer.h"

/* Starts the name of every hidden file of topicle's own. */
#define TP_OWN_PREFIX ".topicle-"
#define TP_MANIFEST_FILE TP_OWN_PREFIX "files"

/* Kinds of file. Any other word names a set of results. */
#define TP_KIND_SINGLE "single" /* it stands alone under a name that the user chose */
#define TP_KIND_KEPT "kept"     /* a changed result that was moved aside */
#define TP_KIND_RUN "run"       /* the set that has a summary */

typedef struct {
    guint64 hash; /* 0 if it is not known */
    char kind[16];
} tp_written;

/* A manifest maps a file's name to its tp_written. One that cannot be read is empty. */
GTree *tp_manifest_new(void);
GTree *tp_manifest_read(const char *folder);
void tp_manifest_put(GTree *manifest, const char *name, const char *kind, guint64 hash);
void tp_manifest_write(GTree *manifest, tp_buffer *out);

/* Whether the file is listed, and does not stand alone. */
gboolean tp_manifest_has_result(GTree *manifest, const char *name);

/* The hash of a file's content; 0 for a link, or anything else that is not a readable file. */
guint64 tp_hash_file(const char *path);

#endif
