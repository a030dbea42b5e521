/* Access to counts; counting.c makes them. */
#include "text/terms/counts.h"

#include "base/memory.h"
#include "base/order.h"

void tp_counts_free(tp_counts *counts)
{
    if (!counts)
        return;
    for (size_t i = 0; counts->blocks && i < counts->block_count; i++)
        tp_store_drop(counts->store, &counts->blocks[i].cells);
    g_free(counts->blocks);
    g_free(counts->passages);
    g_free(counts->lengths);
    g_free(counts);
}

gboolean tp_counts_block(const tp_counts *counts, size_t block, tp_buffer *scratch, tp_sparse *rows,
                         GError **error)
{
    const tp_count_block *own = &counts->blocks[block];
    size_t *starts = (void *)tp_store_get(counts->store, &own->cells, scratch, error);
    if (!starts)
        return FALSE;
    uint32_t *indices = (uint32_t *)(starts + own->count + 1);
    *rows = (tp_sparse){own->count, counts->columns, starts, indices,
                        (void *)(indices + starts[own->count])};
    return TRUE;
}

typedef struct {
    const tp_counts *counts;
    tp_rows_visitor visit;
    void *data;
} visiting;

static gboolean visit_block(void *data, size_t block, int worker, GError **error)
{
    const visiting *self = data;
    if (!tp_is_own(&self->counts->blocks[block].cells))
        return TRUE;
    g_auto(tp_buffer) scratch = {0};
    tp_sparse rows;
    return tp_counts_block(self->counts, block, &scratch, &rows, error) &&
           self->visit(self->data, self->counts->blocks[block].first, &rows, worker, error);
}

gboolean tp_counts_each_own_block(tp_context *context, const tp_counts *counts,
                                  tp_rows_visitor visit, void *data, GError **error)
{
    visiting self = {counts, visit, data};
    return tp_parallel(context, counts->block_count, visit_block, &self, error);
}

typedef struct {
    const uint32_t *places; /* by row: its place in the matrix, or TP_NONE */
    tp_sparse *matrix;
} job;

static gboolean gather_block(void *data, size_t first, const tp_sparse *rows, int worker,
                             GError **error)
{
    const job *self = data;
    for (size_t i = 0; i < rows->rows; i++) {
        uint32_t place = self->places[first + i];
        if (place == TP_NONE)
            continue;
        size_t from = rows->starts[i], length = rows->starts[i + 1] - from;
        size_t to = self->matrix->starts[place];
        memcpy(self->matrix->indices + to, rows->indices + from, length * sizeof(uint32_t));
        memcpy(self->matrix->values + to, rows->values + from, length * sizeof(float));
    }
    return TRUE;
}

tp_sparse *tp_counts_gather(tp_context *context, const tp_counts *counts, const uint32_t *rows,
                            size_t count, GError **error)
{
    size_t cells = 0;
    for (size_t i = 0; i < count; i++)
        cells += counts->lengths[rows[i]];
    g_autofree uint32_t *places = tp_new(uint32_t, counts->rows, error);
    g_autoptr(tp_sparse) matrix = tp_sparse_new(count, counts->columns, cells, error);
    if (!places || !matrix)
        return NULL;
    memset(places, 0xff, counts->rows * sizeof *places);
    for (size_t i = 0; i < count; i++) {
        places[rows[i]] = i;
        matrix->starts[i + 1] = matrix->starts[i] + counts->lengths[rows[i]];
    }
    job self = {places, matrix};
    if (tp_is_distributed()) {
        memset(matrix->indices, 0, cells * sizeof *matrix->indices);
        memset(matrix->values, 0, cells * sizeof *matrix->values);
    }
    return tp_counts_each_own_block(context, counts, gather_block, &self, error) &&
                   tp_all_complete(matrix->indices, cells * sizeof *matrix->indices, error) &&
                   tp_all_complete(matrix->values, cells * sizeof *matrix->values, error)
               ? g_steal_pointer(&matrix)
               : NULL;
}

typedef struct {
    tp_counts *counts;
    const uint32_t *numbers;
} renumbering;

static gboolean renumber_block(void *data, size_t block, int worker, GError **error)
{
    const renumbering *self = data;
    tp_count_block *own = &self->counts->blocks[block];
    g_auto(tp_buffer) scratch = {0};
    tp_sparse rows; /* edited where it lies */
    if (!tp_is_own(&own->cells)) {
        memset(self->counts->lengths + own->first, 0, own->count * sizeof(uint32_t));
        return TRUE;
    }
    if (!tp_counts_block(self->counts, block, &scratch, &rows, error))
        return FALSE;
    size_t kept = 0;
    for (size_t i = 0, cell = 0; i < rows.rows; i++) {
        for (; cell < rows.starts[i + 1]; cell++) {
            rows.indices[kept] = self->numbers[rows.indices[cell]];
            rows.values[kept] = rows.values[cell];
            kept += rows.indices[kept] != TP_NONE;
        }
        rows.starts[i + 1] = kept;
        self->counts->lengths[own->first + i] = kept - rows.starts[i];
    }
    memmove(rows.indices + kept, rows.values, kept * sizeof(float));
    size_t length = (size_t)((char *)(rows.indices + 2 * kept) - (char *)rows.starts);
    return tp_store_shorten(self->counts->store, &own->cells, (char *)rows.starts, length, error);
}

gboolean tp_counts_renumber(tp_context *context, tp_counts *counts, const uint32_t *numbers,
                            size_t columns, GError **error)
{
    renumbering self = {counts, numbers};
    counts->columns = columns;
    return tp_parallel(context, counts->block_count, renumber_block, &self, error) &&
           tp_all_complete(counts->lengths, counts->rows * sizeof *counts->lengths, error);
}

static gboolean sort_block(void *data, size_t block, int worker, GError **error)
{
    tp_counts *counts = data;
    tp_blob *blob = &counts->blocks[block].cells;
    g_auto(tp_buffer) scratch = {0};
    tp_sparse rows; /* edited where it lies */
    if (!tp_is_own(blob))
        return TRUE;
    if (!tp_counts_block(counts, block, &scratch, &rows, error))
        return FALSE;
    const size_t count = rows.starts[rows.rows];
    g_autofree tp_keyed *cells = tp_new(tp_keyed, count, error);
    if (!cells)
        return FALSE;
    for (size_t row = 0; row < rows.rows; row++) {
        for (size_t i = rows.starts[row]; i < rows.starts[row + 1]; i++) {
            cells[i].key = (uint64_t)row << 32 | rows.indices[i];
            memcpy(&cells[i].index, &rows.values[i], sizeof(float));
        }
    }
    if (!tp_sort_keyed(cells, count, error))
        return FALSE;
    for (size_t i = 0; i < count; i++) {
        rows.indices[i] = (uint32_t)cells[i].key;
        memcpy(&rows.values[i], &cells[i].index, sizeof(float));
    }
    return tp_store_shorten(counts->store, blob, (char *)rows.starts, blob->length, error);
}

gboolean tp_counts_sort(tp_context *context, tp_counts *counts, GError **error)
{
    return tp_parallel(context, counts->block_count, sort_block, counts, error) &&
           tp_all_wait(error);
}

void tp_mark_termless(tp_corpus *corpus, const tp_counts *counts)
{
    for (size_t row = 0; row < counts->rows;) {
        uint32_t document = counts->passages[row].document, cells = 0;
        for (; row < counts->rows && counts->passages[row].document == document; row++)
            cells |= counts->lengths[row];
        if (!cells)
            corpus->documents[document].reason = TP_NO_TERMS;
    }
}
