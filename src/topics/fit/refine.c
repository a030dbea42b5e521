/* Maximises Σ Y_ij log P(j | the cluster of row i), which is the KL factorisation with one
 * component for each row, by moving rows as the sequential information bottleneck does (Slonim,
 * Friedman and Tishby, 2002). A row is scored without its own part in its cluster, or its rare
 * terms would hold it where it is. A pass costs one product of Y with a column for each cluster. */
#include "topics/fit/refine.h"

#include <math.h>

#include "base/logarithm.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "base/tuning.h"
#include "matrix/matrix.h"
#include "topics/fit/profiles.h"

enum {
    GRAIN = 64,
    CHUNK = 256,
    LANES = 8,
};

struct tp_scorer {
    tp_dense *profiles; /* terms × clusters, with the prior added */
    tp_dense *logs;     /* of the profiles */
    float *prior, *log_masses;
    double *masses;
    float *scores; /* a row for each worker */
};

typedef struct {
    const tp_evidence *evidence;
    tp_scorer *scorer;
    uint32_t *labels, *choices;
    size_t first; /* row of the current block */
} refinement;

TP_KERNEL static void add_prior(void *data, size_t begin, size_t end, int worker)
{
    const tp_scorer *self = data;
    const size_t stride = self->profiles->stride;
    for (size_t term = begin; term < end; term++) {
        float *profile = tp_dense_row(self->profiles, term), *logs = tp_dense_row(self->logs, term);
        const float prior = self->prior[term];
#pragma omp simd
        for (size_t a = 0; a < stride; a++) {
            profile[a] += prior;
            logs[a] = tp_log(profile[a]);
        }
    }
}

static void set_prior(tp_scorer *self, double strength)
{
    const tp_dense *profiles = self->profiles;
    double total = 0;
    for (size_t term = 0; term < profiles->rows; term++) {
        const float *profile = tp_dense_row(profiles, term);
        self->prior[term] = 0;
        for (size_t a = 0; a < profiles->columns; a++) {
            self->prior[term] += profile[a];
            self->masses[a] += profile[a];
        }
        total += self->prior[term];
    }
    const double share = strength / (double)profiles->columns;
    for (size_t term = 0; term < profiles->rows; term++)
        self->prior[term] = (float)(share * (self->prior[term] + total / (double)profiles->rows));
    for (size_t a = 0; a < profiles->columns; a++)
        self->masses[a] += 2 * share * total;
}

static void take_logs_of_masses(tp_scorer *self)
{
    for (size_t a = 0; a < self->logs->columns; a++)
        self->log_masses[a] = (float)log(self->masses[a]);
}

tp_scorer *tp_scorer_new(tp_context *context, tp_dense *profiles, double prior_strength,
                         GError **error)
{
    if (!profiles)
        return NULL;
    const size_t terms = profiles->rows, clusters = profiles->columns;
    g_autoptr(tp_scorer) self = g_new(tp_scorer, 1);
    *self = (tp_scorer){profiles,
                        tp_dense_new_unset(terms, clusters, error),
                        tp_new(float, terms, error),
                        tp_new(float, clusters, error),
                        tp_new0(double, clusters, error),
                        tp_new(float, tp_stride(clusters) * tp_threads(context), error)};
    if (!self->logs || !self->prior || !self->log_masses || !self->masses || !self->scores)
        return NULL;
    set_prior(self, prior_strength);
    take_logs_of_masses(self);
    return tp_parallel_ranges(context, terms, 1024, add_prior, self, error) ? g_steal_pointer(&self)
                                                                            : NULL;
}

void tp_scorer_free(tp_scorer *scorer)
{
    if (!scorer)
        return;
    tp_dense_free(scorer->profiles);
    tp_dense_free(scorer->logs);
    g_free(scorer->prior);
    g_free(scorer->log_masses);
    g_free(scorer->masses);
    g_free(scorer->scores);
    g_free(scorer);
}

/* Σ value · log(what the cluster holds without it). Gathering first lets the cache misses overlap,
 * and the logarithms go in vectors. */
TP_INLINE float score_without(const tp_dense *profiles, uint32_t own, const uint32_t *indices,
                              const float *values, size_t length)
{
    const float *profile = profiles->values + own;
    float sums[LANES] = {0}, sum = 0;
    for (size_t first = 0; first < length; first += CHUNK) {
        const size_t count = MIN(CHUNK, length - first);
        float held[CHUNK + LANES], given[CHUNK + LANES];
        for (size_t i = 0; i < count; i++)
            held[i] = profile[indices[first + i] * profiles->stride];
        memcpy(given, values + first, count * sizeof *given);
        for (size_t i = 0; i < LANES; i++)
            held[count + i] = given[count + i] = 0;
        for (size_t at = 0; at < count; at += LANES)
#pragma omp simd
            for (size_t i = 0; i < LANES; i++)
                sums[i] += given[at + i] * tp_log(fabsf(held[at + i] - given[at + i]) + 1e-12F);
    }
    for (size_t i = 0; i < LANES; i++)
        sum += sums[i];
    return sum;
}

