/* The records that a download has received, kept in SQLite beside its file so that they survive an
 * interruption. They are held by PMID, beside the search's own list. */
#ifndef TP_FETCH_SPOOL_H
#define TP_FETCH_SPOOL_H

#include "base/context.h"

#define TP_SPOOL_SUFFIX ".topicle-partial"

typedef struct tp_spool tp_spool;

/* Forgets records that are over a week old, or from another `source`. */
tp_spool *tp_spool_open(tp_context *context, const char *path, const char *source, GError **error);

/* Removes the file if it is empty or was discarded. */
void tp_spool_close(tp_spool *spool);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_spool, tp_spool_close)

/* Lends the record until the next call; NULL if there is none. */
const char *tp_spool_get(tp_spool *spool, const char *key);
void tp_spool_put(tp_spool *spool, const char *key, const char *record);

/* Puts the additions on disk, and reports any failure so far. */
gboolean tp_spool_save(tp_spool *spool, GError **error);

gboolean tp_spool_is_empty(tp_spool *spool);
void tp_spool_discard(tp_spool *spool);

#endif
