#include "topics/fit/consensus.h"

#include <math.h>

#include "base/hash.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "topics/fit/factoriser.h"
#include "topics/fit/merging.h"
#include "topics/fit/profiles.h"

enum {
    RANKS = 4,
    SPARE = 2, /* which of them is also kept unrefined */
    MOST_EXTRA_RANK = 200,
    VOTE_PASSES = 4,
    TALLY_ITERATIONS = 40,
};

typedef struct {
    tp_context *context;
    const tp_ensemble_input *voters;
    const tp_factoriser *factoriser;
    tp_votes *votes;
    size_t clusters, first; /* the first vote of this round */
} election;

static size_t rank_of(const election *self, size_t index)
{
    const double multiples[RANKS] = {3, 2, 1.5, 1};
    const tp_sparse *x = self->voters->x;
    const size_t most = MIN(self->clusters + MOST_EXTRA_RANK, MIN(x->rows, x->columns));
    return MAX(self->clusters,
               MIN((size_t)lround(multiples[index] * (double)self->clusters), most));
}

/* A factorisation gives two votes: its refined clusters, and those merged down and refined. */
static gboolean cast(void *data, size_t index, int worker, GError **error)
{
    const election *self = data;
    const tp_evidence *evidence = &self->voters->evidence;
    const size_t rows = self->votes->rows, rank = rank_of(self, index);
    const size_t vote = self->first + 2 * index;
    uint32_t *fine = self->votes->labels + vote * rows, *coarse = fine + rows;
    self->votes->clusters[vote] = rank;
    self->votes->clusters[vote + 1] = self->clusters;
    if (!tp_factorise_labels(self->context, self->factoriser, rank, fine, error))
        return FALSE;
    if (vote == 2 * SPARE) {
        memcpy(self->votes->labels + self->votes->count * rows, fine, rows * sizeof *fine);
        self->votes->clusters[self->votes->count] = rank;
    }
    if (!tp_refine(self->context, evidence, rank, VOTE_PASSES, fine, error))
        return FALSE;
    if (rank == self->clusters) {
        memcpy(coarse, fine, rows * sizeof *fine);
    } else {
        g_autofree tp_merge *merges =
            tp_plan_merges(self->context, evidence->y, fine, rank, self->clusters, error);
        if (!merges)
            return FALSE;
        tp_apply_merges(merges, rank, self->clusters, fine, rows, coarse);
    }
    return tp_refine(self->context, evidence, self->clusters, VOTE_PASSES, coarse, error);
}

tp_votes *tp_votes_new(tp_context *context, const tp_ensemble_input *voters, size_t clusters,
                       GError **error)
{
    const size_t rows = voters->x->rows, count = 2 * RANKS * (size_t)voters->effort;
    g_autoptr(tp_votes) votes = g_new(tp_votes, 1);
    *votes = (tp_votes){rows, count, tp_new0(uint32_t, rows * (count + 1), error),
                        g_new0(uint32_t, count + 1)};
    if (!votes->labels)
        return NULL;
    election self = {context, voters, NULL, votes, clusters};
    for (uint64_t state = voters->seed; self.first < count; self.first += 2 * RANKS) {
        tp_progress(context, "Finding topics", (double)self.first / (double)count);
        g_autoptr(tp_factoriser) factoriser = tp_factoriser_new(
            context, voters->x, rank_of(&self, 0), &voters->method, tp_random(&state), error);
        self.factoriser = factoriser;
        if (!factoriser || !tp_shared_tasks(context, RANKS, cast, &self, error))
            return NULL;
    }
    return tp_mpi_overlay(votes->labels, rows * (count + 1) * sizeof *votes->labels, error) &&
                   tp_mpi_overlay(votes->clusters, (count + 1) * sizeof *votes->clusters, error)
               ? g_steal_pointer(&votes)
               : NULL;
}

