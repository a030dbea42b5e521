#include "report/tables/whole_factors.h"

#include "model/factors.h"
#include "report/tables/csv.h"
#include "text/corpus/blockwise.h"

enum {
    DIGITS = 6,
};

static void put_topic(tp_buffer *out, const tp_model *model, const GArray *order, size_t place)
{
    tp_printf(out, "topic_%u,",
              model->classifier->components[g_array_index(order, uint32_t, place)].topic);
}

typedef struct {
    const tp_model *model;
    const GArray *order;
    const tp_passage *passages;
    const char *packed;
    size_t next_document;
    tp_record record;
    tp_buffer *out;
} writing;

static void put_w_row(void *data, size_t row, const float *w, const float *cosines)
{
    writing *self = data;
    for (; self->next_document <= self->passages[row].document; self->next_document++)
        self->packed = tp_record_unpack(self->packed, &self->record);
    tp_csv_text(self->out, self->record.id);
    for (size_t place = 0; place < self->order->len; place++)
        tp_csv_number(self->out, w[g_array_index(self->order, uint32_t, place)], DIGITS);
    tp_csv_end_row(self->out);
}

static gboolean write_w_block(const void *data, size_t block, tp_buffer *out, GError **error)
{
    writing self = *(const writing *)data;
    const tp_dataset *dataset = &self.model->data;
    g_auto(tp_buffer) records = {0}, cells = {0};
    tp_sparse rows;
    self.passages = dataset->counts->passages + dataset->counts->blocks[block].first;
    self.packed = tp_block_records(dataset->corpus, block, &records, error);
    self.next_document = dataset->corpus->blocks[block].first;
    self.out = out;
    return self.packed && tp_counts_block(dataset->counts, block, &cells, &rows, error) &&
           tp_classifier_fit(self.model->classifier, &rows, 0, rows.rows, put_w_row, &self, error);
}

gboolean tp_write_model_w(tp_context *context, const tp_model *model, tp_buffer *out,
                          GError **error)
{
    g_autoptr(GArray) order = tp_factor_order(model);
    tp_csv_begin(out);
    tp_csv_text(out, "id");
    for (size_t place = 0; place < order->len; place++)
        put_topic(out, model, order, place);
    tp_csv_end_row(out);
    return tp_write_blocks(context, model->data.corpus, write_w_block, &(writing){model, order},
                           out, error);
}

void tp_write_model_h(const tp_model *model, tp_buffer *out)
{
    const tp_classifier *classifier = model->classifier;
    g_autoptr(GArray) order = tp_factor_order(model);
    tp_csv_begin(out);
    tp_csv_text(out, "topic");
    for (size_t term = 0; term < classifier->h->rows; term++)
        tp_csv_text(out, tp_term_label(model->data.lexicon, term));
    tp_csv_end_row(out);
    for (size_t place = 0; place < order->len; place++) {
        put_topic(out, model, order, place);
        for (size_t term = 0; term < classifier->h->rows; term++)
            tp_csv_number(out, tp_model_h(model, g_array_index(order, uint32_t, place), term),
                          DIGITS);
        tp_csv_end_row(out);
    }
}
