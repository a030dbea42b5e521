#include "model/shares.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "model/replay.h"

static size_t block_end(const tp_counts *counts, size_t block)
{
    return counts->blocks[block].first + counts->blocks[block].count;
}

typedef struct {
    tp_context *context;
    tp_model *model;
} placing;

static void keep_placements(void *data, const tp_replayed *batch)
{
    tp_model *model = data;
    const tp_counts *counts = model->data.counts;
    memcpy(model->rows + batch->first, batch->rows, batch->count * sizeof *batch->rows);
    for (size_t row = batch->first; row < batch->first + batch->count;
         row = tp_document_end(counts, row))
        model->documents[counts->passages[row].document] = batch->documents[row - batch->first];
}

static gboolean place_block(void *data, size_t block, int worker, GError **error)
{
    const placing *self = data;
    const tp_counts *counts = self->model->data.counts;
    tp_progress(self->context, "Placing documents", (double)block / (double)counts->block_count);
    return tp_replay(self->model, counts->blocks[block].first, block_end(counts, block),
                     keep_placements, self->model, error);
}

gboolean tp_model_place(tp_context *context, tp_model *model, GError **error)
{
    const tp_dataset *data = &model->data;
    g_clear_pointer(&model->documents, g_free);
    g_free(model->rows);
    if (!(model->rows = tp_new(tp_placement, data->counts->rows, error)) ||
        !(model->documents = tp_new0(tp_placement, data->corpus->document_count, error)) ||
        !tp_parallel(context, data->counts->block_count, place_block, &(placing){context, model},
                     error))
        return FALSE;
    tp_mark_unplaced(data, model->documents);
    return TRUE;
}

typedef struct {
    const tp_model *model;
    tp_shares_visitor visit;
    void *data;
} visiting;

static void visit_whole(void *data, const tp_replayed *batch)
{
    const visiting *self = data;
    for (size_t i = 0; i < batch->count; i++)
        if (batch->rows[i].topics[0])
            self->visit(self->data, self->model->data.counts->passages[batch->first + i].document,
                        tp_row_shares(batch, i));
}

/* A split document's shares follow from its passages' topics, which the model holds. */
static gboolean visit_rows(visiting self, size_t begin, size_t end, GError **error)
{
    const tp_model *model = self.model;
    if (!tp_model_is_split(model))
        return tp_replay(model, begin, end, visit_whole, &self, error);
    const size_t width = tp_topic_width(model->classifier, model->edits);
    g_autofree float *shares = g_new(float, width);
    for (size_t row = begin, next = 0; row < end; row = next) {
        const uint32_t document = model->data.counts->passages[row].document;
        next = tp_document_end(model->data.counts, row);
        tp_text_shares((tp_document_span){&model->data, row, next - row, model->rows + row}, shares,
                       width);
        if (model->documents[document].topics[0])
            self.visit(self.data, document, shares);
    }
    return TRUE;
}

gboolean tp_block_shares(const tp_model *model, size_t block, tp_shares_visitor visit, void *data,
                         GError **error)
{
    const tp_counts *counts = model->data.counts;
    return visit_rows((visiting){model, visit, data}, counts->blocks[block].first,
                      block_end(counts, block), error);
}

static gboolean visit_block(void *data, size_t block, int worker, GError **error)
{
    const visiting *self = data;
    return tp_block_shares(self->model, block, self->visit, self->data, error);
}

gboolean tp_each_document_shares(tp_context *context, const tp_model *model,
                                 tp_shares_visitor visit, void *data, GError **error)
{
    return tp_parallel(context, model->data.counts->block_count, visit_block,
                       &(visiting){model, visit, data}, error);
}

typedef struct {
    float *shares;
    size_t width;
} copying;

static void copy_shares(void *data, uint32_t document, const float *shares)
{
    const copying *self = data;
    memcpy(self->shares, shares, self->width * sizeof *shares);
}

float *tp_document_shares(const tp_model *model, uint32_t document, GError **error)
{
    const size_t width = tp_topic_width(model->classifier, model->edits);
    g_autofree float *shares = g_new0(float, width);
    size_t begin = 0, end = 0;
    tp_document_rows(model->data.counts, document, &begin, &end);
    return visit_rows((visiting){model, copy_shares, &(copying){shares, width}}, begin, end, error)
               ? g_steal_pointer(&shares)
               : NULL;
}