TP_KERNEL uint32_t tp_scorer_row(const tp_scorer *self, const tp_sparse *y, size_t row,
                                 uint32_t own, int worker, float *lead)
{
    const size_t stride = self->logs->stride, clusters = self->logs->columns;
    const size_t length = y->starts[row + 1] - y->starts[row];
    float *scores = self->scores + (size_t)worker * stride, mass = 0;
    const float *values = y->values + y->starts[row], *log_masses = self->log_masses;
    tp_sparse_times(y, row, row + 1, self->logs, scores);
#pragma omp simd reduction(+ : mass)
    for (size_t i = 0; i < length; i++)
        mass += values[i];
    /* Dividing by a little less than the clusters' masses makes a large one likelier. */
    const float power =
        mass * (1 - (float)tp_size_evidence / (float)MAX(length, TP_SIZE_LEAST_TERMS));
#pragma omp simd
    for (size_t a = 0; a < clusters; a++)
        scores[a] -= power * log_masses[a];
    for (size_t a = clusters; a < stride; a++)
        scores[a] = -G_MAXFLOAT;
    if (own != TP_NONE)
        scores[own] =
            score_without(self->profiles, own, y->indices + y->starts[row], values, length) -
            power * logf((float)(self->masses[own] - mass));
    const float top = tp_highest(scores, stride);
    uint32_t best = own;
    if (own == TP_NONE || scores[own] < top)
        for (best = 0; scores[best] < top;)
            best++;
    scores[best] = -G_MAXFLOAT;
    if (lead)
        *lead = (top - tp_highest(scores, stride)) / mass;
    return best;
}

static void choose(void *data, size_t begin, size_t end, int worker)
{
    const refinement *self = data;
    const tp_evidence *evidence = self->evidence;
    for (size_t row = self->first + begin; row < self->first + end; row++)
        self->choices[row] =
            evidence->anchors && evidence->anchors[row]
                ? self->labels[row]
                : tp_scorer_row(self->scorer, evidence->y, row, self->labels[row], worker, NULL);
}

TP_KERNEL static void shift(tp_scorer *self, const tp_sparse *y, size_t row, uint32_t cluster,
                            float sign)
{
    const int stride = (int)self->logs->stride;
    float *profile = self->profiles->values + cluster, *logs = self->logs->values + cluster;
    const float *prior = self->prior, *values = y->values;
    const uint32_t *indices = y->indices;
    float mass = 0;
#pragma omp simd reduction(+ : mass)
    for (size_t cell = y->starts[row]; cell < y->starts[row + 1]; cell++) {
        const int term = (int)indices[cell];
        const float sum = profile[term * stride] + sign * values[cell];
        const float kept = sum > prior[term] ? sum : prior[term];
        profile[term * stride] = kept;
        logs[term * stride] = tp_log(kept);
        mass += values[cell];
    }
    self->masses[cluster] += sign * mass;
}

static gboolean run_pass(tp_context *context, refinement *self, size_t *moved, GError **error)
{
    const size_t rows = self->evidence->y->rows,
                 size = (rows + TP_REFINE_BLOCKS - 1) / TP_REFINE_BLOCKS;
    for (self->first = 0; self->first < rows; self->first += size) {
        const size_t count = MIN(size, rows - self->first);
        take_logs_of_masses(self->scorer);
        if (!tp_shared_ranges(context, count, GRAIN, choose, self, self->choices + self->first,
                              sizeof *self->choices, error))
            return FALSE;
        for (size_t row = self->first; row < self->first + count; row++) {
            if (self->choices[row] == self->labels[row])
                continue;
            if (self->labels[row] != TP_NONE)
                shift(self->scorer, self->evidence->y, row, self->labels[row], -1);
            shift(self->scorer, self->evidence->y, row, self->labels[row] = self->choices[row], 1);
            ++*moved;
        }
    }
    return TRUE;
}

gboolean tp_is_settled(size_t moved, size_t rows)
{
    return (double)moved <= tp_settled_share * (double)rows;
}

tp_scorer *tp_refined_scorer(tp_context *context, const tp_evidence *evidence, size_t clusters,
                             int passes, uint32_t *labels, GError **error)
{
    const tp_sparse *y = evidence->y;
    g_autoptr(tp_scorer) scorer = tp_scorer_new(
        context, tp_profiles_new(y, labels, clusters, error), evidence->prior_strength, error);
    g_autofree uint32_t *choices = tp_new(uint32_t, y->rows, error);
    if (!scorer || !choices)
        return NULL;
    refinement self = {evidence, scorer, labels, choices};
    for (size_t moved = y->rows; passes-- > 0 && !tp_is_settled(moved, y->rows);) {
        moved = 0;
        if (!run_pass(context, &self, &moved, error))
            return NULL;
    }
    take_logs_of_masses(scorer);
    return g_steal_pointer(&scorer);
}

gboolean tp_refine(tp_context *context, const tp_evidence *evidence, size_t clusters, int passes,
                   uint32_t *labels, GError **error)
{
    g_autoptr(tp_scorer) scorer =
        tp_refined_scorer(context, evidence, clusters, passes, labels, error);
    return scorer != NULL;
}
