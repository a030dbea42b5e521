#include "nmf/gathered.h"

#include <math.h>

#include "matrix/kernels.h"
#include "nmf/scratch.h"

enum {
    ARRAYS = 4, /* over a line's cells, besides one for each component */
};

typedef struct {
    const tp_nmf_run *run;
    tp_side side;
    tp_gathered_rule rule;
    const double *sums;
    tp_scratch *scratch;
} half_step;

static void copy_padded(float *to, const float *from, size_t count)
{
    memcpy(to, from, count * sizeof *to);
    memset(to + count, 0, (tp_stride(count) - count) * sizeof *to);
}

TP_KERNEL static void update_lines(void *data, size_t begin, size_t end, int worker)
{
    const half_step *self = data;
    const tp_nmf_options *options = self->run->options;
    const tp_dense *factor = tp_factor(self->run->factors, self->side);
    const tp_dense *fixed = tp_factor(self->run->factors, tp_other_side(self->side));
    for (size_t row = begin; row < end; row++) {
        const tp_line line = tp_matrix_line(self->run->x, self->side, row);
        const size_t count = tp_stride(line.count);
        float *cells = tp_scratch_for(self->scratch, worker), *weights = cells + count;
        float *fitted = weights + count, *spare = fitted + count, *gathered = spare + count;
        float *w = tp_dense_row(factor, row);
        copy_padded(cells, line.values, line.count);
        if (options->cell_weights)
            copy_padded(weights, tp_matrix_line(options->cell_weights, self->side, row).values,
                        line.count);
        tp_kernels()->gather(fixed, line.indices, line.count, gathered);
        memset(fitted, 0, count * sizeof *fitted);
        for (size_t a = 0; a < factor->columns; a++)
            tp_add_scaled(fitted, w[a], gathered + a * count, count);
        self->rule(&(tp_gathered){count, factor->columns, w, gathered, cells, weights, fitted,
                                  spare, self->sums, options->l1[self->side],
                                  options->l2[self->side]});
    }
}

static gboolean update_side(tp_nmf_run *run, tp_side side, tp_gathered_rule rule, GError **error)
{
    const tp_dense *fixed = tp_factor(run->factors, tp_other_side(side));
    const size_t lines = tp_matrix_lines(run->x, side);
    if (side == TP_COLUMNS && run->options->fixed_h)
        return TRUE;
    size_t longest = 0;
    for (size_t line = 0; line < lines; line++)
        longest = MAX(longest, tp_matrix_line(run->x, side, line).count);
    const size_t bytes = (fixed->stride + ARRAYS) * tp_stride(longest) * sizeof(float);
    g_autofree tp_scratch *scratch = tp_scratch_new(run->context, bytes, error);
    g_autofree double *sums = tp_new(double, fixed->stride, error);
    half_step self = {run, side, rule, sums, scratch};
    return scratch && sums && tp_dense_column_sums(run->context, fixed, FALSE, sums, error) &&
           tp_parallel_ranges(run->context, lines, tp_matrix_grain(run->x, side) / 4, update_lines,
                              &self, error);
}

gboolean tp_gathered_alternate(tp_nmf_run *run, tp_side first, tp_gathered_rule rule,
                               GError **error)
{
    return update_side(run, first, rule, error) &&
           update_side(run, tp_other_side(first), rule, error) && tp_run_set_loss(run, NAN, error);
}
