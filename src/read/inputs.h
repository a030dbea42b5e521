/* The files that the user's arguments stand for. */
#ifndef TP_READ_INPUTS_H
#define TP_READ_INPUTS_H

#include "base/context.h"
#include "base/span.h"

typedef enum {
    TP_NOT_SKIPPED,
    TP_SKIPPED_HIDDEN,
    TP_SKIPPED_HIDDEN_SHEET,
    TP_SKIPPED_UNKNOWN,
    TP_SKIPPED_TEXTLESS,
    TP_SKIPPED_PDF,
    TP_SKIPPED_EMPTY,
    TP_SKIPPED_OUTPUT,
    TP_SKIPPED_COUNT,
} tp_skip_reason;

typedef struct {
    char *path;
    size_t label_at; /* where the part below a given folder starts; 0 if it was itself given */
    size_t size;
    tp_skip_reason skipped;
    tp_span bytes; /* if set, the content, and the path is only a name */
} tp_input;

/* Appends a tp_input to `inputs` for each file, taking each folder's in sorted order. */
gboolean tp_list_inputs(tp_context *context, const char *const *arguments, tp_buffer *inputs,
                        GError **error);
void tp_inputs_clear(tp_buffer *inputs);

/* Whether any part of the path is a name that file managers hide. */
gboolean tp_is_hidden(const char *path);

#endif
