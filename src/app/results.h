/* One folder of results, and its model, which stays open. Other programs may change the folder, so
 * the model is opened again whenever its files differ. Threads may share it. */
#ifndef TP_APP_RESULTS_H
#define TP_APP_RESULTS_H

#include "app/errors.h"

/* Counted by reference, so that a question can finish on a model that has been replaced. */
typedef struct {
    topicle_model *model;
} app_model;

/* Takes the model. */
app_model *app_model_new(topicle_model *model);
void app_model_release(app_model *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(app_model, app_model_release)

typedef struct app_results app_results;

/* Reads nothing yet. */
app_results *app_results_new(const char *path);
void app_results_free(app_results *self);

const char *app_results_path(const app_results *self);

/* When the folder's model was last saved, in seconds since 1970; 0 if it holds none. A link to a
 * model elsewhere does not count. */
gint64 app_saved_time(const char *path);

/* The caller releases the result. Fails unless the model is in the `state`, if that is given. */
app_model *app_results_model(app_results *self, topicle_job *job, const char *state,
                             GError **error);

/* Makes the edit and saves it, or does neither. */
gboolean app_results_edit(app_results *self, topicle_job *job, const char *request,
                          const char **answer, GError **error);

/* Saves `made` in the folder. With a `state`, it replaces the model there, which must be in that
 * state, and whose edits are dropped only if `force` is set. */
gboolean app_results_replace(app_results *self, topicle_job *job, app_model *made,
                             const char *state, gboolean force, GError **error);

/* The model that was last replaced here, if by one in that state; or NULL. The caller releases it.
 */
app_model *app_results_earlier(app_results *self, const char *state);

/* Rewrites the other files if edits have waited for so long. The next edit interrupts it. */
gboolean app_results_complete(app_results *self, gint64 microseconds, GError **error);

#endif
