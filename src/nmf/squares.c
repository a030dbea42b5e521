#include "nmf/squares.h"

#include "matrix/kernels.h"
#include "nmf/scratch.h"

typedef struct {
    const tp_nmf_run *run;
    tp_side side;
    const tp_squares_rule *rule;
    const tp_dense *gram, *fixed;
    tp_scratch *scratch; /* a block's products, its targets, then the rule's own */
} half_step;

static const float *penalise(const tp_dense *shape, const float *products, double l1,
                             float *targets)
{
    if (l1 == 0)
        return products;
    for (size_t first = 0; first < shape->rows * shape->stride; first += shape->stride)
        for (size_t a = 0; a < shape->stride; a++)
            targets[first + a] = a < shape->columns ? products[first + a] - (float)(l1 / 2) : 0;
    return targets;
}

/* A block's product is used while it is in the cache, and never stored whole. The sums are the new
 * factor's Gram matrix, then its inner product with the products. */
static void update_lines(void *data, size_t begin, size_t end, int worker, double *sums)
{
    const half_step *self = data;
    const tp_nmf_run *run = self->run;
    const tp_dense *factor = tp_factor(run->factors, self->side);

    const size_t stride = factor->stride;
    float *products = tp_scratch_for(self->scratch, worker),
          *targets = products + TP_BLOCK * stride;
    for (size_t line = begin; line < end; line += TP_BLOCK) {
        tp_dense rows = tp_dense_slice(factor, line, MIN(line + TP_BLOCK, end));
        tp_matrix_lines_times(run->x, self->side, line, line + rows.rows, self->fixed, products);
        tp_squares_block block = {rows,
                                  self->gram,
                                  products,
                                  penalise(&rows, products, run->options->l1[self->side], targets),
                                  targets + TP_BLOCK * stride,
                                  self->rule->data,
                                  (float)(run->options->l1[self->side] / 2)};
        self->rule->update(&block);
        tp_kernels()->add_gram(&rows, sums);
        if (run->needs_loss)
            sums[stride * stride] += tp_dot(rows.values, products, rows.rows * stride);
    }
}

tp_dense *tp_squares_gram(tp_nmf_run *run, tp_side side, GError **error)
{
    const tp_side other = tp_other_side(side);
    if (!run->grams[other])
        run->grams[other] = tp_dense_gram(run->context, tp_factor(run->factors, other), error);
    tp_dense *gram = run->grams[other] ? tp_dense_copy(run->grams[other], error) : NULL;
    for (size_t a = 0; gram && a < gram->rows; a++)
        tp_dense_row(gram, a)[a] += (float)run->options->l2[side];
    return gram;
}

static double inner_product(const tp_dense *left, const tp_dense *right)
{
    double sum = 0;
    for (size_t i = 0; i < left->rows * left->stride; i++)
        sum += (double)left->values[i] * right->values[i];
    return sum;
}

gboolean tp_squares_update(tp_nmf_run *run, tp_side side, const tp_squares_rule *rule,
                           double *estimate, GError **error)
{
    const tp_dense *factor = tp_factor(run->factors, side);
    const size_t square = factor->stride * factor->stride;
    const size_t bytes = 2 * factor->stride * TP_BLOCK * sizeof(float) + rule->scratch_bytes;
    if (!run->grams[side])
        run->grams[side] = tp_dense_new(factor->columns, factor->columns, error);
    g_autoptr(tp_dense) gram = tp_squares_gram(run, side, error);
    g_autofree tp_scratch *scratch = tp_scratch_new(run->context, bytes, error);
    g_autofree double *sums = tp_new(double, square + 1, error);
    const tp_dense *fixed = tp_factor(run->factors, tp_other_side(side));
    if (!run->needs_loss)
        fixed = tp_pack(run->context, run->x, fixed, &run->packed[side], error);
    half_step self = {run, side, rule, gram, fixed, scratch};
    if (!fixed || !run->grams[side] || !gram || !scratch || !sums ||
        !tp_shared_reduce(run->context, factor->rows, tp_matrix_grain(run->x, side), update_lines,
                          &self, factor->values, factor->stride * sizeof(float), square + 1, sums,
                          error))
        return FALSE;
    tp_dense_set_gram(run->grams[side], sums);
    *estimate = run->x->squares - 2 * sums[square] + inner_product(run->grams[0], run->grams[1]);
    return TRUE;
}

gboolean tp_squares_alternate(tp_nmf_run *run, tp_side first, const tp_squares_rule *rule,
                              GError **error)
{
    double estimate = 0;
    return tp_squares_update(run, first, rule, &estimate, error) &&
           tp_squares_update(run, tp_other_side(first), rule, &estimate, error) &&
           tp_run_set_loss(run, estimate, error);
}
