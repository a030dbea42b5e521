#include "nmf/divergence.h"

#include <math.h>

#include "matrix/blas.h"
#include "matrix/kernels.h"
#include "nmf/scratch.h"

enum {
    SPAN = 512, /* cells of a dense line that are fitted at once */
};

typedef struct {
    const tp_nmf_run *run;
    const tp_divergence_step *step;
    const float *rates, *masses;
    tp_scratch *scratch; /* a block's numerators; for a dense X, part of them, and its ratios */
} half_step;

float tp_divergence_ridge(float w, float numerator, float mass, double l2)
{
    const double root = mass + sqrt((double)mass * mass + 8 * l2 * w * numerator);
    return root > 0 ? (float)(2.0 * numerator * mass / root) : 0;
}

static double dense_ratios_times(const tp_dense *x, size_t begin, const tp_dense *rows,
                                 const tp_dense *fixed, float *out)
{
    const size_t count = rows->rows * rows->stride;
    tp_dense part = {rows->rows, rows->columns, rows->stride, out + count};
    double sum = 0;
    memset(out, 0, 2 * count * sizeof *out);
    for (size_t first = 0; first < x->columns; first += SPAN) {
        const tp_dense span = tp_dense_slice(fixed, first, MIN(first + SPAN, x->columns));
        tp_dense ratios = {rows->rows, span.rows, tp_stride(span.rows), out + 2 * count};
        tp_blas_multiply(rows, FALSE, &span, TRUE, &ratios);
        for (size_t row = 0; row < rows->rows; row++) {
            float *fitted = tp_dense_row(&ratios, row);
            memset(fitted + span.rows, 0, (ratios.stride - span.rows) * sizeof *fitted);
            sum += tp_kernels()->divide(tp_dense_row(x, begin + row) + first, fitted, span.rows);
        }
        tp_blas_multiply(&ratios, FALSE, &span, FALSE, &part);
        for (size_t i = 0; i < count; i++)
            out[i] += part.values[i];
    }
    return sum;
}

static void propose_lines(void *data, size_t begin, size_t end, int worker, double *sums)
{
    const half_step *self = data;
    const tp_nmf_run *run = self->run;
    const tp_divergence_step *step = self->step;
    const tp_dense *factor = tp_factor(run->factors, step->side);
    const tp_dense *fixed = tp_factor(run->factors, tp_other_side(step->side));
    const tp_sparse *sparse = run->x->sparse[step->side];
    float *numerators = tp_scratch_for(self->scratch, worker);
    for (size_t line = begin; line < end; line += TP_BLOCK) {
        const tp_dense rows = tp_dense_slice(factor, line, MIN(line + TP_BLOCK, end));
        *sums +=
            sparse ? tp_kernels()->sparse_ratios_times(sparse, line, &rows, fixed, numerators)
                   : dense_ratios_times(run->x->dense[step->side], line, &rows, fixed, numerators);
        for (size_t i = 0; run->options->l2[step->side] > 0 && i < rows.rows * rows.stride; i++)
            numerators[i] =
                tp_divergence_ridge(rows.values[i], numerators[i], self->masses[i % rows.stride],
                                    run->options->l2[step->side]);
        tp_kernels()->multiply(&(tp_multiplication){
            rows, numerators, step->previous ? tp_dense_row(step->previous, line) : NULL,
            self->rates, self->masses, step->momentum, tp_dense_row(step->next, line)});
    }
}

gboolean tp_divergence_propose(tp_nmf_run *run, const tp_divergence_step *step, gboolean sets_loss,
                               GError **error)
{
    const tp_dense *factor = tp_factor(run->factors, step->side);
    const tp_dense *fixed = tp_factor(run->factors, tp_other_side(step->side));
    const size_t stride = factor->stride, bytes = (2 * stride + SPAN) * TP_BLOCK * sizeof(float);
    g_autofree double *sums = tp_new(double, 2 * stride, error);
    g_autofree float *masses = tp_new0(float, 2 * stride, error);
    g_autofree tp_scratch *scratch = tp_scratch_new(run->context, bytes, error);
    if (!sums || !masses || !scratch ||
        !tp_dense_column_sums(run->context, fixed, FALSE, sums, error))
        return FALSE;
    float *rates = masses + stride;
    for (size_t a = 0; a < factor->columns; a++) {
        masses[a] = (float)(sums[a] + run->options->l1[step->side]);
        rates[a] = masses[a] > 0 ? 1 / masses[a] : 0;
    }
    half_step self = {run, step, rates, masses, scratch};
    double estimate = 0;
    if (!tp_reduce(run->context, factor->rows, tp_matrix_grain(run->x, step->side), propose_lines,
                   &self, 1, &estimate, error))
        return FALSE;
    if (!sets_loss)
        return TRUE;
    if (!tp_dense_column_sums(run->context, factor, FALSE, sums + stride, error))
        return FALSE;
    for (size_t a = 0; a < factor->columns; a++)
        estimate += sums[a] * sums[stride + a];
    return tp_run_set_loss(run, estimate - run->x->sum, error);
}
