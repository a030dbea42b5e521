#include "app/tasks.h"

static int note_progress(void *user, const char *stage, double done)
{
    app_task *task = user;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&task->list->lock);
    g_strlcpy(task->stage, stage, sizeof task->stage);
    task->done = done;
    return task->is_cancelled;
}

static void cancel_task(app_task *task)
{
    task->is_cancelled = TRUE; /* a job forgets it between two of the task's steps */
    topicle_job_cancel(task->job);
}

void app_task_begin(app_tasks *list, app_task *task, const char *name, topicle_job *job)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&list->lock);
    *task = (app_task){list, name, job, .done = -1};
    topicle_job_on_progress(job, note_progress, task);
    list->running = g_slist_prepend(list->running, task);
    if (list->is_closed)
        cancel_task(task);
}

void app_task_end(app_task *task)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&task->list->lock);
    task->list->running = g_slist_remove(task->list->running, task);
}

void app_task_watch(app_tasks *list, const char *name, gboolean cancel, json_object *answer)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&list->lock);
    for (GSList *link = list->running; link; link = link->next) {
        app_task *task = link->data;
        if (g_strcmp0(task->name, name) != 0)
            continue;
        json_object_object_add(answer, "stage", json_object_new_string(task->stage));
        json_object_object_add(answer, "done", json_object_new_double(task->done));
        if (cancel)
            cancel_task(task);
    }
}

void app_tasks_close(app_tasks *list)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&list->lock);
    list->is_closed = TRUE;
    for (GSList *link = list->running; link; link = link->next)
        cancel_task(link->data);
}
