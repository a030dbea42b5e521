/* The public job: a call as it is collected, and what its last run left. */
#ifndef TP_API_PUBLIC_JOB_H
#define TP_API_PUBLIC_JOB_H

#include "api/commands/command.h"

struct topicle_job {
    const tp_command *command;
    tp_settings *settings;
    GPtrArray *arguments; /* ends with NULL */
    tp_buffer texts;      /* JSON Lines */
    size_t text_count;
    gboolean has_rows; /* of a table, among the texts */
    tp_buffer answer;  /* to the last request */
    tp_listener listener;
    topicle_output_callback output;
    void *output_user;
    GError *error;
};

#endif
