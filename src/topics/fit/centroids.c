#include "topics/fit/centroids.h"

#include <math.h>

#include "base/memory.h"
#include "base/parallel.h"
#include "topics/fit/profiles.h"

enum {
    GRAIN = 256,
    LARGE_CLUSTER = 1000, /* past this, strays are many enough to need no more weight */
};

/* A stray's extra weight grows with the root of its cluster's size, so that it never takes over. */
static const float pull = 0.15F;

typedef struct {
    const tp_classifier *classifier;
    const tp_sparse *counts;
    uint32_t *leaders;
} trial;

float tp_stray_weight(size_t size)
{
    return pull * sqrtf((float)MIN(size, LARGE_CLUSTER));
}

static void note_leader(void *data, size_t row, const float *w, const float *cosines)
{
    const trial *self = data;
    self->leaders[row] = tp_leading_component(self->classifier, w);
}

static gboolean try_rows(void *data, size_t index, int worker, GError **error)
{
    const trial *self = data;
    return tp_classifier_fit(self->classifier, self->counts, index * GRAIN,
                             MIN(self->counts->rows, (index + 1) * GRAIN), note_leader, data,
                             error);
}

tp_classifier *tp_classifier_from_clusters(tp_context *context, const tp_weighting *weighting,
                                           tp_fit_kind kind, const tp_sparse *counts,
                                           const tp_sparse *x, const uint32_t *labels,
                                           size_t clusters, GError **error)
{
    g_autoptr(tp_dense) sums = tp_profiles_new(x, labels, clusters, error);
    tp_dense *copy = sums ? tp_dense_copy(sums, error) : NULL;
    g_autoptr(tp_classifier) plain =
        copy ? tp_classifier_new(context, weighting, kind, copy, error) : NULL;
    g_autofree uint32_t *leaders = plain ? tp_new(uint32_t, x->rows, error) : NULL;
    if (!leaders || !tp_parallel(context, (x->rows + GRAIN - 1) / GRAIN, try_rows,
                                 &(trial){plain, counts, leaders}, error))
        return NULL;
    g_autofree uint32_t *sizes = g_new(uint32_t, clusters);
    tp_cluster_sizes(labels, x->rows, clusters, sizes);
    for (size_t row = 0; row < x->rows; row++)
        if (leaders[row] != labels[row])
            tp_add_to_profile(sums, labels[row], x, row, tp_stray_weight(sizes[labels[row]]));
    return tp_classifier_new(context, weighting, kind, g_steal_pointer(&sums), error);
}
