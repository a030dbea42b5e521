/* Commands. Each lives in a file of its own here, and has a line in commands.c. */
#ifndef TP_API_COMMANDS_COMMAND_H
#define TP_API_COMMANDS_COMMAND_H

#include "base/buffer.h"
#include "base/context.h"
#include "base/settings.h"
#include "topicle.h"

typedef struct {
    tp_context *context;
    tp_settings *settings;
    const char *const *arguments; /* ends with NULL; there are at least least_arguments */
    tp_buffer *out;               /* what the command prints */
    const char *command;
    tp_buffer *answer;       /* the job keeps it for its caller */
    struct tp_model **model; /* if set, takes the model that cluster makes */
} tp_call;

typedef struct {
    topicle_command_info info;
    size_t least_arguments;
    const tp_option_group *const *groups; /* ends with tp_job_option_group, then NULL */
    gboolean (*run)(tp_call *call, GError **error);
    gboolean is_shared; /* among the ranks; otherwise the first runs it alone */
} tp_command;

typedef struct {
    gint64 threads;
} tp_job_options;

extern const tp_option_group tp_job_option_group;

/* NULL if there is none. */
const tp_command *tp_find_command(const char *name);

/* Runs `work` in place of the job's command, for the library's calls that take data in memory. */
typedef gboolean (*tp_job_work)(tp_call *call, void *data, GError **error);
topicle_status tp_job_perform(topicle_job *job, tp_job_work work, void *data);

#endif
