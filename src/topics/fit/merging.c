#include "topics/fit/merging.h"

#include <math.h>

#include "base/logarithm.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "topics/fit/profiles.h"

/* By loss alone, a small distinct cluster would go before two halves of a large one are joined. */
static const float size_discount = 0.75F;

typedef struct {
    tp_dense *profiles;  /* terms × clusters */
    tp_dense *entropies; /* x log x of each */
    tp_dense *losses;    /* clusters × clusters, discounted; those above the diagonal count */
    double *masses;
    uint8_t *is_gone;
} forest;

TP_INLINE float x_log_x(float x)
{
    return x * tp_log(x + 1e-30F);
}

static double mass_term(double mass)
{
    return mass > 0 ? mass * log(mass) : 0;
}

/* What joining two clusters would lose if they shared no term. */
static float most_loss(const forest *self, size_t a, size_t b)
{
    return (float)(mass_term(self->masses[a] + self->masses[b]) - mass_term(self->masses[a]) -
                   mass_term(self->masses[b]));
}

TP_KERNEL static void set_entropies(forest *self)
{
    const size_t stride = self->profiles->stride;
    for (size_t term = 0; term < self->profiles->rows; term++) {
        const float *profile = tp_dense_row(self->profiles, term);
        float *entropy = tp_dense_row(self->entropies, term);
        double *masses = self->masses;
#pragma omp simd
        for (size_t a = 0; a < stride; a++) {
            entropy[a] = x_log_x(profile[a]);
            masses[a] += profile[a];
        }
    }
}

/* Sets the loss of joining `own` with each cluster from `first` on. Only shared terms add to it. */
TP_KERNEL static void measure(const forest *self, size_t own, size_t first)
{
    const size_t stride = self->profiles->stride, start = first / 16 * 16;
    float *losses = tp_dense_row(self->losses, own);
    memset(losses, 0, stride * sizeof *losses);
    for (size_t term = 0; term < self->profiles->rows; term++) {
        const float *profile = tp_dense_row(self->profiles, term);
        const float *entropy = tp_dense_row(self->entropies, term);
        const float mine = profile[own], my_entropy = entropy[own];
        if (mine == 0)
            continue;
#pragma omp simd
        for (size_t b = start; b < stride; b++)
            losses[b] -= x_log_x(mine + profile[b]) - entropy[b] - my_entropy;
    }
    for (size_t b = first; b < self->losses->columns; b++) {
        const float most = most_loss(self, own, b);
        losses[b] = most > 0 ? (losses[b] + most) / powf(most, size_discount) : 0;
    }
}

static void measure_range(void *data, size_t begin, size_t end, int worker)
{
    for (size_t own = begin; own < end; own++)
        measure(data, own, own);
}

static tp_merge cheapest(const forest *self)
{
    tp_merge best = {.loss = INFINITY};
    for (uint32_t a = 0; a < self->losses->rows; a++) {
        const float *losses = tp_dense_row(self->losses, a);
        for (uint32_t b = a + 1; !self->is_gone[a] && b < self->losses->rows; b++)
            if (losses[b] < best.loss && !self->is_gone[b])
                best = (tp_merge){a, b, losses[b]};
    }
    best.loss *= powf(most_loss(self, best.kept, best.absorbed), size_discount);
    return best;
}

static void join(forest *self, tp_merge merge)
{
    for (size_t term = 0; term < self->profiles->rows; term++) {
        float *profile = tp_dense_row(self->profiles, term);
        if (profile[merge.absorbed] != 0)
            tp_dense_row(self->entropies, term)[merge.kept] =
                x_log_x(profile[merge.kept] += profile[merge.absorbed]);
    }
    self->masses[merge.kept] += self->masses[merge.absorbed];
    self->is_gone[merge.absorbed] = TRUE;
    measure(self, merge.kept, 0);
    for (size_t a = 0; a < merge.kept; a++)
        tp_dense_row(self->losses, a)[merge.kept] = tp_dense_row(self->losses, merge.kept)[a];
}

tp_merge *tp_plan_merges(tp_context *context, const tp_sparse *y, const uint32_t *labels,
                         size_t clusters, size_t fewest, GError **error)
{
    g_autofree tp_merge *merges = tp_new(tp_merge, clusters, error);
    g_autoptr(tp_dense) profiles = tp_profiles_new(y, labels, clusters, error);
    g_autoptr(tp_dense) entropies = tp_dense_new_unset(y->columns, clusters, error);
    g_autoptr(tp_dense) losses = tp_dense_new(clusters, clusters, error);
    g_autofree double *masses = tp_new0(double, tp_stride(clusters), error);
    g_autofree uint8_t *is_gone = tp_new0(uint8_t, clusters, error);
    if (!merges || !profiles || !entropies || !losses || !masses || !is_gone)
        return NULL;
    forest self = {profiles, entropies, losses, masses, is_gone};
    set_entropies(&self);
    if (!tp_parallel_ranges(context, clusters, 1, measure_range, &self, error))
        return NULL;
    for (size_t step = 0; step + fewest < clusters; step++) {
        if (!tp_keep_going(context, error))
            return NULL;
        merges[step] = cheapest(&self);
        join(&self, merges[step]);
    }
    return g_steal_pointer(&merges);
}

void tp_apply_merges(const tp_merge *merges, size_t clusters, size_t remaining,
                     const uint32_t *labels, size_t rows, uint32_t *merged)
{
    g_autofree uint32_t *numbers = g_new(uint32_t, clusters);
    for (uint32_t a = 0; a < clusters; a++)
        numbers[a] = a;
    for (size_t step = 0; step + remaining < clusters; step++)
        numbers[merges[step].absorbed] = merges[step].kept;
    for (uint32_t a = 0, next = 0; a < clusters; a++)
        numbers[a] = numbers[a] == a ? next++ : numbers[numbers[a]];
    for (size_t row = 0; row < rows; row++)
        merged[row] = labels[row] == TP_NONE ? TP_NONE : numbers[labels[row]];
}
