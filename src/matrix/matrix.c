#include "matrix/matrix.h"

#include <string.h>

#include "base/kernel.h"
#include "base/parallel.h"
#include "matrix/blas.h"
#include "matrix/kernels.h"

enum {
    TASK_CELLS = 1 << 15,
    LINE_COST = 16, /* in cells */
};

/* Adds to sums[0] and sums[1] the values and their squares. */
TP_KERNEL static void add_values(const float *values, size_t count, double *sums)
{
    double plain[16] = {0}, squared[16] = {0};
    for (; count >= 16; count -= 16, values += 16) {
        for (size_t i = 0; i < 16; i++) {
            plain[i] += values[i];
            squared[i] += (double)values[i] * values[i];
        }
    }
    for (size_t i = 0; i < 16; i++) {
        double value = i < count ? values[i] : 0;
        sums[0] += plain[i] + value;
        sums[1] += squared[i] + value * value;
    }
}

static void add_rows(void *data, size_t begin, size_t end, int worker, double *sums)
{
    const tp_matrix *x = data;
    const tp_sparse *sparse = x->sparse[TP_ROWS];
    const tp_dense *dense = x->dense[TP_ROWS];
    if (sparse)
        add_values(sparse->values + sparse->starts[begin],
                   sparse->starts[end] - sparse->starts[begin], sums);
    else
        add_values(tp_dense_row(dense, begin), (end - begin) * dense->stride, sums);
}

gboolean tp_matrix_measure(tp_context *context, tp_matrix *x, GError **error)
{
    double sums[2];
    if (!tp_reduce(context, x->rows, tp_matrix_grain(x, TP_ROWS), add_rows, x, 2, sums, error))
        return FALSE;
    x->sum = sums[0];
    x->squares = sums[1];
    return TRUE;
}

tp_matrix *tp_matrix_from_sparse(tp_context *context, const tp_sparse *source, GError **error)
{
    g_autoptr(tp_matrix) x = g_new(tp_matrix, 1);
    *x = (tp_matrix){source->rows, source->columns, source->starts[source->rows],
                     .sparse = {source, tp_sparse_transpose(context, source, error)}};
    return x->sparse[TP_COLUMNS] && tp_matrix_measure(context, x, error) ? g_steal_pointer(&x)
                                                                         : NULL;
}

tp_matrix *tp_matrix_from_dense(tp_context *context, const tp_dense *source, GError **error)
{
    g_autoptr(tp_matrix) x = g_new(tp_matrix, 1);
    *x = (tp_matrix){source->rows, source->columns, source->rows * source->columns,
                     .dense = {source, tp_dense_transpose(context, source, error)}};
    return x->dense[TP_COLUMNS] && tp_matrix_measure(context, x, error) ? g_steal_pointer(&x)
                                                                        : NULL;
}

void tp_matrix_free(tp_matrix *matrix)
{
    if (!matrix)
        return;
    tp_sparse_free((tp_sparse *)matrix->sparse[TP_COLUMNS]);
    tp_dense_free((tp_dense *)matrix->dense[TP_COLUMNS]);
    g_free(matrix);
}

size_t tp_matrix_grain(const tp_matrix *x, tp_side side)
{
    size_t line_cells = x->cells / MAX(tp_matrix_lines(x, side), 1) + LINE_COST;
    return (TASK_CELLS / line_cells / TP_BLOCK + 1) * TP_BLOCK;
}

void tp_sparse_times(const tp_sparse *x, size_t begin, size_t end, const tp_dense *factor,
                     float *out)
{
    tp_kernels()->sparse_times(x, begin, end, factor, out);
}

void tp_matrix_lines_times(const tp_matrix *x, tp_side side, size_t begin, size_t end,
                           const tp_dense *factor, float *out)
{
    if (x->sparse[side]) {
        tp_sparse_times(x->sparse[side], begin, end, factor, out);
        return;
    }
    tp_dense lines = tp_dense_slice(x->dense[side], begin, end);
    tp_dense result = {lines.rows, factor->columns, factor->stride, out};
    memset(out, 0, result.rows * result.stride * sizeof *out);
    tp_blas_multiply(&lines, FALSE, factor, FALSE, &result);
}

typedef struct {
    const tp_matrix *x;
    tp_side side;
    const tp_dense *factor;
    tp_dense *out;
} product;

static void multiply_lines(void *data, size_t begin, size_t end, int worker)
{
    const product *self = data;
    tp_matrix_lines_times(self->x, self->side, begin, end, self->factor,
                          tp_dense_row(self->out, begin));
}

gboolean tp_matrix_times(tp_context *context, const tp_matrix *x, tp_side side,
                         const tp_dense *factor, tp_dense *out, GError **error)
{
    product self = {x, side, factor, out};
    return tp_shared_ranges(context, out->rows, tp_matrix_grain(x, side), multiply_lines, &self,
                            out->values, out->stride * sizeof(float), error);
}
