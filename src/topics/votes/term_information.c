/* A term's information is the Kullback-Leibler divergence of its spread over the clusters from
 * that of all terms, as in entropy weighting (Dumais, 1991). Clusters count about alike whatever
 * their size, or the terms of a large one would seem to say nothing. It costs one pass over Y for
 * each vote. */
#include "topics/votes/term_information.h"

#include "base/logarithm.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "base/tuning.h"
#include "topics/fit/profiles.h"
#include "topics/weights/sample.h"

enum {
    GRAIN = 512,
};

typedef struct {
    const tp_votes *votes;
    tp_sparse *y;
    float *scores; /* by vote and term */
} telling;

/* Fills each cluster's share of the total mass, which it returns, and the factors that would make
 * those shares about equal. */
TP_INLINE float measure_clusters(const tp_dense *profiles, float *shares, float *factors)
{
    float total = TP_TINY, evened = 0;
    for (size_t term = 0; term < profiles->rows; term++) {
        const float *profile = tp_dense_row(profiles, term);
#pragma omp simd
        for (size_t a = 0; a < profiles->stride; a++)
            shares[a] += profile[a];
    }
    for (size_t a = 0; a < profiles->columns; a++)
        total += shares[a];
    for (size_t a = 0; a < profiles->stride; a++) {
        shares[a] = shares[a] / total + 1e-12F;
        factors[a] = 1 / (shares[a] + (float)tp_information_padding / (float)profiles->columns);
        evened += factors[a] * shares[a];
    }
    for (size_t a = 0; a < profiles->stride; a++)
        factors[a] /= evened;
    return total;
}

/* `scratch` holds two zeroed rows. */
TP_KERNEL static void score_terms(const tp_dense *profiles, size_t cells, float *scratch,
                                  float *scores)
{
    float *shares = scratch, *factors = scratch + profiles->stride;
    const float total = measure_clusters(profiles, shares, factors);
    const float added = (float)tp_information_prior * total / (float)MAX(cells, 1);
    for (size_t term = 0; term < profiles->rows; term++) {
        const float *profile = tp_dense_row(profiles, term);
        float sum = 0, weighted = 0;
#pragma omp simd reduction(+ : sum, weighted)
        for (size_t a = 0; a < profiles->stride; a++) {
            const float mass = profile[a] + added * shares[a];
            sum += factors[a] * mass;
            weighted += factors[a] * mass * tp_log(mass / shares[a]);
        }
        scores[term] = MAX(0, weighted / sum - tp_log(sum));
    }
}

static gboolean score_vote(void *data, size_t vote, int worker, GError **error)
{
    const telling *self = data;
    const tp_votes *votes = self->votes;
    const tp_sparse y = tp_first_rows(self->y, votes->rows);
    g_autoptr(tp_dense) profiles =
        tp_profiles_new(&y, tp_vote_labels(votes, vote), votes->clusters[vote], error);
    g_autofree float *scratch = g_new0(float, 2 * tp_stride(votes->clusters[vote]));
    if (profiles)
        score_terms(profiles, y.starts[y.rows], scratch, self->scores + vote * y.columns);
    return profiles != NULL;
}

TP_KERNEL static void reweigh(void *data, size_t begin, size_t end, int worker)
{
    const telling *self = data;
    const uint32_t *indices = self->y->indices;
    const float *weights = self->scores;
    float *values = self->y->values;
    for (const size_t *row = self->y->starts + begin; row < self->y->starts + end; row++) {
        float before = 0, after = TP_TINY;
#pragma omp simd reduction(+ : before, after)
        for (size_t cell = row[0]; cell < row[1]; cell++) {
            before += values[cell];
            after += values[cell] *= weights[(int)indices[cell]];
        }
#pragma omp simd
        for (size_t cell = row[0]; cell < row[1]; cell++)
            values[cell] *= before / after;
    }
}

gboolean tp_weigh_by_information(tp_context *context, const tp_votes *votes, tp_sparse *y,
                                 float *weights, GError **error)
{
    const size_t count = votes->count;
    g_autofree float *scores = tp_new0(float, count * y->columns, error);
    telling self = {votes, y, scores};
    if (!scores || !tp_shared_tasks(context, count, score_vote, &self, error) ||
        !tp_all_complete(scores, count * y->columns * sizeof *scores, error))
        return FALSE;
    for (size_t term = 0; term < y->columns; term++) {
        float sum = 0;
        for (size_t vote = 0; vote < count; vote++)
            sum += scores[vote * y->columns + term];
        scores[term] = (float)tp_least_information + sum / (float)count;
    }
    if (weights)
        memcpy(weights, scores, y->columns * sizeof *weights);
    return tp_parallel_ranges(context, y->rows, GRAIN, reweigh, &self, error);
}
