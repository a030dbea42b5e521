/* The agglomerative information bottleneck (Slonim and Tishby, 1999): a merge loses the rise in
 * Σ mass × entropy of the clusters' sums of Y. Weighing one cluster against all the others costs
 * its terms × the clusters. */
#include "topics/fit/merging.h"

#include <math.h>

#include "base/logarithm.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "base/tuning.h"
#include "topics/fit/profiles.h"

enum {
    LANES = 16, /* rows are padded to a multiple of it */
};

typedef struct {
    tp_dense *profiles;  /* terms × clusters */
    tp_dense *entropies; /* x log x of each */
    double *masses;
} table;

/* The terms of one cluster. */
typedef struct {
    size_t count;
    uint32_t *terms;
    float *values, *entropies;
    double mass;
} cluster;

static void table_clear(table *self)
{
    tp_dense_free(self->profiles);
    tp_dense_free(self->entropies);
    g_free(self->masses);
}

static void cluster_clear(cluster *self)
{
    g_free(self->terms);
    g_free(self->values);
    g_free(self->entropies);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(table, table_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cluster, cluster_clear)

TP_INLINE float x_log_x(float x)
{
    return x * tp_log(x + 1e-30F);
}

static double mass_term(double mass)
{
    return mass > 0 ? mass * log(mass) : 0;
}

/* What joining two clusters would lose if they shared no term. */
static float most_loss(double mass, double other)
{
    return (float)(mass_term(mass + other) - mass_term(mass) - mass_term(other));
}

TP_KERNEL static gboolean fill_table(const tp_sparse *y, const uint32_t *labels, size_t clusters,
                                     table *self, GError **error)
{
    *self = (table){tp_profiles_new(y, labels, clusters, error),
                    tp_dense_new_unset(y->columns, clusters, error),
                    tp_new0(double, tp_stride(clusters), error)};
    if (!self->profiles || !self->entropies || !self->masses)
        return FALSE;
    const size_t stride = self->profiles->stride;
    for (size_t term = 0; term < y->columns; term++) {
        const float *profile = tp_dense_row(self->profiles, term);
        float *entropy = tp_dense_row(self->entropies, term);
        double *masses = self->masses;
#pragma omp simd
        for (size_t a = 0; a < stride; a++) {
            entropy[a] = x_log_x(profile[a]);
            masses[a] += profile[a];
        }
    }
    return TRUE;
}

static gboolean make_room(size_t terms, cluster *self, GError **error)
{
    *self = (cluster){0, tp_new(uint32_t, terms, error), tp_new(float, terms, error),
                      tp_new(float, terms, error)};
    return self->terms && self->values && self->entropies;
}

static void read_cluster(const table *self, size_t index, cluster *own)
{
    size_t count = 0;
    for (uint32_t term = 0; term < self->profiles->rows; term++) {
        const float value = tp_dense_row(self->profiles, term)[index];
        own->terms[count] = term;
        own->values[count] = value;
        count += value > 0;
    }
    own->count = count;
    own->mass = self->masses[index];
}

TP_KERNEL static void add_cluster(table *self, size_t index, const cluster *own)
{
    const int stride = (int)self->profiles->stride;
    float *profile = self->profiles->values + index, *entropy = self->entropies->values + index;
    const uint32_t *terms = own->terms;
    const float *values = own->values;
#pragma omp simd
    for (size_t i = 0; i < own->count; i++) {
        const int cell = (int)terms[i] * stride;
        const float sum = profile[cell] + values[i];
        profile[cell] = sum;
        entropy[cell] = x_log_x(sum);
    }
    self->masses[index] += own->mass;
}

/* The sums of one strip of clusters stay in registers. */
TP_INLINE void measure_strip(const table *self, const cluster *own, size_t start, float *losses)
{
    float sums[LANES] = {0};
    for (size_t i = 0; i < own->count; i++) {
        const float *profile = tp_dense_row(self->profiles, own->terms[i]) + start;
        const float *entropy = tp_dense_row(self->entropies, own->terms[i]) + start;
        const float mine = own->values[i], my_entropy = own->entropies[i];
#pragma omp simd
        for (size_t b = 0; b < LANES; b++)
            sums[b] -= x_log_x(mine + profile[b]) - entropy[b] - my_entropy;
    }
    memcpy(losses, sums, sizeof sums);
}

/* Fills a padded row with the loss of joining `own` to each cluster from `first` on, divided by
 * a power of the most that it could be. Only shared terms lower a loss. */
TP_KERNEL static void measure(const table *self, const cluster *own, size_t first, float *losses)
{
    const size_t stride = self->profiles->stride;
#pragma omp simd
    for (size_t i = 0; i < own->count; i++)
        own->entropies[i] = x_log_x(own->values[i]);
    memset(losses, 0, stride * sizeof *losses);
    for (size_t start = first / LANES * LANES; start < stride; start += LANES)
        measure_strip(self, own, start, losses + start);
    for (size_t b = first; b < self->profiles->columns; b++) {
        const float most = most_loss(own->mass, self->masses[b]);
        losses[b] = most > 0 ? (losses[b] + most) / powf(most, (float)tp_merge_discount) : 0;
    }
}

typedef struct {
    table all;
    tp_dense *losses; /* clusters × clusters, discounted; those above the diagonal count */
    uint8_t *is_gone;
} forest;

static gboolean measure_pairs(void *data, size_t index, int worker, GError **error)
{
    const forest *self = data;
    g_auto(cluster) own = {0};
    if (!make_room(self->all.profiles->rows, &own, error))
        return FALSE;
    read_cluster(&self->all, index, &own);
    measure(&self->all, &own, index, tp_dense_row(self->losses, index));
    return TRUE;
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
    const float most = most_loss(self->all.masses[best.kept], self->all.masses[best.absorbed]);
    best.loss *= powf(most, (float)tp_merge_discount);
    return best;
}

static void join(forest *self, tp_merge merge, cluster *scratch)
{
    float *losses = tp_dense_row(self->losses, merge.kept);
    self->is_gone[merge.absorbed] = TRUE;
    read_cluster(&self->all, merge.absorbed, scratch);
    add_cluster(&self->all, merge.kept, scratch);
    read_cluster(&self->all, merge.kept, scratch);
    measure(&self->all, scratch, 0, losses);
    for (size_t a = 0; a < merge.kept; a++)
        tp_dense_row(self->losses, a)[merge.kept] = losses[a];
}

tp_merge *tp_plan_merges(tp_context *context, const tp_sparse *y, const uint32_t *labels,
                         size_t clusters, size_t fewest, GError **error)
{
    g_autofree tp_merge *merges = tp_new(tp_merge, clusters, error);
    g_autoptr(tp_dense) losses = tp_dense_new(clusters, clusters, error);
    g_autofree uint8_t *is_gone = tp_new0(uint8_t, clusters, error);
    g_auto(table) all = {0};
    g_auto(cluster) scratch = {0};
    if (!merges || !losses || !is_gone || !fill_table(y, labels, clusters, &all, error) ||
        !make_room(y->columns, &scratch, error))
        return NULL;
    forest self = {all, losses, is_gone};
    if (!tp_parallel(context, clusters, measure_pairs, &self, error))
        return NULL;
    for (size_t step = 0; step + fewest < clusters; step++) {
        if (!tp_keep_going(context, error))
            return NULL;
        merges[step] = cheapest(&self);
        join(&self, merges[step], &scratch);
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
