/* topicle_job_arrays: a model's numbers, into the caller's arrays. */
#include "api/public/handle.h"
#include "base/parallel.h"
#include "model/factors.h"
#include "model/shares.h"

static topicle_shape shape_of(const tp_model *model)
{
    g_autoptr(GArray) order = tp_factor_order(model);
    return (topicle_shape){model->data.corpus->document_count, model->topics->count,
                           model->data.counts->rows, order->len,
                           tp_term_count(model->data.lexicon)};
}

void topicle_model_shape(const topicle_model *model, topicle_shape *shape)
{
    g_autoptr(tp_model) current = tp_current_model(model);
    *shape = shape_of(current);
}

typedef struct {
    const tp_model *model;
    const topicle_arrays *arrays;
    const GArray *order;
    size_t first_row; /* of the block being fitted */
} filling;

static void fill_shares(void *data, uint32_t document, const float *shares)
{
    const filling *self = data;
    const tp_topics *topics = self->model->topics;
    for (size_t t = 0; t < topics->count; t++)
        self->arrays->shares[document * topics->count + t] = shares[topics->items[t].number];
}

static void fill_w_row(void *data, size_t row, const float *w, const float *cosines)
{
    const filling *self = data;
    for (size_t place = 0; place < self->order->len; place++)
        self->arrays->w[(self->first_row + row) * self->order->len + place] =
            w[g_array_index(self->order, uint32_t, place)];
}

static gboolean fill_w_block(void *data, size_t block, int worker, GError **error)
{
    filling self = *(const filling *)data;
    const tp_counts *counts = self.model->data.counts;
    g_auto(tp_buffer) cells = {0};
    tp_sparse rows;
    self.first_row = counts->blocks[block].first;
    return tp_counts_block(counts, block, &cells, &rows, error) &&
           tp_classifier_fit(self.model->classifier, &rows, 0, rows.rows, fill_w_row, &self, error);
}

static gboolean fill(tp_call *call, void *data, GError **error)
{
    filling *self = data;
    const tp_model *model = self->model;
    const topicle_arrays *arrays = self->arrays;
    const topicle_shape shape = shape_of(model);
    if (memcmp(&shape, &arrays->shape, sizeof shape) != 0)
        return tp_fail(error, TP_ERROR_OPTION,
                       "the arrays do not have the model's shape; an edit may have changed it");
    for (size_t i = 0; arrays->labels && i < shape.documents; i++)
        arrays->labels[i] = model->documents[i].topics[0];
    for (size_t row = 0; arrays->row_documents && row < shape.rows; row++)
        arrays->row_documents[row] = model->data.counts->passages[row].document;
    for (size_t place = 0; arrays->h && place < shape.rank; place++)
        for (size_t term = 0; term < shape.terms; term++)
            arrays->h[place * shape.terms + term] =
                tp_model_h(model, g_array_index(self->order, uint32_t, place), term);
    if (arrays->shares)
        memset(arrays->shares, 0, shape.documents * shape.topics * sizeof *arrays->shares);
    return (!arrays->shares ||
            tp_each_document_shares(call->context, model, fill_shares, self, error)) &&
           (!arrays->w ||
            tp_parallel(call->context, model->data.counts->block_count, fill_w_block, self, error));
}

topicle_status topicle_job_arrays(topicle_job *job, const topicle_model *model,
                                  const topicle_arrays *arrays)
{
    g_autoptr(tp_model) current = tp_current_model(model);
    g_autoptr(GArray) order = tp_factor_order(current);
    return tp_job_perform(job, fill, &(filling){current, arrays, order});
}
