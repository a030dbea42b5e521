/* Starting factors. */
#include <math.h>

#include "base/hash.h"
#include "base/kernel.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "base/tuning.h"
#include "nmf/solver.h"

enum {
    GRAIN = 2048,
};

/* One side of NNDSVD (Boutsidis and Gallopoulos, 2008): each component is the positive or the
 * negative part of a pair of singular vectors, whichever is the larger. */
typedef struct {
    const tp_dense *vectors;
    tp_dense *factor;
    const float *scales; /* negative to take the negative part */
    float filler;        /* stands for zeros */
} nndsvd_side;

/* Squared lengths of the positive parts, then of the negative ones. */
TP_KERNEL static void add_parts(void *data, size_t begin, size_t end, int worker, double *sums)
{
    const nndsvd_side *self = data;
    const size_t stride = self->factor->stride;
    for (size_t first = 0; first < stride; first += 16) {
        float positive[16] = {0}, negative[16] = {0};
        for (size_t row = begin; row < end; row++) {
            const float *values = tp_dense_row(self->vectors, row) + first;
            for (size_t a = 0; a < 16; a++) {
                positive[a] += (fabsf(values[a]) + values[a]) * values[a];
                negative[a] += (values[a] - fabsf(values[a])) * values[a];
            }
        }
        for (size_t a = 0; a < 16; a++) {
            sums[first + a] += positive[a] / 2;
            sums[stride + first + a] += negative[a] / 2;
        }
    }
}

TP_INLINE void take_row(const nndsvd_side *self, const float *restrict vector, float *restrict row)
{
    const size_t stride = tp_stride(self->factor->stride), rank = self->factor->columns;
    const float *scales = self->scales, filler = self->filler;
    for (size_t a = 0; a < stride; a++) {
        const float value = vector[a] * scales[a], otherwise = (int)a < (int)rank ? filler : 0;
        row[a] = value > TP_TINY ? value : otherwise;
    }
}

TP_KERNEL static void take_parts(void *data, size_t begin, size_t end, int worker)
{
    const nndsvd_side *self = data;
    for (size_t row = begin; row < end; row++)
        take_row(self, tp_dense_row(self->vectors, row), tp_dense_row(self->factor, row));
}

static gboolean nndsvd(tp_context *context, const tp_svd *svd, float filler, tp_factors *factors,
                       GError **error)
{
    const size_t stride = factors->w->stride;
    g_autofree double *parts = tp_new(double, 4 * stride, error);
    g_autofree float *scales = tp_new0(float, 2 * stride, error);
    if (!parts || !scales)
        return FALSE;
    nndsvd_side sides[2] = {{svd->vectors[TP_ROWS], factors->w, scales, filler},
                            {svd->vectors[TP_COLUMNS], factors->h, scales + stride, filler}};
    for (size_t side = 0; side < 2; side++)
        if (!tp_reduce(context, sides[side].factor->rows, GRAIN, add_parts, &sides[side],
                       2 * stride, parts + 2 * stride * side, error))
            return FALSE;
    for (size_t a = 0; a < factors->w->columns; a++) {
        const double *u = parts + a, *v = u + 2 * stride;
        const size_t part = u[0] * v[0] >= u[stride] * v[stride] ? 0 : stride;
        const double size = sqrt(svd->values[a] * sqrt(u[part] * v[part])) * (part ? -1 : 1);
        scales[a] = size != 0 ? (float)(size / sqrt(u[part])) : 0;
        scales[stride + a] = size != 0 ? (float)(size / sqrt(v[part])) : 0;
    }
    return tp_parallel_ranges(context, factors->w->rows, GRAIN, take_parts, &sides[0], error) &&
           tp_parallel_ranges(context, factors->h->rows, GRAIN, take_parts, &sides[1], error);
}

/* Replaces zeros with numbers drawn evenly from (0, most]. */
static void fill_zeros(tp_dense *factor, double most, uint64_t *state)
{
    for (size_t row = 0; row < factor->rows; row++) {
        float *values = tp_dense_row(factor, row);
        for (size_t a = 0; a < factor->columns; a++)
            if (values[a] == 0)
                values[a] = (float)(most * (1 - tp_random_unit(state)));
    }
}

/* Random Vcol (Langville and others, 2006): each column of W is the mean of a random fifth of X's
 * columns, and each row of H that of a fifth of its rows, scaled so that WH is about X's size. */
static gboolean average_lines(tp_context *context, const tp_matrix *x, tp_side side, double scale,
                              tp_dense *factor, uint64_t *state, GError **error)
{
    const size_t lines = tp_matrix_lines(x, tp_other_side(side)),
                 picks = (lines + TP_VCOL_ONE_IN - 1) / TP_VCOL_ONE_IN;
    g_autoptr(tp_dense) chosen = tp_dense_new(lines, factor->columns, error);
    if (!chosen)
        return FALSE;
    for (size_t a = 0; a < factor->columns; a++)
        for (size_t pick = 0; pick < picks; pick++)
            tp_dense_row(chosen, tp_random(state) % lines)[a] += (float)(scale / (double)picks);
    return tp_matrix_times(context, x, side, chosen, factor, error);
}

gboolean tp_nmf_needs_svd(const tp_nmf_method *method)
{
    return method->init != TP_INIT_RANDOM && method->init != TP_INIT_RANDOM_VCOL;
}

tp_init tp_nmf_init(const tp_nmf_method *method)
{
    if (method->init != TP_INIT_AUTO)
        return (tp_init)method->init;
    return method->loss == TP_LOSS_KL || method->solver == TP_SOLVER_MU ? TP_INIT_NNDSVDA
                                                                        : TP_INIT_NNDSVD;
}

tp_factors *tp_nmf_start(tp_context *context, const tp_matrix *x, const tp_svd *svd, size_t rank,
                         const tp_nmf_method *method, uint64_t seed, GError **error)
{
    g_autoptr(tp_factors) factors =
        (x->sum > 0 && tp_nmf_needs_svd(method) ? tp_factors_new_unset
                                                : tp_factors_new)(x->rows, x->columns, rank, error);
    if (!factors || x->sum == 0)
        return g_steal_pointer(&factors);
    const tp_init init = tp_nmf_init(method);
    const double mean = x->sum / ((double)x->rows * (double)x->columns);
    const double typical = sqrt(mean / (double)rank); /* factors full of this give X's mean */
    if (tp_nmf_needs_svd(method) &&
        !nndsvd(context, svd, init == TP_INIT_NNDSVDA ? (float)mean : 0, factors, error))
        return NULL;
    for (tp_side side = TP_ROWS; side <= TP_COLUMNS; side++) {
        tp_dense *factor = tp_factor(factors, side);
        if (init == TP_INIT_RANDOM_VCOL &&
            !average_lines(context, x, side, typical / mean, factor, &seed, error))
            return NULL;
        if (init == TP_INIT_RANDOM)
            fill_zeros(factor, 2 * typical, &seed);
        else if (init == TP_INIT_NNDSVDAR || init == TP_INIT_RANDOM_VCOL)
            fill_zeros(factor, mean / tp_filler_divisor, &seed);
    }
    return g_steal_pointer(&factors);
}
