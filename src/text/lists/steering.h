/* The files with which people steer a run, as they type them or a spreadsheet saves them. */
#ifndef TP_TEXT_LISTS_STEERING_H
#define TP_TEXT_LISTS_STEERING_H

#include "base/context.h"
#include "text/lists/weights_file.h"
#include "text/options.h"

typedef struct {
    GArray *weights;       /* tp_weight_line */
    GPtrArray *stop_words; /* strings */
    GPtrArray *synonyms;   /* NULL-terminated string arrays */
} tp_steering;

/* Reads the files that the options name. */
tp_steering *tp_steering_read(const tp_text_options *options, const char *encoding, GError **error);
void tp_steering_free(tp_steering *steering);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_steering, tp_steering_free)

/* Notes that the keywords match nothing, if there are any. */
void tp_note_unmatched(tp_context *context, const char *what, const GPtrArray *keywords);

#endif
