/* topicle_job_save: an open model to a folder of results, or to a file of its own. */
#include "api/folder.h"
#include "api/public/handle.h"
#include "base/files.h"

typedef struct {
    topicle_model *handle;
    const char *path;
    unsigned flags;
} request;

/* What the model at the path must still be, or NULL if that does not matter. */
static const tp_model_stamp *expected_stamp(const request *self)
{
    g_autofree char *file = tp_model_path(self->path);
    return !(self->flags & TOPICLE_SAVE_FORCE) && g_file_test(file, G_FILE_TEST_EXISTS)
               ? tp_known_stamp(self->handle, file)
               : NULL;
}

/* The caller holds the folder's lock. */
static gboolean check_unchanged(const char *path, const tp_model_stamp *known,
                                tp_model_stamp *found, GError **error)
{
    return !known ||
           (tp_read_stamp(path, found, error) &&
            ((found->state == known->state && found->edits == known->edits) ||
             tp_fail(
                 error, TP_ERROR_CONFLICT,
                 "%s: the model there has been changed since this one was opened or saved; open "
                 "it again, or save it elsewhere",
                 path)));
}

static gboolean save_file(tp_context *context, const request *self, const tp_model *model,
                          GError **error)
{
    g_auto(tp_destination) destination = {0};
    g_auto(tp_saving) saving = {0};
    return tp_choose_export(model, self->path, self->flags & TOPICLE_SAVE_FORCE, &destination,
                            error) &&
           (saving.output = tp_output_begin(context, &destination, error)) &&
           check_unchanged(self->path, expected_stamp(self), &(tp_model_stamp){0}, error) &&
           (saving.writer = tp_model_writer_new(context, &model->data, saving.output,
                                                destination.name, error)) &&
           tp_model_writer_finish(saving.writer, model, error) &&
           tp_output_commit(saving.output, error);
}

/* A folder that this model came from or went to may hold only what it last saw there. Any other is
 * treated as cluster would treat it. */
static gboolean save_folder(tp_context *context, const request *self, const tp_model *model,
                            GError **error)
{
    const gboolean force = (self->flags & TOPICLE_SAVE_FORCE) != 0;
    const tp_model_stamp *known = expected_stamp(self);
    const gboolean is_quick = self->flags & TOPICLE_SAVE_QUICK && known && known->state &&
                              tp_folder_holds(self->path, TP_SUMMARY_FILE);
    g_auto(tp_destination) destination = {0};
    const tp_file_set *set = known ? &tp_revised_files : &tp_model_files;
    tp_destination_set_folder(&destination, self->path, is_quick ? &tp_edit_files : set, force);
    for (uint32_t i = 0; !known && i < model->data.corpus->sources.count; i++)
        tp_destination_add_input(&destination, tp_name(&model->data.corpus->sources, i));
    g_auto(tp_saving) saving = {tp_output_begin(context, &destination, error)};
    tp_model_stamp found = {0};
    if (!saving.output || !check_unchanged(self->path, known, &found, error))
        return FALSE;
    if (is_quick)
        return tp_write_edits(model, found.base, saving.output, error) &&
               tp_output_commit(saving.output, error);
    return tp_saving_add_model(context, &saving, &model->data, error) &&
           tp_saving_commit(context, &saving, model, error);
}

static gboolean save(tp_call *call, void *data, GError **error)
{
    const request *self = data;
    if (!tp_check_not_assigned(self->handle, error))
        return FALSE;
    if (!self->path || !*self->path)
        return tp_fail(error, TP_ERROR_OPTION, "saving needs a path");
    pthread_mutex_lock(&self->handle->saving);
    g_autoptr(tp_model) model = tp_current_model(self->handle);
    const gboolean is_file = (self->flags & TOPICLE_SAVE_FILE) != 0;
    const gboolean done = (is_file ? save_file : save_folder)(call->context, self, model, error);
    if (done)
        tp_remember_stamp(self->handle, self->path, tp_stamp_of(model));
    pthread_mutex_unlock(&self->handle->saving);
    return done;
}

topicle_status topicle_job_save(topicle_job *job, topicle_model *model, const char *path,
                                unsigned flags)
{
    return tp_job_perform(job, save, &(request){model, path, flags});
}
