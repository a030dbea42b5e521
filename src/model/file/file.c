#include "model/file/file.h"

#include "base/hash.h"
#include "base/os.h"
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

static gboolean finish(tp_serialiser *serialiser, GError **error)
{
    tp_buffer_clear(&serialiser->bytes);
    if (serialiser->error)
        g_propagate_error(error, serialiser->error);
    return !serialiser->error;
}

tp_model_stamp tp_stamp_of(const tp_model *model)
{
    uint64_t state = tp_hash(model->settings, strlen(model->settings), model->update_count);
    for (size_t i = 0; i < model->data.corpus->document_count; i++) {
        const tp_placement *own = &model->documents[i];
        state = tp_hash(&own->fit, sizeof own->fit,
                        state + model->data.corpus->documents[i].hash + own->topics[0]);
    }
    for (guint i = 0; i < model->edits->len; i++) {
        const char *account = ((const tp_edit *)model->edits->pdata[i])->account;
        state = tp_hash(account, strlen(account), state);
    }
    return (tp_model_stamp){model->edits->len, state, state};
}

static tp_parts *add_file(tp_output *output, const char *name, gboolean is_large, int *descriptor,
                          GError **error)
{
    g_autofree char *shown = g_build_filename(tp_output_folder(output), name, NULL);
    const char *path = tp_output_path(output, name, descriptor, error);
    return path ? tp_parts_create(path, shown, is_large, error) : NULL;
}

gboolean tp_write_edits(const tp_model *model, uint64_t base, tp_output *output, GError **error)
{
    int descriptor = 0;
    g_autoptr(tp_parts) parts = add_file(output, TP_EDITS_FILE, TRUE, &descriptor, error);
    if (!parts)
        return FALSE;
    tp_model_stamp stamp = tp_stamp_of(model);
    tp_serialiser serialiser = {parts};
    stamp.base = base;
    tp_serialise_revision(&serialiser, (tp_model *)model, &stamp);
    return finish(&serialiser, error) && tp_parts_finish(parts, error);
}

static void *write_blocks(void *data)
{
    tp_model_writer *self = data;
    if (tp_save_blocks(self->context, self->data, self->parts, &self->abandoned, &self->error))
        tp_start_flushing(self->descriptor);
    return NULL;
}

tp_model_writer *tp_model_writer_new(tp_context *context, const tp_dataset *data, tp_output *output,
                                     const char *name, GError **error)
{
    size_t cells = 0;
    for (size_t row = 0; row < data->counts->rows && cells < MANY_CELLS; row++)
        cells += data->counts->lengths[row];

    g_autoptr(tp_model_writer) self = g_new(tp_model_writer, 1);
    *self = (tp_model_writer){context, data};
    if (!(self->parts = add_file(output, name, cells >= MANY_CELLS, &self->descriptor, error)))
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
    tp_model_stamp stamp = tp_stamp_of(model);
    tp_serialiser serialiser = {self->parts};
    tp_serialise_model(&serialiser, (tp_model *)model);
    tp_serialise_revision(&serialiser, (tp_model *)model, &stamp);
    if (!finish(&serialiser, error) || !tp_save_tables(self->context, model, self->parts, error) ||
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

char *tp_model_path(const char *path)
{
    return g_build_filename(path, g_file_test(path, G_FILE_TEST_IS_DIR) ? TP_MODEL_FILE : NULL,
                            NULL);
}

static gboolean read_stamp(tp_parts *parts, tp_model_stamp *stamp, GError **error)
{
    tp_serialiser serialiser = {parts, TRUE};
    *stamp = (tp_model_stamp){0};
    tp_serialise_stamp(&serialiser, stamp);
    return finish(&serialiser, error);
}

/* Opens a model's file, and the edits beside it if they are its own. Those are opened first: a save
 * removes them only after it has put a model that holds them in place. */
static gboolean open_files(const char *path, tp_parts **parts, tp_parts **edits, GError **error)
{
    g_autofree char *file = tp_model_path(path), *beside = g_strconcat(file, TP_EDITS_SUFFIX, NULL);
    g_autoptr(GError) failure = NULL;
    tp_model_stamp own, later;
    if (strcmp(file, path) != 0 && !g_file_test(file, G_FILE_TEST_EXISTS))
        return tp_fail(error, TP_ERROR_NOT_FOUND,
                       "%s: there is no " TP_MODEL_FILE " in this folder; cluster -o DIR saves one",
                       path);
    *edits = tp_parts_open(beside, &failure);
    if (!(*parts = tp_parts_open(file, error)))
        return FALSE;
    if (failure)
        return failure->code == TP_ERROR_NOT_FOUND ||
               tp_fail(error, failure->code, "%s", failure->message);
    if (!read_stamp(*parts, &own, error) || !read_stamp(*edits, &later, error))
        return FALSE;
    if (later.base != own.state)
        g_clear_pointer(edits, tp_parts_free);
    return TRUE;
}

gboolean tp_read_stamp(const char *path, tp_model_stamp *stamp, GError **error)
{
    g_autoptr(tp_parts) parts = NULL, edits = NULL;
    return open_files(path, &parts, &edits, error) &&
           read_stamp(edits ? edits : parts, stamp, error);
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

/* Format 1 has no themes, subtopics or clarity. All that it does say of the topics stays, and their
 * names are kept as if given, since today's rules would choose others. */
static gboolean add_levels(tp_context *context, tp_model *model, GError **error)
{
    tp_topics *saved = g_steal_pointer(&model->topics);
    for (size_t t = 0; t < saved->count; t++)
        tp_model_name_topic(model, saved->items[t].number, saved->items[t].name);
    const gboolean done = tp_model_describe_topics(context, model, NULL, error);
    if (done)
        tp_take_levels(saved, model->topics);
    tp_topics_free(model->topics);
    model->topics = saved;
    return done;
}

static gboolean load(tp_context *context, tp_model *model, tp_parts *edits, GError **error)
{
    tp_serialiser serialiser = {model->file, TRUE};
    tp_serialise_model(&serialiser, model);
    serialiser.parts = edits ? edits : model->file;
    tp_serialise_revision(&serialiser, model, &model->opened);
    if (!finish(&serialiser, error))
        return FALSE;
    const char *fault = tp_model_fault(model, tp_parts_file_size(model->file),
                                       tp_parts_format(serialiser.parts) > 1);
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
    return tp_classifier_prepare(context, model->classifier, error) &&
           (tp_parts_format(serialiser.parts) > 1 || add_levels(context, model, error));
}

tp_model *tp_model_open(tp_context *context, const char *path, GError **error)
{
    g_autoptr(tp_model) model = tp_model_new();
    g_autoptr(tp_parts) edits = NULL;
    return open_files(path, &model->file, &edits, error) && load(context, model, edits, error)
               ? g_steal_pointer(&model)
               : NULL;
}
