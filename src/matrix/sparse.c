#include "matrix/sparse.h"

#include "base/memory.h"
#include "base/parallel.h"

enum {
    LOOK_AHEAD = 24, /* cells between a prefetch and its use */
};

tp_sparse *tp_sparse_new(size_t rows, size_t columns, size_t cells, GError **error)
{
    g_autoptr(tp_sparse) matrix = g_new0(tp_sparse, 1);
    matrix->rows = rows;
    matrix->columns = columns;
    matrix->starts = tp_new(size_t, rows + 1, error);
    matrix->indices = tp_new(uint32_t, cells, error);
    matrix->values = tp_new(float, cells, error);
    if (!matrix->starts || !matrix->indices || !matrix->values)
        return NULL;
    matrix->starts[0] = 0;
    return g_steal_pointer(&matrix);
}

void tp_sparse_free(tp_sparse *matrix)
{
    if (!matrix)
        return;
    g_free(matrix->starts);
    g_free(matrix->indices);
    g_free(matrix->values);
    g_free(matrix);
}

/* A counting sort, in which each part of the rows has its own counts. */
typedef struct {
    const tp_sparse *matrix;
    tp_sparse *result;
    size_t part_rows;
    size_t *places; /* for each part and column: its count, then where its next cell goes */
} transposition;

static void count_columns(void *data, size_t begin, size_t end, int worker)
{
    const transposition *self = data;
    const tp_sparse *matrix = self->matrix;
    size_t *counts = self->places + begin / self->part_rows * matrix->columns;
    for (size_t cell = matrix->starts[begin], stop = matrix->starts[end]; cell < stop; cell++)
        counts[matrix->indices[cell]]++;
}

static void place_cells(void *data, size_t begin, size_t end, int worker)
{
    const transposition *self = data;
    const tp_sparse matrix = *self->matrix, result = *self->result;
    size_t *places = self->places + begin / self->part_rows * matrix.columns;
    const size_t last = matrix.starts[end] - 1;
    for (size_t row = begin; row < end; row++) {
        for (size_t cell = matrix.starts[row], stop = matrix.starts[row + 1]; cell < stop; cell++) {
            const size_t coming = places[matrix.indices[MIN(cell + LOOK_AHEAD, last)]];
            __builtin_prefetch(result.indices + coming, 1);
            __builtin_prefetch(result.values + coming, 1);
            size_t place = places[matrix.indices[cell]]++;
            result.indices[place] = (uint32_t)row;
            result.values[place] = matrix.values[cell];
        }
    }
}

tp_sparse *tp_sparse_transpose(tp_context *context, const tp_sparse *matrix, GError **error)
{
    const size_t rows = matrix->rows, columns = matrix->columns, cells = matrix->starts[rows];
    const size_t parts = MIN((size_t)tp_threads(context), cells / (4 * columns + 1) + 1);
    g_autoptr(tp_sparse) result = tp_sparse_new(columns, rows, cells, error);
    g_autofree size_t *places = tp_new0(size_t, parts * columns, error);
    transposition self = {matrix, result, rows / parts + 1, places};
    if (!result || !places ||
        !tp_parallel_ranges(context, rows, self.part_rows, count_columns, &self, error))
        return NULL;
    for (size_t column = 0, next = 0; column < columns; column++) {
        for (size_t part = 0; part < parts; part++) {
            size_t count = places[part * columns + column];
            places[part * columns + column] = next;
            next += count;
        }
        result->starts[column + 1] = next;
    }
    if (!tp_parallel_ranges(context, rows, self.part_rows, place_cells, &self, error))
        return NULL;
    return g_steal_pointer(&result);
}

tp_sparse *tp_sparse_gather(const tp_sparse *matrix, const uint32_t *rows, size_t count,
                            GError **error)
{
    size_t cells = 0;
    for (size_t i = 0; i < count; i++)
        cells += matrix->starts[rows[i] + 1] - matrix->starts[rows[i]];
    tp_sparse *part = tp_sparse_new(count, matrix->columns, cells, error);
    for (size_t i = 0; part && i < count; i++) {
        const size_t from = matrix->starts[rows[i]], length = matrix->starts[rows[i] + 1] - from;
        memcpy(part->indices + part->starts[i], matrix->indices + from, length * sizeof(uint32_t));
        memcpy(part->values + part->starts[i], matrix->values + from, length * sizeof(float));
        part->starts[i + 1] = part->starts[i] + length;
    }
    return part;
}
