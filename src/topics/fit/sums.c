#include "topics/fit/sums.h"

#include <pthread.h>

#include "base/memory.h"
#include "base/parallel.h"

enum {
    GRAIN = 256, /* terms */
};

static const float unit = 0x1p30F, largest_value = 0x1p20F;

struct tp_sums {
    size_t terms, clusters;
    uint64_t *cells; /* clusters × terms; one rank's may wrap below 0, but never their total */
    pthread_mutex_t *locks; /* one for each cluster */
};

tp_sums *tp_sums_new(size_t terms, size_t clusters, GError **error)
{
    uint64_t *cells = tp_new0(uint64_t, (clusters * terms), error);
    if (!cells)
        return NULL;
    tp_sums *self = g_new(tp_sums, 1);
    *self = (tp_sums){terms, clusters, cells, g_new(pthread_mutex_t, clusters)};
    for (size_t a = 0; a < clusters; a++)
        pthread_mutex_init(&self->locks[a], NULL);
    return self;
}

void tp_sums_free(tp_sums *sums)
{
    if (!sums)
        return;
    for (size_t a = 0; a < sums->clusters; a++)
        pthread_mutex_destroy(&sums->locks[a]);
    g_free(sums->locks);
    g_free(sums->cells);
    g_free(sums);
}

void tp_sums_add(tp_sums *sums, uint32_t cluster, const tp_sparse *matrix, size_t row, float times)
{
    uint64_t *own = sums->cells + cluster * sums->terms;
    pthread_mutex_lock(&sums->locks[cluster]);
    for (size_t cell = matrix->starts[row], end = matrix->starts[row + 1]; cell < end; cell++)
        own[matrix->indices[cell]] +=
            (uint64_t)(int64_t)(MIN(matrix->values[cell], largest_value) * (times * unit));
    pthread_mutex_unlock(&sums->locks[cluster]);
}

typedef struct {
    const tp_sums *sums;
    tp_dense *profiles;
} conversion;

static void convert(void *data, size_t begin, size_t end, int worker)
{
    const conversion *self = data;
    const tp_sums sums = *self->sums;
    const tp_dense profiles = *self->profiles;
    for (size_t a = 0; a < sums.clusters; a++)
        for (size_t term = begin; term < end; term++)
            tp_dense_row(&profiles, term)[a] =
                (float)(int64_t)sums.cells[a * sums.terms + term] / unit;
}

tp_dense *tp_sums_total(tp_context *context, tp_sums *sums, GError **error)
{
    const size_t count = sums->clusters * sums->terms;
    g_autoptr(tp_dense) profiles = tp_dense_new(sums->terms, sums->clusters, error);
    if (!profiles || !tp_all_sum(sums->cells, count, sizeof *sums->cells, error) ||
        !tp_parallel_ranges(context, sums->terms, GRAIN, convert, &(conversion){sums, profiles},
                            error))
        return NULL;
    if (!tp_is_leader()) /* the leader now holds what all have added */
        memset(sums->cells, 0, count * sizeof *sums->cells);
    return g_steal_pointer(&profiles);
}
