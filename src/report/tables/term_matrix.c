#include "report/tables/term_matrix.h"

#include "base/memory.h"
#include "report/tables/csv.h"
#include "text/corpus/blockwise.h"

typedef struct {
    const tp_dataset *data;
    const tp_weighting *weighting;
    tp_buffer *out;
    size_t next_row;
} writing;

static gboolean write_cells(const void *data, size_t block, tp_buffer *out, GError **error)
{
    const writing *self = data;
    const tp_counts *counts = self->data->counts;
    g_auto(tp_buffer) scratch = {0};
    tp_sparse rows;
    if (!tp_counts_block(counts, block, &scratch, &rows, error))
        return FALSE;
    g_autofree float *values = tp_new(float, rows.starts[rows.rows], error);
    if (!values)
        return FALSE;
    tp_weigh_rows(self->weighting, TP_FORM_V, &rows, 0, rows.rows, values);
    for (size_t row = 0; row < rows.rows; row++)
        for (size_t cell = rows.starts[row]; cell < rows.starts[row + 1]; cell++)
            tp_printf(out, "%zu %u %.7g\n", counts->blocks[block].first + row + 1,
                      rows.indices[cell] + 1, values[cell]);
    return TRUE;
}

static gboolean write_ids(void *data, size_t document, const tp_record *record, GError **error)
{
    writing *self = data;
    const tp_counts *counts = self->data->counts;
    while (self->next_row < counts->rows && counts->passages[self->next_row].document == document) {
        tp_csv_text(self->out, record->id);
        tp_csv_integer(self->out, (gint64)++self->next_row);
        tp_csv_end_row(self->out);
    }
    return TRUE;
}

static void write_terms(const writing *self, tp_buffer *out)
{
    tp_csv_begin(out);
    tp_put(out, "term,weight\n");
    for (size_t term = 0; term < self->weighting->term_count; term++) {
        tp_csv_text(out, tp_term_label(self->data->lexicon, term));
        tp_csv_number(out, self->weighting->terms[term].m, 7);
        tp_csv_end_row(out);
    }
}

gboolean tp_write_term_matrix(tp_context *context, const tp_dataset *data,
                              const tp_weighting *weighting, tp_output *output, GError **error)
{
    const tp_counts *counts = data->counts;
    tp_buffer *matrix = tp_output_file(output, "matrix.mtx");
    writing self = {data, weighting, tp_output_file(output, "rows.csv")};
    size_t cells = 0;
    for (size_t row = 0; row < counts->rows; row++)
        cells += counts->lengths[row];
    tp_printf(matrix, "%%%%MatrixMarket matrix coordinate real general\n%zu %zu %zu\n",
              counts->rows, counts->columns, cells);
    write_terms(&self, tp_output_file(output, "terms.csv"));
    tp_csv_begin(self.out);
    tp_put(self.out, "id,row\n");
    return tp_write_blocks(context, data->corpus, write_cells, &self, matrix, error) &&
           tp_corpus_each_record(context, data->corpus, write_ids, &self, error);
}
