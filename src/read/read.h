/* Files, folders and standard input, in any known format, to batches of records. */
#ifndef TP_READ_READ_H
#define TP_READ_READ_H

#include "base/context.h"
#include "base/settings.h"
#include "read/inputs.h"
#include "read/record/batch.h"

typedef struct {
    char **text_fields; /* joined in this order */
    char *id_field, *title_field;
    char *encoding;
    gboolean lines;
    const tp_buffer *texts;  /* if set, JSON Lines in memory, for which the one input is a name */
    gboolean texts_are_rows; /* so their id, title and text are yet to be found */
    const struct tp_corpus
        *stored; /* if set, tp_corpus_read takes its records, and opens no input */
} tp_read_options;

extern const tp_option_group tp_read_option_group;

/* Where batches go; `prepare` and `release` may be NULL.
 * How the input is cut into batches depends on the input alone. */
typedef struct {
    /* Runs on many batches at once. What it leaves in *prepared is passed to `accept`, and then,
     * or after a failure, to `release`. */
    gboolean (*prepare)(void *data, tp_batch *batch, int worker, void **prepared, GError **error);
    /* Runs on one batch at a time, in input order. Either function may take the batch's buffers,
     * leaving {0}. */
    gboolean (*accept)(void *data, tp_batch *batch, void *prepared, GError **error);
    void (*release)(void *prepared);
    void *data;
} tp_batch_sink;

/* Reads `inputs`, which ends with NULL. Of several faults, the first in input order is reported. */
gboolean tp_read(tp_context *context, const tp_read_options *options, const char *const *inputs,
                 const tp_batch_sink *sink, GError **error);

/* The same for files that have been listed. */
gboolean tp_read_inputs(tp_context *context, const tp_read_options *options, const tp_input *inputs,
                        size_t count, const tp_batch_sink *sink, GError **error);

/* Reads bytes in memory as if they were a file called `name`. */
gboolean tp_read_bytes(tp_context *context, const tp_read_options *options, const char *name,
                       const void *bytes, size_t length, const tp_batch_sink *sink, GError **error);

#endif
