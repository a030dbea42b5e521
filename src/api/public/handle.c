/* How a public model comes to be: clustered, opened or assigned. */
#include "api/public/handle.h"

#include "api/commands/assign.h"
#include "api/commands/recluster.h"
#include "api/commands/update.h"
#include "model/file/file.h"

static topicle_model *wrap(tp_model *model)
{
    if (!model)
        return NULL;
    topicle_model *self = g_new0(topicle_model, 1);
    self->current = model;
    self->ids = g_new0(const char **, model->data.corpus->block_count);
    self->stamps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_mutex_init(&self->page.lock);
    pthread_mutex_init(&self->lock, NULL);
    pthread_mutex_init(&self->editing, NULL);
    pthread_mutex_init(&self->saving, NULL);
    return self;
}

void topicle_model_free(topicle_model *model)
{
    if (!model)
        return;
    for (size_t b = 0; b < model->current->data.corpus->block_count; b++)
        g_free(model->ids[b]);
    tp_model_free(model->current);
    tp_page_cache_clear(&model->page);
    g_mutex_clear(&model->page.lock);
    g_free(model->ids);
    g_free(model->assigned);
    g_hash_table_unref(model->stamps);
    pthread_mutex_destroy(&model->lock);
    pthread_mutex_destroy(&model->editing);
    pthread_mutex_destroy(&model->saving);
    g_free(model);
}

tp_model *tp_current_model(const topicle_model *model)
{
    pthread_mutex_t *lock = (pthread_mutex_t *)&model->lock;
    pthread_mutex_lock(lock);
    tp_model *current = tp_model_ref(model->current);
    pthread_mutex_unlock(lock);
    return current;
}

gboolean tp_check_not_assigned(const topicle_model *model, GError **error)
{
    return !model->assigned ||
           tp_fail(error, TP_ERROR_OPTION,
                   "assigned documents can be read, but not asked about, edited or saved");
}

static char *absolute_file(const char *path)
{
    g_autofree char *file = tp_model_path(path);
    return g_canonicalize_filename(file, NULL);
}

const tp_model_stamp *tp_known_stamp(const topicle_model *model, const char *path)
{
    g_autofree char *file = absolute_file(path);
    return g_hash_table_lookup(model->stamps, file);
}

void tp_remember_stamp(topicle_model *model, const char *path, tp_model_stamp stamp)
{
    g_hash_table_insert(model->stamps, absolute_file(path), g_memdup2(&stamp, sizeof stamp));
}

typedef struct {
    const char *path;
    const topicle_model *source;
    topicle_model *result;
} making;

static gboolean check_call(const tp_call *call, const char *command, GError **error)
{
    if (!g_str_equal(call->command, command))
        return tp_fail(error, TP_ERROR_OPTION, "topicle_job_%s needs a job made for \"%s\"",
                       command, command);
    return call->arguments[0] ||
           tp_fail(error, TP_ERROR_OPTION, "the job has no input and no text");
}

static gboolean cluster(tp_call *call, void *data, GError **error)
{
    making *self = data;
    const char *folder = tp_settings_text(call->settings, "output");
    tp_model *model = NULL;
    tp_call keeping = *call;
    keeping.model = &model;
    const gboolean done =
        check_call(call, "cluster", error) && tp_find_command("cluster")->run(&keeping, error);
    self->result = wrap(model);
    if (model && folder)
        tp_remember_stamp(self->result, folder, tp_stamp_of(model));
    return done;
}

static gboolean recluster(tp_call *call, void *data, GError **error)
{
    making *self = data;
    g_autoptr(tp_model) source = tp_current_model(self->source);
    if (!g_str_equal(call->command, "cluster") || call->arguments[0])
        return tp_fail(error, TP_ERROR_OPTION,
                       "topicle_job_recluster needs a job made for \"cluster\", without inputs");
    return tp_check_not_assigned(self->source, error) &&
           (self->result = wrap(tp_recluster_call(call, source, error)));
}

static gboolean open_model(tp_call *call, void *data, GError **error)
{
    making *self = data;
    self->result = wrap(tp_model_open(call->context, self->path, error));
    if (self->result)
        tp_remember_stamp(self->result, self->path, self->result->current->opened);
    return self->result != NULL;
}

static gboolean assign(tp_call *call, void *data, GError **error)
{
    making *self = data;
    g_autoptr(tp_model) source = tp_current_model(self->source);
    if (!check_call(call, "assign", error) ||
        !(self->result = wrap(tp_assign_call(call, source, call->arguments, error))))
        return FALSE;
    self->result->assigned = tp_count_by_topic(self->result->current);
    return TRUE;
}

static void copy_stamp(void *file, void *stamp, void *stamps)
{
    g_hash_table_insert(stamps, g_strdup(file), g_memdup2(stamp, sizeof(tp_model_stamp)));
}

/* The result may be saved wherever its source could be. */
static gboolean update(tp_call *call, void *data, GError **error)
{
    making *self = data;
    pthread_mutex_t *saving = (pthread_mutex_t *)&self->source->saving;
    const char *folder = tp_settings_text(call->settings, "output");
    g_autoptr(tp_model) source = tp_current_model(self->source);
    if (!check_call(call, "update", error) || !tp_check_not_assigned(self->source, error) ||
        !(self->result = wrap(tp_update_call(call, source, error))))
        return FALSE;
    pthread_mutex_lock(saving);
    g_hash_table_foreach(self->source->stamps, copy_stamp, self->result->stamps);
    pthread_mutex_unlock(saving);
    if (folder)
        tp_remember_stamp(self->result, folder, tp_stamp_of(self->result->current));
    return TRUE;
}

static topicle_status make(topicle_job *job, tp_job_work work, making self, topicle_model **result)
{
    const topicle_status status = tp_job_perform(job, work, &self);
    if (status != TOPICLE_OK)
        g_clear_pointer(&self.result, topicle_model_free);
    *result = self.result;
    return status;
}

topicle_status topicle_job_cluster(topicle_job *job, topicle_model **model)
{
    return make(job, cluster, (making){0}, model);
}

topicle_status topicle_job_recluster(topicle_job *job, const topicle_model *model,
                                     topicle_model **anew)
{
    return make(job, recluster, (making){.source = model}, anew);
}

topicle_status topicle_job_open(topicle_job *job, const char *path, topicle_model **model)
{
    return make(job, open_model, (making){.path = path}, model);
}

topicle_status topicle_job_assign(topicle_job *job, topicle_model *model, topicle_model **assigned)
{
    return make(job, assign, (making){.source = model}, assigned);
}

topicle_status topicle_job_update(topicle_job *job, topicle_model *model, topicle_model **updated)
{
    return make(job, update, (making){.source = model}, updated);
}
