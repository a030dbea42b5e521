#include "app/results.h"

#include <stdint.h>
#include <sys/stat.h>

#define MODEL_FILE "model.db"
#define EDITS_FILE "model.db-edits"

struct app_results {
    char *path;
    GMutex changing;      /* held while the model is opened, edited or saved */
    char *seen;           /* the identity of its files when it last was */
    gint64 waiting;       /* since when edits have been missing from the other files, or 0 */
    char replaced_by[17]; /* the state of the model that took the earlier one's place */
    GMutex lock;          /* guards these three, briefly */
    app_model *current, *earlier;
    topicle_job *completing;
};

app_model *app_model_new(topicle_model *model)
{
    return g_atomic_rc_box_dup(sizeof(app_model), &(app_model){model});
}

static void close_model(void *self)
{
    topicle_model_free(((app_model *)self)->model);
}

void app_model_release(app_model *self)
{
    if (self)
        g_atomic_rc_box_release_full(self, close_model);
}

app_results *app_results_new(const char *path)
{
    app_results *self = g_new0(app_results, 1);
    self->path = g_strdup(path);
    g_mutex_init(&self->changing);
    g_mutex_init(&self->lock);
    return self;
}

void app_results_free(app_results *self)
{
    app_model_release(self->current);
    app_model_release(self->earlier);
    g_mutex_clear(&self->changing);
    g_mutex_clear(&self->lock);
    g_free(self->seen);
    g_free(self->path);
    g_free(self);
}

const char *app_results_path(const app_results *self)
{
    return self->path;
}

/* All zeros unless it is a plain file. */
static struct stat status_of(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    struct stat status;
    return lstat(path, &status) == 0 && S_ISREG(status.st_mode) ? status : (struct stat){0};
}

gint64 app_saved_time(const char *path)
{
    const struct stat model = status_of(path, MODEL_FILE), edits = status_of(path, EDITS_FILE);
    return model.st_ino ? MAX(MAX(model.st_mtime, edits.st_mtime), 1) : 0;
}

static char *identify_files(const char *folder)
{
    GString *identity = g_string_new(NULL);
    for (const char *const *name = (const char *const[]){MODEL_FILE, EDITS_FILE, NULL}; *name;
         name++) {
        const struct stat own = status_of(folder, *name);
        g_string_append_printf(identity, "%jx %jx.%lx ", (uintmax_t)own.st_ino,
                               (uintmax_t)own.st_mtim.tv_sec, own.st_mtim.tv_nsec);
    }
    return g_string_free(identity, FALSE);
}

static app_model *take(app_results *self, app_model *const *slot)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    return *slot ? g_atomic_rc_box_acquire(*slot) : NULL;
}

static void keep(app_results *self, app_model **slot, app_model *model)
{
    g_mutex_lock(&self->lock);
    app_model *old = *slot;
    *slot = model ? g_atomic_rc_box_acquire(model) : NULL;
    g_mutex_unlock(&self->lock);
    app_model_release(old);
}

/* These three need `changing` to be held. */

static void note_files(app_results *self, char *identity)
{
    g_free(self->seen);
    self->seen = identity;
    self->waiting = status_of(self->path, EDITS_FILE).st_ino ? g_get_monotonic_time() : 0;
}

static gboolean refresh(app_results *self, topicle_job *job, GError **error)
{
    g_autofree char *identity = identify_files(self->path);
    if (self->current && g_str_equal(identity, self->seen))
        return TRUE;
    topicle_model *model = NULL;
    if (!app_check(job, topicle_job_open(job, self->path, &model), error))
        return FALSE;
    g_autoptr(app_model) opened = app_model_new(model);
    keep(self, &self->current, opened);
    note_files(self, g_steal_pointer(&identity));
    return TRUE;
}

static gboolean save(app_results *self, topicle_job *job, const app_model *own, unsigned flags,
                     GError **error)
{
    if (!app_check(job, topicle_job_save(job, own->model, self->path, flags), error))
        return FALSE;
    note_files(self, identify_files(self->path));
    return TRUE;
}

static gboolean check_state(const app_model *own, const char *state, GError **error)
{
    char found[17];
    if (!state)
        return TRUE;
    topicle_model_state(own->model, found);
    return g_str_equal(found, state) ||
           app_fail(error, APP_CONFLICT, "the topics have been changed elsewhere");
}

/* A question does not wait for a save, since the model in memory is then the newest. */
app_model *app_results_model(app_results *self, topicle_job *job, const char *state, GError **error)
{
    g_autoptr(app_model) own = take(self, &self->current);
    if (!own)
        g_mutex_lock(&self->changing);
    if (!own || g_mutex_trylock(&self->changing)) {
        app_model_release(own);
        own = refresh(self, job, error) ? take(self, &self->current) : NULL;
        g_mutex_unlock(&self->changing);
    }
    return own && check_state(own, state, error) ? g_steal_pointer(&own) : NULL;
}

static GMutexLocker *begin_change(app_results *self)
{
    g_mutex_lock(&self->lock);
    if (self->completing)
        topicle_job_cancel(self->completing);
    g_mutex_unlock(&self->lock);
    return g_mutex_locker_new(&self->changing);
}

gboolean app_results_edit(app_results *self, topicle_job *job, const char *request,
                          const char **answer, GError **error)
{
    g_autoptr(GMutexLocker) locker = begin_change(self);
    if (!refresh(self, job, error) ||
        !app_check(job, topicle_job_request(job, self->current->model, request, answer), error))
        return FALSE;
    if (!save(self, job, self->current, TOPICLE_SAVE_QUICK, error)) {
        keep(self, &self->current, NULL);
        return FALSE;
    }
    return TRUE;
}

gboolean app_results_replace(app_results *self, topicle_job *job, app_model *made,
                             const char *state, gboolean force, GError **error)
{
    g_autoptr(GMutexLocker) locker = begin_change(self);
    if (state && !(refresh(self, job, error) && check_state(self->current, state, error)))
        return FALSE;
    if (!save(self, job, made, state && force ? TOPICLE_SAVE_FORCE : 0, error))
        return FALSE;
    keep(self, &self->earlier, state ? self->current : NULL);
    keep(self, &self->current, made);
    topicle_model_state(made->model, self->replaced_by);
    return TRUE;
}

app_model *app_results_earlier(app_results *self, const char *state)
{
    g_autoptr(GMutexLocker) locker = begin_change(self);
    return g_str_equal(state, self->replaced_by) ? take(self, &self->earlier) : NULL;
}

static void set_completing(app_results *self, topicle_job *job)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    self->completing = job;
}

gboolean app_results_complete(app_results *self, gint64 microseconds, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->changing);
    if (!self->waiting || g_get_monotonic_time() - self->waiting < microseconds)
        return TRUE;
    g_autoptr(topicle_job) job = topicle_job_new("edit");
    g_autoptr(GError) failure = NULL;
    set_completing(self, job);
    if (refresh(self, job, &failure) && self->waiting)
        save(self, job, self->current, 0, &failure);
    set_completing(self, NULL);
    if (!failure || failure->code == APP_CANCELLED || failure->code == APP_CONFLICT) {
        self->waiting = failure ? g_get_monotonic_time() : 0;
        return TRUE;
    }
    self->waiting = 0;
    g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
}
