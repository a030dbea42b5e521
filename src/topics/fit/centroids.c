/* A centroid classifier (Rocchio, 1971) with corrective steps: H is each cluster's sum of X, with
 * extra weight on the rows that the sums so far would put elsewhere. Each step costs a pass over
 * the counts with a fit of W, so a large corpus gets one. */
#include "topics/fit/centroids.h"

#include <math.h>

#include "base/mpi/collective.h"
#include "base/names.h"
#include "base/tuning.h"
#include "topics/fit/sums.h"

typedef struct {
    const tp_weighting *weighting;
    const uint32_t *labels;
    tp_sums *sums;
    atomic_size_t *sizes;
    const tp_classifier *last; /* NULL in the first pass */
} training;

typedef struct {
    const training *all;
    const tp_sparse *counts;
    const uint32_t *labels;
    tp_weighted_row *x;
} block;

static void add_row(const block *self, size_t row, float weight)
{
    const tp_sparse *x = tp_weigh_row(self->all->weighting, TP_FORM_X, self->counts, row, self->x);
    tp_sums_add(self->all->sums, self->labels[row], x, 0, weight);
}

/* The extra weight grows with the root of the cluster's size, so that it never takes over. */
static void add_if_misplaced(void *data, size_t row, const float *w, const float *cosines)
{
    const block *self = data;
    const uint32_t own = self->labels[row];
    if (own == TP_NONE || tp_leading_component(self->all->last, w) == own)
        return;
    const size_t size = self->all->sizes[own];
    add_row(self, row, (float)(tp_misplaced_weight * sqrt(MIN(size, TP_MISPLACED_MOST_ROWS))));
}

static gboolean add_block(void *data, size_t first, const tp_sparse *counts, int worker,
                          GError **error)
{
    const training *all = data;
    g_auto(tp_weighted_row) x = {0};
    block self = {all, counts, all->labels + first, &x};
    if (!tp_weighted_row_init(counts, &x, error))
        return FALSE;
    if (all->last)
        return tp_classifier_fit(all->last, counts, 0, counts->rows, add_if_misplaced, &self,
                                 error);
    for (size_t row = 0; row < counts->rows; row++) {
        if (self.labels[row] != TP_NONE) {
            add_row(&self, row, 1);
            all->sizes[self.labels[row]]++;
        }
    }
    return TRUE;
}

static tp_classifier *run_pass(tp_context *context, const tp_counts *counts, tp_fit_kind kind,
                               training *self, GError **error)
{
    tp_dense *h = tp_counts_each_own_block(context, counts, add_block, self, error)
                      ? tp_sums_total(context, self->sums, error)
                      : NULL;
    return h ? tp_classifier_new(context, self->weighting, kind, h, error) : NULL;
}

tp_classifier *tp_classifier_from_clusters(tp_context *context, const tp_weighting *weighting,
                                           tp_fit_kind kind, const tp_counts *counts,
                                           const uint32_t *labels, size_t clusters, GError **error)
{
    tp_progress(context, "Making the model", -1);
    g_autoptr(tp_sums) sums = tp_sums_new(counts->columns, clusters, error);
    g_autofree atomic_size_t *sizes = g_new0(atomic_size_t, clusters);
    training self = {weighting, labels, sums, sizes};
    g_autoptr(tp_classifier) last = sums ? run_pass(context, counts, kind, &self, error) : NULL;
    if (!last || !tp_all_sum(sizes, clusters, sizeof *sizes, error))
        return NULL;
    const size_t steps = CLAMP(TP_CORRECTION_ROWS / counts->rows, 1, TP_MOST_CORRECTIONS);
    for (size_t step = 0; last && step < steps; step++) {
        g_autoptr(tp_classifier) before = last;
        self.last = before;
        last = run_pass(context, counts, kind, &self, error);
    }
    return g_steal_pointer(&last);
}
