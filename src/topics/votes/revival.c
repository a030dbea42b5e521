#include "topics/votes/revival.h"

#include "base/tuning.h"
#include "topics/agreement.h"
#include "topics/fit/profiles.h"

/* The rows of one cluster that a clustering puts together. */
typedef struct {
    const uint32_t *voted;
    uint32_t voted_cluster, size;
} part;

/* The smaller a cluster is beside an average one, the more the votes must agree on it. */
static gboolean is_weak(float relative_size, float steadiness)
{
    return (relative_size < tp_small_size && steadiness < tp_small_steadiness) ||
           (relative_size < tp_tiny_size && steadiness < tp_tiny_steadiness);
}

static gboolean find_parts(const uint32_t *labels, const uint32_t *sizes, size_t clusters,
                           const uint32_t *voted, size_t voted_clusters, size_t rows, part *largest,
                           GError **error)
{
    g_autofree uint32_t *shared =
        tp_contingency_table(labels, clusters, voted, voted_clusters, rows, error);
    const float most =
        MAX((float)TP_REVIVAL_ROWS, tp_revival_share * (float)rows / (float)clusters);
    for (size_t a = 0; shared && a < clusters; a++) {
        for (uint32_t b = 0; b < voted_clusters; b++) {
            const uint32_t size = shared[a * voted_clusters + b];
            if (2 * size <= sizes[a] && (float)size <= most && size > largest[a].size)
                largest[a] = (part){voted, b, size};
        }
    }
    return shared != NULL;
}

static gboolean find_largest_parts(const tp_votes *votes, const uint32_t *labels,
                                   const uint32_t *sizes, size_t clusters, part *largest,
                                   GError **error)
{
    for (size_t vote = 0; vote < votes->count; vote++)
        if (!find_parts(labels, sizes, clusters, tp_vote_labels(votes, vote), votes->clusters[vote],
                        votes->rows, largest, error))
            return FALSE;
    return TRUE;
}

gboolean tp_revive_clusters(const tp_votes *votes, size_t clusters, size_t rows, uint32_t *labels,
                            size_t *revived, GError **error)
{
    g_autofree uint32_t *sizes = g_new(uint32_t, clusters);
    g_autofree float *steadiness = g_new(float, clusters);
    g_autofree part *parts = g_new0(part, clusters);
    tp_cluster_sizes(labels, votes->rows, clusters, sizes);
    *revived = 0;
    if (!tp_votes_steadiness(votes, labels, clusters, steadiness, error) ||
        !find_largest_parts(votes, labels, sizes, clusters, parts, error))
        return FALSE;
    for (uint32_t weak = 0; weak < clusters; weak++) {
        if (!is_weak((float)(sizes[weak] * clusters) / (float)votes->rows, steadiness[weak]))
            continue;
        uint32_t donor = 0;
        for (uint32_t a = 1; a < clusters; a++)
            donor = parts[a].size > parts[donor].size ? a : donor;
        const part taken = parts[donor];
        if (taken.size <= sizes[weak])
            continue;
        for (size_t row = 0; row < rows; row++) {
            if (labels[row] == weak)
                labels[row] = TP_NONE;
            else if (row < votes->rows && labels[row] == donor &&
                     taken.voted[row] == taken.voted_cluster)
                labels[row] = weak;
        }
        parts[donor].size = parts[weak].size = 0;
        ++*revived;
    }
    return TRUE;
}
