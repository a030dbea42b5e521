#include "topics/fit/term_information.h"

#include "base/logarithm.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "topics/fit/profiles.h"
#include "topics/weights/sample.h"

enum {
    GRAIN = 512,
};

/* This many average cells, spread like all terms, are added to each: a rare term's may be luck. */
static const float doubt = 5;
static const float least_weight = 0.05F;

typedef struct {
    const tp_votes *votes;
    tp_sparse *y;
    float *scores; /* by vote and term */
} telling;

/* A term's score is how far its spread over the clusters diverges from all terms', in nats. */
TP_KERNEL static void score_terms(const tp_dense *profiles, size_t cells, float *spread,
                                  float *scores)
{
    float total = 0;
    for (size_t term = 0; term < profiles->rows; term++) {
        const float *profile = tp_dense_row(profiles, term);
#pragma omp simd
        for (size_t a = 0; a < profiles->stride; a++)
            spread[a] += profile[a];
    }
    for (size_t a = 0; a < profiles->columns; a++)
        total += spread[a];
    for (size_t a = 0; a < profiles->stride; a++)
        spread[a] = spread[a] / total + 1e-12F;
    const float added = doubt * total / (float)cells;
    for (size_t term = 0; term < profiles->rows; term++) {
        const float *profile = tp_dense_row(profiles, term);
        float sum = 0, weighted = 0;
#pragma omp simd reduction(+ : sum, weighted)
        for (size_t a = 0; a < profiles->stride; a++) {
            const float mass = profile[a] + added * spread[a];
            sum += mass;
            weighted += mass * tp_log(mass / spread[a]);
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
        tp_profiles_new(&y, votes->labels + vote * y.rows, votes->clusters[vote], error);
    g_autofree float *spread = g_new0(float, tp_stride(votes->clusters[vote]));
    if (profiles)
        score_terms(profiles, y.starts[y.rows], spread, self->scores + vote * y.columns);
    return profiles != NULL;
}

TP_KERNEL static void reweigh(void *data, size_t begin, size_t end, int worker)
{
    const telling *self = data;
    const uint32_t *indices = self->y->indices;
    const float *weights = self->scores;
    float *values = self->y->values;
    for (const size_t *row = self->y->starts + begin; row < self->y->starts + end; row++) {
        float before = 0, after = 0;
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
    g_autofree float *scores = tp_new0(float, votes->count * y->columns, error);
    telling self = {votes, y, scores};
    if (!scores || !tp_shared_tasks(context, votes->count, score_vote, &self, error) ||
        !tp_mpi_overlay(scores, votes->count * y->columns * sizeof *scores, error))
        return FALSE;
    for (size_t term = 0; term < y->columns; term++) {
        float sum = 0;
        for (size_t vote = 0; vote < votes->count; vote++)
            sum += scores[vote * y->columns + term];
        weights[term] = scores[term] = least_weight + sum / (float)votes->count;
    }
    return tp_parallel_ranges(context, y->rows, GRAIN, reweigh, &self, error);
}
