/* The table given with --metadata: a row of further fields for each document. */
#ifndef TP_TEXT_CORPUS_METADATA_H
#define TP_TEXT_CORPUS_METADATA_H

#include "base/context.h"
#include "read/record/batch.h"

/* Threads may share one. */
typedef struct tp_metadata tp_metadata;

tp_metadata *tp_metadata_read(const char *path, const char *encoding, GError **error);
void tp_metadata_free(tp_metadata *table);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_metadata, tp_metadata_free)

/* Lends the fields, packed as a record's are, of the row that names the record or its file; or
 * NULL. A title is among them, as "title". */
const char *tp_metadata_fields(tp_metadata *table, const tp_record *record, const char *source);

/* After the last record: fails if the table named none, and notes those that it missed. */
gboolean tp_metadata_report(tp_context *context, tp_metadata *table, GError **error);

#endif
