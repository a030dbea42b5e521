#include "topics/fit/neighbours.h"

#include <math.h>

#include "base/kernel.h"
#include "base/parallel.h"

enum {
    MOST_CANDIDATES = 3000,
    MOST_SEEKERS = 1500,
    GRAIN = 128,
    HALVINGS = 14,
};

typedef struct {
    const tp_dense *points, *transposed;
    tp_dense *cosines; /* a row for each worker */
    const uint32_t *labels;
    size_t clusters, wanted;
    const uint32_t *axes; /* 0, 1, 2, … */
} search;

static tp_dense *unit_points(const tp_svd *svd, GError **error)
{
    const tp_dense *u = svd->vectors[TP_ROWS];
    const tp_dense first = tp_dense_slice(u, 0, MIN(u->rows, MOST_CANDIDATES));
    tp_dense *points = tp_dense_copy(&first, error);
    if (!points)
        return NULL;
    tp_dense_scale_columns(points, svd->values);
    for (size_t row = 0; row < points->rows; row++) {
        float *point = tp_dense_row(points, row);
        const float length = sqrtf((float)tp_dot(point, point, points->stride)) + TP_TINY;
        for (size_t axis = 0; axis < points->columns; axis++)
            point[axis] /= length;
    }
    return points;
}

/* The highest cosine that at least `wanted` reach, by bisection. Gives how many do. */
TP_KERNEL static float threshold(const float *cosines, size_t count, size_t wanted, size_t *found)
{
    float low = -1.5F, high = 1.5F;
    *found = count - 1;
    for (int step = 0; step < HALVINGS; step++) {
        const float middle = (low + high) / 2;
        uint32_t above = 0;
#pragma omp simd reduction(+ : above)
        for (size_t i = 0; i < count; i++)
            above += cosines[i] >= middle;
        *(above >= wanted ? &low : &high) = middle;
        *found = above >= wanted ? above : *found;
    }
    return low;
}

static void link_range(void *data, size_t begin, size_t end, int worker, double *links)
{
    const search *self = data;
    const size_t count = self->points->rows;
    float *cosines = tp_dense_row(self->cosines, worker);
    for (size_t row = begin; row < end; row++) {
        tp_row_times(self->axes, tp_dense_row(self->points, row), self->points->columns,
                     self->transposed, cosines);
        cosines[row] = -2;
        size_t found = 0;
        const float least = threshold(cosines, count, self->wanted, &found);
        double *own = links + self->labels[row] * self->clusters;
        for (size_t other = 0; other < count; other++)
            if (cosines[other] >= least)
                own[self->labels[other]] += 1 / (double)(found * MIN(count, MOST_SEEKERS));
    }
}

gboolean tp_link_neighbours(tp_context *context, const tp_svd *svd, const uint32_t *labels,
                            size_t clusters, double share, double *links, GError **error)
{
    g_autoptr(tp_dense) points = unit_points(svd, error);
    g_autoptr(tp_dense) transposed = points ? tp_dense_transpose(context, points, error) : NULL;
    g_autoptr(tp_dense) cosines =
        transposed ? tp_dense_new(tp_threads(context), points->rows, error) : NULL;
    if (!cosines)
        return FALSE;
    g_autofree uint32_t *axes = g_new(uint32_t, points->columns);
    for (uint32_t axis = 0; axis < points->columns; axis++)
        axes[axis] = axis;
    const size_t wanted = MAX(1, (size_t)(share * (double)points->rows));
    search self = {points, transposed, cosines, labels, clusters, wanted, axes};
    return tp_reduce(context, MIN(points->rows, MOST_SEEKERS), GRAIN, link_range, &self,
                     clusters * clusters, links, error);
}
