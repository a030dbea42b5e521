#include "matrix/heavy_columns.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/parallel.h"
#include "base/tuning.h"

typedef struct {
    const tp_matrix *x;
    tp_heavy_columns *submatrix;
    float least;
    float *weights[2];   /* by side of x */
    uint8_t *heavy;      /* for each column */
    uint8_t *loses_most; /* for each row */
    uint32_t *numbers;   /* of the columns, among the `count` that are chosen */
    size_t count;
} choice;

static void weigh_columns(void *data, size_t begin, size_t end, int worker)
{
    const choice *self = data;
    const float unit = (float)((double)self->x->columns / self->x->sum);
    for (size_t column = begin; column < end; column++) {
        const tp_line line = tp_matrix_line(self->x, TP_COLUMNS, column);
        float sum = 0;
#pragma omp simd reduction(+ : sum)
        for (size_t cell = 0; cell < line.count; cell++)
            sum += line.values[cell];
        self->weights[TP_COLUMNS][column] = sum * unit;
        self->heavy[column] = sum * unit >= self->least;
    }
}

static void weigh_rows(void *data, size_t begin, size_t end, int worker)
{
    const choice *self = data;
    const float unit = (float)((double)self->x->rows / self->x->sum);
    const tp_sparse x = *self->x->sparse[TP_ROWS];
    for (size_t row = begin; row < end; row++) {
        float sum = 0, kept = 0;
        for (size_t cell = x.starts[row]; cell < x.starts[row + 1]; cell++) {
            sum += x.values[cell];
            kept += x.values[cell] * (float)self->heavy[x.indices[cell]];
        }
        self->weights[TP_ROWS][row] = sum * unit;
        self->loses_most[row] = kept < tp_warm_row_share * sum;
    }
}

static gboolean choose(tp_context *context, choice *self, GError **error)
{
    const tp_matrix *x = self->x;
    if (!tp_parallel_ranges(context, x->columns, tp_matrix_grain(x, TP_COLUMNS), weigh_columns,
                            self, error) ||
        !tp_parallel_ranges(context, x->rows, tp_matrix_grain(x, TP_ROWS), weigh_rows, self, error))
        return FALSE;
    const tp_sparse *rows = x->sparse[TP_ROWS];
    for (size_t row = 0; row < x->rows; row++)
        for (size_t cell = rows->starts[row]; self->loses_most[row] && cell < rows->starts[row + 1];
             cell++)
            self->heavy[rows->indices[cell]] = TRUE;
    return TRUE;
}

/* Numbers the chosen columns, and closes the gaps in their weights. Returns their cells. */
static size_t number_columns(choice *self)
{
    size_t cells = 0;
    for (size_t column = 0; column < self->x->columns; column++) {
        self->numbers[column] = (uint32_t)self->count;
        self->weights[TP_COLUMNS][self->count] = self->weights[TP_COLUMNS][column];
        self->count += self->heavy[column];
        cells += self->heavy[column] * tp_matrix_line(self->x, TP_COLUMNS, column).count;
    }
    return cells;
}

static void copy_columns(const choice *self, tp_sparse to)
{
    const tp_sparse from = *self->x->sparse[TP_COLUMNS];
    for (size_t column = 0; column < self->x->columns; column++) {
        if (!self->heavy[column])
            continue;
        const size_t first = to.starts[self->numbers[column]], source = from.starts[column];
        const size_t count = from.starts[column + 1] - source;
        memcpy(to.indices + first, from.indices + source, count * sizeof *to.indices);
        memcpy(to.values + first, from.values + source, count * sizeof *to.values);
        to.starts[self->numbers[column] + 1] = first + count;
    }
}

