/* A set of files that appears in a folder as a whole, or not at all. They are written under
 * temporary names; freeing the set without committing it leaves the folder as it was. */
#ifndef TP_BASE_OUTPUT_OUTPUT_H
#define TP_BASE_OUTPUT_OUTPUT_H

#include "base/context.h"
#include "base/output/destination.h"

typedef struct tp_output tp_output;

/* Makes the folder if need be, waits until no other set is being written there, and checks the
 * destination, which must outlive the result. */
tp_output *tp_output_begin(tp_context *context, const tp_destination *destination, GError **error);
void tp_output_free(tp_output *output);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_output, tp_output_free)

/* Adds a file and lends the buffer that writes it. Failures are reported by the commit.
 * Add files from one thread; different threads may then write different files. */
tp_buffer *tp_output_file(tp_output *output, const char *name);

/* Adds an empty file for a library to write, and lends its temporary path and a descriptor. */
const char *tp_output_path(tp_output *output, const char *name, int *descriptor, GError **error);

/* Removes the temporary files of a run that was killed, unless another is at work there. */
void tp_output_tidy(const char *folder);

/* Lends the folder's path. */
const char *tp_output_folder(const tp_output *output);

/* Puts the files on disk, takes the earlier set away (see replacement.h), and puts the new files in
 * place: in the order added, but for the marker. */
gboolean tp_output_commit(tp_output *output, GError **error);

#endif
