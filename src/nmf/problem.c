#include "nmf/problem.h"

#include <math.h>

#include "base/memory.h"
#include "base/parallel.h"
#include "base/tuning.h"
#include "nmf/loss.h"

enum {
    GRAIN = 256,
};

/* Keeps the cells that count, zeros included, and gives each its weight. */
static gboolean keep_counted(tp_problem *self, const tp_values *weights, GError **error)
{
    const tp_values *v = &self->stored;
    const size_t most =
        weights && weights->sparse ? weights->sparse->starts[v->rows] : v->rows * v->columns;
    g_autoptr(tp_sparse) kept = tp_sparse_new(v->rows, v->columns, most, error);
    tp_sparse *weighed = tp_sparse_new(v->rows, v->columns, most, error);
    self->stored_weights = (tp_values){v->rows, v->columns, weighed};
    if (!kept || !weighed)
        return FALSE;
    for (size_t row = 0, count = 0; row < v->rows; row++) {
        const tp_line line = tp_values_row(v, row);
        const tp_line chosen = weights ? tp_values_row(weights, row) : line;
        for (size_t i = 0, cell = 0; i < chosen.count; i++) {
            const size_t column = tp_line_index(&chosen, i);
            while (cell < line.count && tp_line_index(&line, cell) < column)
                cell++;
            const gboolean stored = cell < line.count && tp_line_index(&line, cell) == column;
            const float value = stored ? line.values[cell] : 0;
            const float weight = weights ? chosen.values[i] : 1;
            if (weight > 0 && !isnan(value)) {
                kept->indices[count] = weighed->indices[count] = (uint32_t)column;
                kept->values[count] = value;
                weighed->values[count++] = weight;
            }
        }
        kept->starts[row + 1] = weighed->starts[row + 1] = count;
    }
    tp_values_clear(&self->stored);
    self->stored = (tp_values){kept->rows, kept->columns, kept};
    kept = NULL;
    return TRUE;
}

/* Over the cells that count. The caller frees the result. */
static double *column_means(const tp_problem *self, GError **error)
{
    const tp_values *v = &self->stored;
    double *means = tp_new0(double, 2 * v->columns, error);
    if (!means)
        return NULL;
    double *counts = means + v->columns;
    for (size_t row = 0; row < v->rows; row++) {
        const tp_line line = tp_values_row(v, row);
        for (size_t cell = 0; cell < line.count; cell++) {
            means[tp_line_index(&line, cell)] += line.values[cell];
            counts[tp_line_index(&line, cell)]++;
        }
    }
    for (size_t column = 0; column < v->columns; column++)
        means[column] /= self->stored_weights.sparse ? MAX(counts[column], 1) : (double)v->rows;
    return means;
}

static gboolean set_scales(tp_problem *self, const tp_weights *weights, tp_loss loss,
                           GError **error)
{
    g_autofree double *means = weights->relative ? column_means(self, error) : NULL;
    self->scales = tp_new(double, self->stored.columns, error);
    if (!self->scales || (weights->relative && !means))
        return FALSE;
    for (size_t column = 0; column < self->stored.columns; column++) {
        double weight = weights->columns ? weights->columns[column] : 1;
        if (means && means[column] > 0)
            weight /= means[column] * means[column];
        self->scales[column] = loss == TP_LOSS_KL ? weight : sqrt(weight);
    }
    return TRUE;
}

typedef struct {
    const tp_values *values;
    const double *scales; /* or NULL */
    double unit;
} scaling;

static void add_squares(void *data, size_t begin, size_t end, int worker, double *sums)
{
    const scaling *self = data;
    for (size_t row = begin; row < end; row++) {
        const tp_line line = tp_values_row(self->values, row);
        double squares = 0;
        size_t count = 0;
        for (size_t cell = 0; cell < line.count; cell++) {
            const double value =
                line.values[cell] * (self->scales ? self->scales[tp_line_index(&line, cell)] : 1);
            squares += value * value;
            count += value > 0;
        }
        sums[0] += squares;
        sums[1] += (double)count;
    }
}

static void scale_rows(void *data, size_t begin, size_t end, int worker)
{
    const scaling *self = data;
    for (size_t row = begin; row < end; row++) {
        const tp_line line = tp_values_row(self->values, row);
        for (size_t cell = 0; cell < line.count; cell++)
            ((float *)line.values)[cell] =
                (float)(line.values[cell] * self->unit *
                        (self->scales ? self->scales[tp_line_index(&line, cell)] : 1));
    }
}

