/* What becomes of a folder's old files when a new set takes their place. Those that are as topicle
 * wrote them go, and those that may hold somebody's work are kept. */
#ifndef TP_BASE_OUTPUT_SUCCESSION_H
#define TP_BASE_OUTPUT_SUCCESSION_H

#include "base/context.h"
#include "base/output/destination.h"

typedef struct tp_succession tp_succession;

/* The caller holds the folder's lock. The destination must outlive the result. */
tp_succession *tp_succession_new(tp_context *context, const tp_destination *destination);
void tp_succession_free(tp_succession *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_succession, tp_succession_free)

/* Announces a new file, which tp_destination_check_file has allowed. */
void tp_succession_add(tp_succession *self, const char *name, guint64 hash);

/* Decides on the rest of the earlier set, and writes the folder's next manifest. */
void tp_succession_plan(tp_succession *self, tp_buffer *manifest);

/* Clears the way, so that old and new never stand side by side. A single file or a core stays for
 * its successor to replace in one step. */
gboolean tp_succession_clear_way(tp_succession *self, GError **error);

#endif
