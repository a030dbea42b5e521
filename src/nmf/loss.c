#include "nmf/loss.h"

#include <math.h>

#include "base/kernel.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "matrix/blas.h"
#include "matrix/kernels.h"

enum {
    SPAN = 256, /* cells of a dense column that are fitted at once */
    LEAST_BLAS_CELLS = 4096,
};

typedef struct {
    const tp_matrix *x;
    const tp_factors *factors;
    const tp_loss_terms *terms;
    /* W's column sums or Gram matrix, which give the loss at the zeros that X does not store. */
    const double *moments;
} measurement;

TP_INLINE double precise_dot(const float *left, const float *right, size_t rank)
{
    double sums[8] = {0};
    for (size_t first = 0; first < rank; first += 8)
        for (size_t i = 0; i < 8; i++)
            sums[i] += (double)left[first + i] * right[first + i];
    return ((sums[0] + sums[4]) + (sums[2] + sums[6])) +
           ((sums[1] + sums[5]) + (sums[3] + sums[7]));
}

TP_INLINE double cell_loss(tp_loss loss, double cell, double fitted)
{
    if (loss == TP_LOSS_FROBENIUS)
        return (cell - fitted) * (cell - fitted);
    return cell > 0 ? cell * log(cell / MAX(fitted, TP_LEAST_FIT)) - cell + fitted : fitted;
}

/* The loss of a column if all its cells were 0. */
TP_INLINE double empty_loss(const measurement *self, const float *h)
{
    const tp_dense *w = self->factors->w;
    double sum = 0;
    for (size_t a = 0; a < w->columns; a++) {
        if (self->terms->loss == TP_LOSS_KL) {
            sum += self->moments[a] * h[a];
        } else if (h[a] != 0) {
            double overlap = 0;
            for (size_t b = 0; b < w->columns; b++)
                overlap += self->moments[a * w->stride + b] * h[b];
            sum += overlap * h[a];
        }
    }
    return sum;
}

TP_KERNEL static void add_columns(void *data, size_t begin, size_t end, int worker, double *sums)
{
    const measurement *self = data;
    const tp_loss_terms terms = *self->terms;
    const tp_dense w = *self->factors->w;
    for (size_t column = begin; column < end; column++) {
        const tp_line line = tp_matrix_line(self->x, TP_COLUMNS, column);
        const float *h = tp_dense_row(self->factors->h, column);
        const float *weights = terms.cell_weights && !terms.unweighted
                                   ? tp_matrix_line(terms.cell_weights, TP_COLUMNS, column).values
                                   : NULL;
        double stored = 0, as_zeros = 0;
        for (size_t cell = 0; cell < line.count; cell++) {
            double fitted = precise_dot(tp_dense_row(&w, tp_line_index(&line, cell)), h, w.columns);
            stored +=
                (weights ? weights[cell] : 1) * cell_loss(terms.loss, line.values[cell], fitted);
            as_zeros += cell_loss(terms.loss, 0, fitted);
        }
        const double unstored = self->moments ? empty_loss(self, h) - as_zeros : 0;
        sums[0] += (terms.column_weights ? terms.column_weights[column] : 1) *
                   (MAX(stored, 0) + MAX(unstored, 0));
    }
}

/* Squares of differences lose nothing to cancellation, so here single precision will do. */
TP_KERNEL static void add_dense_squares(void *data, size_t begin, size_t end, int worker,
                                        double *sums)
{
    const measurement *self = data;
    const double *weights = self->terms->column_weights;
    const tp_dense *x = self->x->dense[TP_COLUMNS];
    float room[TP_BLOCK * SPAN] = {0};
    for (size_t column = begin; column < end; column += TP_BLOCK) {
        const tp_dense h = tp_dense_slice(self->factors->h, column, MIN(column + TP_BLOCK, end));
        for (size_t first = 0; first < x->columns; first += SPAN) {
            const tp_dense w =
                tp_dense_slice(self->factors->w, first, MIN(first + SPAN, x->columns));
            tp_dense fitted = {h.rows, w.rows, SPAN, room};
            tp_blas_multiply(&h, FALSE, &w, TRUE, &fitted);
            for (size_t j = 0; j < h.rows; j++) {
                const float *cells = tp_dense_row(x, column + j) + first,
                            *fits = tp_dense_row(&fitted, j);
                float squares = 0;
#pragma omp simd reduction(+ : squares)
                for (size_t i = 0; i < w.rows; i++)
                    squares += (cells[i] - fits[i]) * (cells[i] - fits[i]);
                sums[0] += (weights ? weights[column + j] : 1) * squares;
            }
        }
    }
}

TP_KERNEL static void add_precise_gram(void *data, size_t begin, size_t end, int worker,
                                       double *sums)
{
    const tp_dense w = *(const tp_dense *)data;
    for (size_t row = begin; row < end; row++) {
        const float *values = tp_dense_row(&w, row);
        for (size_t a = 0; a < w.columns; a++)
            for (size_t b = 0; b < (values[a] != 0 ? tp_stride(w.columns) : 0); b++)
                sums[a * w.stride + b] += (double)values[a] * values[b];
    }
}

static double *moments_of(tp_context *context, tp_dense *w, tp_loss loss, GError **error)
{
    const size_t width = w->columns * w->stride;
    g_autofree double *sums = tp_new(double, width, error);
    if (!sums)
        return NULL;
    gboolean ok = loss == TP_LOSS_KL
                      ? tp_dense_column_sums(context, w, FALSE, sums, error)
                      : tp_reduce(context, w->rows, 1024, add_precise_gram, w, width, sums, error);
    return ok ? g_steal_pointer(&sums) : NULL;
}

gboolean tp_measure_loss(tp_context *context, const tp_matrix *x, const tp_factors *factors,
                         const tp_loss_terms *terms, double *loss, GError **error)
{
    const gboolean has_zeros = x->sparse[TP_ROWS] && !terms->cell_weights;
    g_autofree double *moments =
        has_zeros ? moments_of(context, factors->w, terms->loss, error) : NULL;
    measurement self = {x, factors, terms, moments};
    const gboolean by_blas =
        x->dense[TP_ROWS] && terms->loss == TP_LOSS_FROBENIUS && x->cells >= LEAST_BLAS_CELLS;
    return (moments || !has_zeros) &&
           tp_reduce(context, x->columns, tp_matrix_grain(x, TP_COLUMNS),
                     by_blas ? add_dense_squares : add_columns, &self, 1, loss, error);
}