void tp_votes_free(tp_votes *votes)
{
    if (!votes)
        return;
    g_free(votes->labels);
    g_free(votes->clusters);
    g_free(votes);
}

/* A column for every cluster of every vote, holding 1/√size for its members. Sizes are padded, or a
 * chance handful of rows would count as much as any cluster. */
static tp_sparse *membership(const tp_votes *votes, size_t clusters, GError **error)
{
    const float padding = 0.04F * (float)votes->rows / (float)clusters;
    tp_sparse *matrix = tp_sparse_new(votes->rows, 0, votes->rows * votes->count, error);
    for (size_t vote = 0; matrix && vote < votes->count; vote++) {
        const uint32_t *labels = votes->labels + vote * votes->rows;
        g_autofree uint32_t *sizes = g_new(uint32_t, votes->clusters[vote]);
        tp_cluster_sizes(labels, votes->rows, votes->clusters[vote], sizes);
        for (size_t row = 0; row < votes->rows; row++) {
            matrix->indices[row * votes->count + vote] = matrix->columns + labels[row];
            matrix->values[row * votes->count + vote] =
                1 / sqrtf((float)sizes[labels[row]] + padding);
            matrix->starts[row + 1] = (row + 1) * votes->count;
        }
        matrix->columns += votes->clusters[vote];
    }
    return matrix;
}

gboolean tp_votes_tally(tp_context *context, const tp_votes *votes, size_t clusters, uint64_t seed,
                        uint32_t *labels, GError **error)
{
    const tp_nmf_method method = {.max_iter = TALLY_ITERATIONS};
    g_autoptr(tp_sparse) matrix = membership(votes, clusters, error);
    g_autoptr(tp_factoriser) factoriser =
        matrix ? tp_factoriser_new(context, matrix, clusters, &method, seed, error) : NULL;
    return factoriser && tp_factorise_labels(context, factoriser, clusters, labels, error);
}

/* A vote's version of a cluster is the union of its own clusters that lie mostly inside it, or else
 * the one that holds most of it. Adds their Dice overlap to each cluster's sum. */
static void add_overlaps(const tp_dense *shared, const uint32_t *sizes, const uint32_t *voted_sizes,
                         float *sums)
{
    for (size_t a = 0; a < shared->rows; a++) {
        const float *row = tp_dense_row(shared, a);
        float both = 0, voted = 0, best = 0;
        for (size_t b = 0; sizes[a] && b < shared->columns; b++) {
            best = MAX(best, 2 * row[b] / (float)(sizes[a] + voted_sizes[b]));
            if (2 * row[b] > (float)voted_sizes[b]) {
                both += row[b];
                voted += (float)voted_sizes[b];
            }
        }
        sums[a] += sizes[a] ? MAX(best, 2 * both / ((float)sizes[a] + voted)) : 0;
    }
}

gboolean tp_votes_steadiness(const tp_votes *votes, const uint32_t *labels, size_t clusters,
                             float *steadiness, GError **error)
{
    g_autofree uint32_t *sizes = g_new(uint32_t, clusters);
    tp_cluster_sizes(labels, votes->rows, clusters, sizes);
    memset(steadiness, 0, clusters * sizeof *steadiness);
    for (size_t vote = 0; vote < votes->count; vote++) {
        const uint32_t *voted = votes->labels + vote * votes->rows;
        g_autofree uint32_t *voted_sizes = g_new(uint32_t, votes->clusters[vote]);
        g_autoptr(tp_dense) shared =
            tp_crossings_new(labels, clusters, voted, votes->clusters[vote], votes->rows, error);
        if (!shared)
            return FALSE;
        tp_cluster_sizes(voted, votes->rows, votes->clusters[vote], voted_sizes);
        add_overlaps(shared, sizes, voted_sizes, steadiness);
    }
    for (size_t a = 0; a < clusters; a++)
        steadiness[a] /= (float)votes->count;
    return TRUE;
}
