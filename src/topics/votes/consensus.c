/* Consensus clustering as NMF (Li, Ding and Jordan, 2007): a matrix with a column for each voted
 * cluster is factorised, so rows that the votes keep together share a component. Each iteration
 * costs rows × votes × clusters. */
#include "topics/votes/consensus.h"

#include <math.h>

#include "base/parallel.h"
#include "base/tuning.h"
#include "topics/agreement.h"
#include "topics/fit/factoriser.h"
#include "topics/fit/profiles.h"

tp_sparse *tp_membership_new(const tp_votes *votes, size_t clusters, GError **error)
{
    const float padding = (float)(tp_size_padding * (double)votes->rows / (double)clusters);
    tp_sparse *matrix = tp_sparse_new(votes->rows, 0, votes->rows * votes->count, error);
    for (size_t vote = 0; matrix && vote < votes->count; vote++) {
        const uint32_t *labels = tp_vote_labels(votes, vote);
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
    const tp_nmf_method method = {.max_iter = TP_CONSENSUS_ITERATIONS};
    g_autoptr(tp_sparse) matrix = tp_membership_new(votes, clusters, error);
    g_autoptr(tp_factors) factors =
        matrix ? tp_factorise(context, matrix, clusters, &method, seed, labels, error) : NULL;
    return factors != NULL;
}

typedef struct {
    tp_context *context;
    const tp_votes *votes;
    tp_votes *panels;
    uint64_t seed;
} seating;

static gboolean tally_panel(void *data, size_t panel, int worker, GError **error)
{
    const seating *self = data;
    const tp_votes *all = self->votes;
    const size_t size = MIN(TP_PANEL_VOTES, all->count / self->panels->count),
                 first = all->count - (panel + 1) * size;
    const tp_votes own = tp_some_votes(all, first, size);
    return tp_votes_tally(self->context, &own, self->panels->clusters[panel], self->seed,
                          tp_vote_labels(self->panels, panel), error);
}

tp_votes *tp_panels_new(tp_context *context, const tp_votes *votes, size_t clusters, uint64_t seed,
                        GError **error)
{
    g_autoptr(tp_votes) panels = tp_votes_blank(votes->rows, MIN(TP_PANELS, votes->count), error);
    for (size_t panel = 0; panels && panel < panels->count; panel++)
        panels->clusters[panel] = clusters;
    return panels && tp_parallel(context, panels->count, tally_panel,
                                 &(seating){context, votes, panels, seed}, error)
               ? g_steal_pointer(&panels)
               : NULL;
}

/* A vote's version of a cluster is the union of its own clusters that lie mostly inside it, or else
 * the one that holds most of it. Adds their Dice overlap to each cluster's sum. */
static void add_overlaps(const uint32_t *shared, const uint32_t *sizes, size_t clusters,
                         const uint32_t *voted_sizes, size_t voted_clusters, float *sums)
{
    for (size_t a = 0; a < clusters; a++) {
        const uint32_t *row = shared + a * voted_clusters;
        float both = 0, voted = 0, best = 0;
        for (size_t b = 0; sizes[a] && b < voted_clusters; b++) {
            best = MAX(best, 2 * (float)row[b] / (float)(sizes[a] + voted_sizes[b]));
            if (2 * row[b] > voted_sizes[b]) {
                both += (float)row[b];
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
        const uint32_t *voted = tp_vote_labels(votes, vote);
        g_autofree uint32_t *voted_sizes = g_new(uint32_t, votes->clusters[vote]);
        g_autofree uint32_t *shared = tp_contingency_table(
            labels, clusters, voted, votes->clusters[vote], votes->rows, error);
        if (!shared)
            return FALSE;
        tp_cluster_sizes(voted, votes->rows, votes->clusters[vote], voted_sizes);
        add_overlaps(shared, sizes, clusters, voted_sizes, votes->clusters[vote], steadiness);
    }
    for (size_t a = 0; a < clusters; a++)
        steadiness[a] /= (float)votes->count;
    return TRUE;
}
