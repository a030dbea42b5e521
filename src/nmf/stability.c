#include "nmf/stability.h"

#include <math.h>

#include "base/memory.h"

typedef struct {
    size_t rows;
    double *distances;               /* between clusters, each kept under one of its rows */
    size_t *sizes;                   /* 0 once merged into another */
    double heights, squared_heights; /* summed over pairs of rows */
} linkage;

/* Prefers `favourite` among equals, so that the nearest-neighbour chain has no cycle. */
static size_t nearest(const linkage *self, size_t from, size_t favourite)
{
    const double *distances = self->distances + from * self->rows;
    size_t best = favourite;
    for (size_t to = 0; to < self->rows; to++)
        if (self->sizes[to] && to != from && (best == from || distances[to] < distances[best]))
            best = to;
    return best;
}

static void merge(linkage *self, size_t kept, size_t gone)
{
    double *own = self->distances + kept * self->rows;
    const double *other = self->distances + gone * self->rows, height = own[gone];
    const double left = (double)self->sizes[kept], right = (double)self->sizes[gone];
    self->heights += left * right * height;
    self->squared_heights += left * right * height * height;
    for (size_t to = 0; to < self->rows; to++) {
        own[to] += (other[to] - own[to]) * right / (left + right);
        self->distances[to * self->rows + kept] = own[to];
    }
    self->sizes[kept] += self->sizes[gone];
    self->sizes[gone] = 0;
}

/* Average linkage by the nearest-neighbour chain algorithm. Row 0 is never merged away. */
static void link_all(linkage *self, size_t *chain)
{
    for (size_t length = 0; self->sizes[0] < self->rows;) {
        if (length == 0)
            chain[length++] = 0;
        const size_t last = chain[length - 1], before = chain[length > 1 ? length - 2 : 0];
        const size_t next = nearest(self, last, before);
        if (next == before) {
            merge(self, MIN(last, next), MAX(last, next));
            length -= 2;
        } else {
            chain[length++] = next;
        }
    }
}

gboolean tp_cophenetic_correlation(const int *labels, size_t rows, size_t runs, double *correlation,
                                   GError **error)
{
    g_autofree double *distances = tp_new0(double, (rows * rows), error);
    g_autofree size_t *sizes = tp_new(size_t, 2 * rows, error);
    if (!distances || !sizes)
        return FALSE;
    double squares = 0;
    for (size_t i = 0; i < rows; i++) {
        sizes[i] = 1;
        for (size_t j = 0; j < i; j++) {
            int parted = 0;
            for (size_t run = 0; run < runs; run++)
                parted += labels[run * rows + i] != labels[run * rows + j];
            distances[i * rows + j] = distances[j * rows + i] = parted;
            squares += (double)parted * parted;
        }
    }
    linkage self = {rows, distances, sizes};
    link_all(&self, sizes + rows);
    /* Each height is the mean of its pairs' distances. So heights and distances have the same
     * mean, and their covariance is the variance of the heights. */
    const double centre = self.heights * self.heights / MAX((double)(rows * (rows - 1)) / 2, 1);
    const double spread = squares - centre, explained = self.squared_heights - centre;
    *correlation = spread > 1e-9 * squares ? sqrt(CLAMP(explained / spread, 0, 1)) : 1;
    return TRUE;
}
