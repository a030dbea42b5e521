/* What one job runs in: its threads, its progress and notes, and its cancellation. */
#ifndef TP_BASE_CONTEXT_H
#define TP_BASE_CONTEXT_H

#include <stdatomic.h>

#include "base/error.h"

/* The job's caller. Callbacks may be NULL; they run on any thread, but one at a time. */
typedef struct {
    /* `done` runs from 0 to 1, or is negative if unknown. Nonzero cancels the job. */
    int (*progress)(void *user, const char *stage, double done);
    void *progress_user;
    void (*note)(void *user, const char *text);
    void *note_user;
    atomic_bool cancelled;
    atomic_int unfinished_outputs; /* temporary files that a sudden exit would leave behind */
} tp_listener;

typedef struct tp_context tp_context;

/* 0 threads means one a core. The listener may be NULL, and must outlive the context. */
tp_context *tp_context_new(int threads, tp_listener *listener);
void tp_context_free(tp_context *context);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_context, tp_context_free)

tp_listener *tp_context_listener(tp_context *context);
struct tp_pool *tp_context_pool(const tp_context *context);

/* These three may be called from any thread. */
void tp_progress(tp_context *context, const char *stage, double done);
gboolean tp_keep_going(tp_context *context, GError **error);
/* Tells the user something worth knowing, in one sentence without a final full stop. */
void tp_note(tp_context *context, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* A note on a routine choice. It is held back until tp_speak_remarks, so that a failed run shows
 * only its error. */
void tp_remark(tp_context *context, const char *format, ...) G_GNUC_PRINTF(2, 3);
void tp_speak_remarks(tp_context *context);

/* The notes so far, as strings. The context keeps them. */
const GPtrArray *tp_notes(const tp_context *context);

#endif
