#include "api/folder.h"

#include <glib/gstdio.h>

#include "base/files.h"
#include "report/results.h"

char *tp_results_folder(const char *path, GError **error)
{
    g_autofree char *name = g_path_get_basename(path);
    if (tp_folder_holds(path, TP_MODEL_FILE))
        return g_strdup(path);
    if (g_str_equal(name, TP_MODEL_FILE) && g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return g_path_get_dirname(path);
    tp_set_error(error, TP_ERROR_NOT_FOUND,
                 "%s: not a folder with a " TP_MODEL_FILE "; cluster -o DIR saves one", path);
    return NULL;
}

void tp_saving_clear(tp_saving *saving)
{
    g_clear_pointer(&saving->crosstabs, tp_crosstabs_free);
    g_clear_pointer(&saving->writer, tp_model_writer_free);
    g_clear_pointer(&saving->output, tp_output_free);
}

gboolean tp_saving_add_model(tp_context *context, tp_saving *saving, const tp_dataset *data,
                             GError **error)
{
    saving->writer = tp_model_writer_new(context, data, saving->output, TP_MODEL_FILE, error);
    return saving->writer != NULL;
}

typedef struct {
    tp_context *context;
    const tp_saving *saving;
    const tp_model *model;
} writing;

static gboolean write_part(void *data, size_t part, int worker, GError **error)
{
    const writing *self = data;
    g_autofree char *factors = tp_model_setting(self->model, "factors");
    return part ? tp_model_writer_finish(self->saving->writer, self->model, error)
                : tp_write_results(self->context, self->model, self->saving->crosstabs,
                                   factors != NULL, self->saving->output, error);
}

gboolean tp_saving_commit(tp_context *context, tp_saving *saving, const tp_model *model,
                          GError **error)
{
    if (!saving->crosstabs && !(saving->crosstabs = tp_crosstabs_new(context, model, error)))
        return FALSE;
    if (!tp_parallel(context, saving->writer ? 2 : 1, write_part,
                     &(writing){context, saving, model}, error) ||
        !tp_output_commit(saving->output, error))
        return FALSE;
    g_autofree char *edits =
        g_build_filename(tp_output_folder(saving->output), TP_EDITS_FILE, NULL);
    if (saving->writer) /* the new model.db holds them, or has replaced their model */
        g_unlink(edits);
    return TRUE;
}

/* A model that was copied to a folder by itself has no files to restore there. */
static gboolean is_unfinished(const char *folder)
{
    g_autoptr(GTree) manifest = tp_manifest_read(folder);
    return !tp_folder_holds(folder, TP_SUMMARY_FILE) && tp_folder_holds(folder, TP_MODEL_FILE) &&
           tp_manifest_has_result(manifest, TP_SUMMARY_FILE);
}

tp_model *tp_open_results(tp_context *context, const char *path, GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_auto(tp_destination) destination = {0};
    tp_destination_set_folder(&destination, path, &tp_revised_files, FALSE);
    tp_output_tidy(path);
    g_auto(tp_saving) saving = {is_unfinished(path) || tp_folder_holds(path, TP_EDITS_FILE)
                                    ? tp_output_begin(context, &destination, &failure)
                                    : NULL};
    tp_model *model = tp_model_open(context, path, error);
    if (model && saving.output && tp_folder_holds(path, TP_EDITS_FILE)) {
        if (tp_saving_add_model(context, &saving, &model->data, &failure))
            tp_saving_commit(context, &saving, model, &failure);
    } else if (model && saving.output && is_unfinished(path) &&
               tp_saving_commit(context, &saving, model, &failure)) {
        tp_note(context,
                "%s had no " TP_SUMMARY_FILE ", so its files were made anew from the model", path);
    }
    if (model && failure)
        tp_note(context, "the model is whole, but the files beside it may be out of date: %s",
                failure->message);
    return model;
}
