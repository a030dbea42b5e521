/* The jobs that are running, so that another request can watch or cancel one by the name that the
 * page gave it. Threads may share the list. */
#ifndef TP_APP_TASKS_H
#define TP_APP_TASKS_H

#include <json.h>

#include "app/errors.h"

/* Start one with {0}. */
typedef struct {
    GMutex lock;
    GSList *running;
    gboolean is_closed;
} app_tasks;

typedef struct {
    app_tasks *list;
    const char *name;
    topicle_job *job;
    char stage[64];
    double done;
    gboolean is_cancelled;
} app_task;

/* The task is listed from the one call to the other. `name` may be NULL. */
void app_task_begin(app_tasks *list, app_task *task, const char *name, topicle_job *job);
void app_task_end(app_task *task);

/* Adds "stage" and "done", if a task has that name; and with `cancel`, stops it. */
void app_task_watch(app_tasks *list, const char *name, gboolean cancel, json_object *answer);

/* Cancels every task, and any that begins later. */
void app_tasks_close(app_tasks *list);

#endif
