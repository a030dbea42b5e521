#include "model/file/file.h"

#include "model/file/blocks.h"
#include "model/file/check.h"
#include "model/file/layout.h"
#include "model/file/readable.h"

enum {
    MANY_CELLS = 20000, /* large pages are quicker, but would bloat a small model */
};

struct tp_model_writer {
    tp_context *context;
    const tp_dataset *data;
    int descriptor;
    tp_parts *parts;
    GThread *thread;
    atomic_bool abandoned;
    GError *error;
};

static gboolean finish_carrying(tp_serialiser *serialiser, GError **error)
{
    tp_buffer_clear(&serialiser->bytes);
    if (serialiser->error)
        g_propagate_error(error, serialiser->error);
    return !serialiser->error;
}

static gboolean serialise(tp_parts *parts, gboolean opening, tp_model *model, GError **error)
{
    tp_serialiser serialiser = {parts, opening};
    tp_serialise_model(&serialiser, model);
    return finish_carrying(&serialiser, error);
}

static void *write_blocks(void *data)
{
    tp_model_writer *self = data;
    if (tp_save_blocks(self->context, self->data, self->parts, &self->abandoned, &self->error))
        tp_start_flushing(self->descriptor);
    return NULL;
}

tp_model_writer *tp_model_writer_new(tp_context *context, const tp_dataset *data, tp_output *output,
                                     GError **error)
{
    size_t cells = 0;
    for (size_t row = 0; row < data->counts->rows && cells < MANY_CELLS; row++)
        cells += data->counts->lengths[row];
    g_autofree char *name = g_build_filename(tp_output_folder(output), TP_MODEL_FILE, NULL);
    g_autoptr(tp_model_writer) self = g_new(tp_model_writer, 1);
    *self = (tp_model_writer){context, data};
    const char *path = tp_output_path(output, TP_MODEL_FILE, &self->descriptor, error);
    if (!path || !(self->parts = tp_parts_create(path, name, cells >= MANY_CELLS, error)))
        return NULL;
    if (tp_threads(context) == 1 ||
        !(self->thread = g_thread_try_new("model", write_blocks, self, NULL)))
        write_blocks(self);
    return g_steal_pointer(&self);
}

gboolean tp_model_writer_finish(tp_model_writer *self, const tp_model *model, GError **error)
{
    g_clear_pointer(&self->thread, g_thread_join);
    if (self->error) {
        g_propagate_error(error, g_steal_pointer(&self->error));
        return FALSE;
    }
    if (!serialise(self->parts, FALSE, (tp_model *)model, error) ||
        !tp_save_tables(self->context, model, self->parts, error) ||
        !tp_parts_finish(self->parts, error))
        return FALSE;
    tp_start_flushing(self->descriptor);
    return TRUE;
}

void tp_model_writer_free(tp_model_writer *self)
{
    if (!self)
        return;
    self->abandoned = TRUE;
    g_clear_pointer(&self->thread, g_thread_join);
    tp_parts_free(self->parts);
    g_clear_error(&self->error);
    g_free(self);
}

gboolean tp_count_saved_edits(const char *file, uint32_t *count, GError **error)
{
    g_autoptr(tp_parts) parts = tp_parts_open(file, error);
    if (!parts)
        return FALSE;
    tp_serialiser serialiser = {parts, TRUE};
    tp_serialise_struct(&serialiser, TP_EDIT_COUNT_PART, &tp_u32_shape, count);
    return finish_carrying(&serialiser, error);
}

/* Format 1 has no passage's words, and gave a split document the mean of its passages' shares. */
static void upgrade_shares(tp_model *model)
{
    const tp_counts *counts = model->data.counts;
    const size_t width = tp_topic_width(model->classifier, model->edits);
    g_autofree float *scratch = g_new(float, width);
    for (size_t row = 0; row < counts->rows; row++)
        counts->passages[row].words = counts->lengths[row];
    for (size_t row = 0, end = 0; tp_model_is_split(model) && row < counts->rows; row = end) {
        end = tp_document_end(counts, row);
        tp_share_document((tp_document_span){&model->data, row, end - row, model->rows + row},
                          scratch, width, &model->documents[counts->passages[row].document]);
    }
}

static gboolean load(tp_context *context, tp_model *model, GError **error)
{
    if (!serialise(model->file, TRUE, model, error))
        return FALSE;
    const char *fault = tp_model_fault(model, tp_parts_file_size(model->file));
    if (fault)
        return tp_parts_damaged(model->file, fault, error);
    tp_attach_blocks(model);
    if (!model->data.lexicon->split.counts_words)
        upgrade_shares(model);
    for (guint i = 0; i < model->edits->len; i++) {
        const tp_edit *edit = model->edits->pdata[i];
        if (edit->child && !tp_classifier_prepare(context, edit->child, error))
            return FALSE;
    }
    return tp_classifier_prepare(context, model->classifier, error);
}

tp_model *tp_model_open(tp_context *context, const char *path, GError **error)
{
    const gboolean is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    g_autofree char *file = g_build_filename(path, is_folder ? TP_MODEL_FILE : NULL, NULL);
    if (is_folder && !g_file_test(file, G_FILE_TEST_EXISTS)) {
        tp_set_error(error, TP_ERROR_INPUT,
                     "%s: there is no " TP_MODEL_FILE " in this folder; cluster -o DIR saves one",
                     path);
        return NULL;
    }
    g_autoptr(tp_model) model = tp_model_new();
    model->file = tp_parts_open(file, error);
    return model->file && load(context, model, error) ? g_steal_pointer(&model) : NULL;
}