/* Needs room for one more cell. Several times faster than a transposition of the columns. */
static void copy_rows(const choice *self, tp_sparse to)
{
    const tp_sparse from = *self->x->sparse[TP_ROWS];
    for (size_t row = 0, kept = 0; row < from.rows; row++) {
        for (size_t cell = from.starts[row], stop = from.starts[row + 1]; cell < stop; cell++) {
            const uint32_t column = from.indices[cell];
            to.indices[kept] = self->numbers[column];
            to.values[kept] = from.values[cell];
            kept += self->heavy[column];
        }
        to.starts[row + 1] = kept;
    }
}

static void copy_side(void *data, size_t side, size_t end, int worker)
{
    const choice *self = data;
    (side == TP_ROWS ? copy_columns : copy_rows)(self, *self->submatrix->cells[side]);
}

tp_heavy_columns *tp_heavy_columns_new(tp_context *context, const tp_matrix *x, double least,
                                       GError **error)
{
    g_autoptr(tp_heavy_columns) self = g_new0(tp_heavy_columns, 1);
    g_autofree uint8_t *marks = tp_new(uint8_t, x->columns + x->rows, error);
    g_autofree uint32_t *numbers = tp_new(uint32_t, x->columns, error);
    if (!marks || !numbers || !(self->weights[TP_ROWS] = tp_new(float, x->columns, error)) ||
        !(self->weights[TP_COLUMNS] = tp_new(float, x->rows, error)))
        return NULL;
    choice chosen = {x,
                     self,
                     (float)least,
                     {self->weights[TP_COLUMNS], self->weights[TP_ROWS]},
                     marks,
                     marks + x->columns,
                     numbers};
    if (!choose(context, &chosen, error))
        return NULL;
    const size_t cells = number_columns(&chosen);
    if (!(self->cells[TP_ROWS] = tp_sparse_new(chosen.count, x->rows, cells, error)) ||
        !(self->cells[TP_COLUMNS] = tp_sparse_new(x->rows, chosen.count, cells + 1, error)) ||
        !tp_parallel_ranges(context, 2, 1, copy_side, &chosen, error))
        return NULL;
    self->matrix =
        (tp_matrix){chosen.count, x->rows, cells, {self->cells[TP_ROWS], self->cells[TP_COLUMNS]}};
    return tp_matrix_measure(context, &self->matrix, error) ? g_steal_pointer(&self) : NULL;
}

void tp_heavy_columns_free(tp_heavy_columns *submatrix)
{
    if (!submatrix)
        return;
    for (tp_side side = TP_ROWS; side <= TP_COLUMNS; side++) {
        tp_sparse_free(submatrix->cells[side]);
        g_free(submatrix->weights[side]);
    }
    g_free(submatrix);
}

typedef struct {
    const tp_matrix *matrix;
    float *scales[2];
} scaling;

static void scale_side(void *data, size_t side, size_t end, int worker)
{
    const scaling *self = data;
    const tp_sparse lines = *self->matrix->sparse[side];
    const float *own = self->scales[side], *across = self->scales[tp_other_side(side)];
    for (size_t line = 0; line < lines.rows; line++)
        for (size_t cell = lines.starts[line]; cell < lines.starts[line + 1]; cell++)
            lines.values[cell] *= own[line] * across[lines.indices[cell]];
}

gboolean tp_heavy_columns_scale(tp_context *context, tp_heavy_columns *submatrix, float prior,
                                float power, GError **error)
{
    tp_matrix *matrix = &submatrix->matrix;
    g_autofree float *scales = tp_new(float, matrix->rows + matrix->columns, error);
    if (!scales)
        return FALSE;
    scaling self = {matrix, {scales, scales + matrix->rows}};
    for (tp_side side = TP_ROWS; side <= TP_COLUMNS; side++)
        for (size_t line = 0; line < tp_matrix_lines(matrix, side); line++)
            self.scales[side][line] = powf(prior + submatrix->weights[side][line], power);
    return tp_parallel_ranges(context, 2, 1, scale_side, &self, error) &&
           tp_matrix_measure(context, matrix, error);
}
