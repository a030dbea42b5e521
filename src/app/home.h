/* The folder that the app works in. Results are in that folder itself, under the name "", or in its
 * subfolders. Files that the user gives are kept in numbered batches. Threads may share it. */
#ifndef TP_APP_HOME_H
#define TP_APP_HOME_H

#include <json.h>
#include <stdio.h>

#include "app/results.h"

typedef struct app_home app_home;

/* `path` is as app_options has it. Nothing is written until there is something to keep. */
app_home *app_home_new(const char *path);

/* Removes the batches that no results were made from. */
void app_home_free(app_home *self);

/* Adds "home", and "results" with each one's "name" and "saved" time. */
void app_home_describe(const app_home *self, json_object *answer);

/* The home keeps the result. */
app_results *app_home_results(app_home *self, const char *name, GError **error);

/* Saves the model in a folder of its own, and gives the caller that one's name, which is like
 * `wanted`. */
char *app_home_add(app_home *self, const char *wanted, topicle_job *job, app_model *made,
                   GError **error);

/* As app_results_complete, for all. */
gboolean app_home_complete(app_home *self, gint64 microseconds, GError **error);

/* The number of a new batch, or 0. */
int app_batch_new(app_home *self, GError **error);

/* Where a file of the batch goes; its folders are made. The caller frees the path. */
char *app_batch_file(app_home *self, int batch, const char *name, GError **error);

/* Gives the job the batch's files and folders as its arguments. */
gboolean app_batch_offer(app_home *self, int batch, topicle_job *job, GError **error);

void app_batch_keep(app_home *self, int batch);

#endif
