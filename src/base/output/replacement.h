/* What happens to a folder's old files when a new set replaces them. Unchanged ones are removed,
 * and those that the user may have edited are kept under another name. */
#ifndef TP_BASE_OUTPUT_REPLACEMENT_H
#define TP_BASE_OUTPUT_REPLACEMENT_H

#include "base/context.h"
#include "base/output/destination.h"

typedef struct tp_replacement tp_replacement;

/* The caller holds the folder's lock. The destination must outlive the result. */
tp_replacement *tp_replacement_new(tp_context *context, const tp_destination *destination);
void tp_replacement_free(tp_replacement *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_replacement, tp_replacement_free)

/* Announces a new file, which tp_destination_check_file has allowed. */
void tp_replacement_add(tp_replacement *self, const char *name, guint64 hash);

/* Decides on the rest of the earlier set, and writes the folder's next manifest. */
void tp_replacement_plan(tp_replacement *self, tp_buffer *manifest);

/* Removes or renames the old files, so that old and new are never mixed. A single file or a core
 * stays until its new version is renamed over it. */
gboolean tp_replacement_clear_way(tp_replacement *self, GError **error);

#endif