/* Scales the columns, and brings the typical cell to between 1/64 and 1 by a power of 4, which
 * rounds nothing in the matrix or its factors. */
static gboolean rescale(tp_context *context, const tp_values *values, const double *scales,
                        double *unit, GError **error)
{
    scaling self = {values, scales, 1};
    double sums[2];
    if (!tp_reduce(context, values->rows, GRAIN, add_squares, &self, 2, sums, error))
        return FALSE;
    const double typical = sums[0] > 0 ? sqrt(sums[0] / sums[1]) : 1;
    if (typical > 1 || typical < 1.0 / 64)
        self.unit = exp2(-2 * ceil(log2(typical) / 2));
    *unit = self.unit;
    return (!scales && self.unit == 1) ||
           tp_parallel_ranges(context, values->rows, GRAIN, scale_rows, &self, error);
}

static gboolean fill_gaps(tp_context *context, tp_problem *self, GError **error)
{
    const tp_values *x = &self->stored;
    g_autofree double *means = column_means(self, error);
    tp_dense *dense = tp_dense_new(x->rows, x->columns, error);
    self->stored_filled = (tp_values){x->rows, x->columns, NULL, dense};
    if (!means || !dense)
        return FALSE;
    for (size_t row = 0; row < x->rows; row++) {
        const tp_line line = tp_values_row(x, row);
        for (size_t column = 0; column < x->columns; column++)
            tp_dense_row(dense, row)[column] = (float)means[column];
        for (size_t cell = 0; cell < line.count; cell++)
            tp_dense_row(dense, row)[tp_line_index(&line, cell)] = line.values[cell];
    }
    return (self->filled = tp_values_matrix(context, &self->stored_filled, error)) != NULL;
}

static gboolean weigh_cells(tp_context *context, tp_problem *self, GError **error)
{
    double unit = 1;
    if (!rescale(context, &self->stored_weights, NULL, &unit, error))
        return FALSE;
    self->loss_unit *= unit;
    self->cell_weights = tp_values_matrix(context, &self->stored_weights, error);
    return self->cell_weights &&
           (self->x->cells * TP_FILL_FROM < self->x->rows * self->x->columns ||
            fill_gaps(context, self, error));
}

tp_problem *tp_problem_new(tp_context *context, tp_values *values, const tp_weights *weights,
                           tp_loss loss, GError **error)
{
    g_autoptr(tp_problem) self = g_new0(tp_problem, 1);
    self->stored = *values;
    *values = (tp_values){0};
    const gboolean by_cell = weights->cells || self->stored.missing;
    const gboolean by_column = weights->columns || weights->relative;
    if ((by_cell && !keep_counted(self, weights->cells, error)) ||
        !set_scales(self, weights, loss, error) ||
        !rescale(context, &self->stored, by_column ? self->scales : NULL, &self->unit, error) ||
        !(self->x = tp_values_matrix(context, &self->stored, error)))
        return NULL;
    self->loss_unit = loss == TP_LOSS_KL ? self->unit : self->unit * self->unit;
    for (size_t column = 0; column < self->x->columns; column++)
        if (self->scales[column] > 0)
            self->counted_cells +=
                (double)(by_cell ? tp_matrix_line(self->x, TP_COLUMNS, column).count
                                 : self->x->rows);
    return !by_cell || weigh_cells(context, self, error) ? g_steal_pointer(&self) : NULL;
}

void tp_problem_free(tp_problem *problem)
{
    if (!problem)
        return;
    tp_matrix_free(problem->x);
    tp_matrix_free(problem->cell_weights);
    tp_matrix_free(problem->filled);
    tp_values_clear(&problem->stored);
    tp_values_clear(&problem->stored_weights);
    tp_values_clear(&problem->stored_filled);
    g_free(problem->scales);
    g_free(problem);
}

gboolean tp_problem_residual(tp_context *context, const tp_problem *problem,
                             const tp_factors *factors, double *rms, GError **error)
{
    g_autofree double *undo = tp_new(double, problem->x->columns, error);
    if (!undo)
        return FALSE;
    for (size_t column = 0; column < problem->x->columns; column++) {
        const double scale = problem->unit * problem->scales[column];
        undo[column] = scale > 0 ? 1 / (scale * scale) : 0;
    }
    const tp_loss_terms terms = {TP_LOSS_FROBENIUS, problem->cell_weights, TRUE, undo};
    double squares = 0;
    if (!tp_measure_loss(context, problem->x, factors, &terms, &squares, error))
        return FALSE;
    *rms = sqrt(squares / MAX(problem->counted_cells, 1));
    return TRUE;
}
