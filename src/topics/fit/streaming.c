/* Like refine.c, but the clusters' sums change only between passes, so that threads and processes
 * can take the rows in any order. A pass costs one product of all of Y with the clusters. */
#include "topics/fit/streaming.h"

#include "base/memory.h"
#include "base/tuning.h"
#include "topics/fit/profiles.h"
#include "topics/fit/sums.h"

typedef struct {
    tp_context *context;
    const tp_dataset *data;
    tp_weighting weighting;
    uint32_t *labels;
    guchar *resting; /* by row: whether it sits out the next pass */
    tp_sums *sums;
    tp_scorer *scorer;
    atomic_size_t moved;
    int pass;
} stream;

/* Gives whether the row, which is all of `y`, moved. */
static gboolean reconsider(stream *self, const tp_sparse *y, size_t row, int worker)
{
    const uint32_t own = self->labels[row];
    float lead = 0;
    const uint32_t best = self->labels[row] = tp_scorer_row(self->scorer, y, 0, own, worker, &lead);
    self->resting[row] = lead > tp_safe_lead;
    if (self->pass && best != own)
        tp_sums_add(self->sums, own, y, 0, -1);
    if (!self->pass || best != own)
        tp_sums_add(self->sums, best, y, 0, 1);
    return best != own;
}

static gboolean refine_block(void *data, size_t first, const tp_sparse *counts, int worker,
                             GError **error)
{
    stream *self = data;
    tp_progress(self->context, "Refining on all documents",
                (self->pass + (double)first / (double)self->data->counts->rows) / TP_STREAM_PASSES);
    g_auto(tp_weighted_row) y = {0};
    if (!tp_weighted_row_init(counts, &y, error))
        return FALSE;
    size_t moved = 0;
    for (size_t index = 0, row = first; index < counts->rows; index++, row++) {
        if (self->resting[row])
            self->resting[row] = FALSE;
        else if (tp_row_counts_once(self->data, row))
            moved += reconsider(self, tp_weigh_row(&self->weighting, TP_FORM_Y, counts, index, &y),
                                row, worker);
    }
    self->moved += moved;
    return TRUE;
}

static gboolean run_passes(stream *self, const tp_clusters *from, size_t rows, GError **error)
{
    for (size_t moved = rows; self->pass < TP_STREAM_PASSES && !tp_is_settled(moved, rows);
         self->pass++) {
        tp_dense *profiles = self->pass
                                 ? tp_sums_total(self->context, self->sums, error)
                                 : tp_profiles_new(from->y, from->labels, from->count, error);
        g_autoptr(tp_scorer) scorer = self->scorer =
            tp_scorer_new(self->context, profiles, from->prior_strength, error);
        if (!scorer ||
            !tp_counts_each_own_block(self->context, self->data->counts, refine_block, self, error))
            return FALSE;
        moved = atomic_exchange(&self->moved, 0);
        if (!tp_all_sum(&moved, 1, sizeof moved, error))
            return FALSE;
    }
    return TRUE;
}

gboolean tp_refine_streamed(tp_context *context, const tp_fitting *fitting, const tp_clusters *from,
                            uint32_t *labels, GError **error)
{
    const tp_counts *counts = fitting->data->counts;
    g_autofree tp_term_weights *terms = tp_new(tp_term_weights, counts->columns, error);
    g_autofree guchar *resting = tp_new0(guchar, counts->rows, error);
    g_autoptr(tp_sums) sums = tp_sums_new(counts->columns, from->count, error);
    if (!terms || !resting || !sums)
        return FALSE;
    for (size_t term = 0; term < counts->columns; term++) {
        terms[term] = fitting->weighting->terms[term];
        terms[term].emphasis *= from->information[term];
    }
    stream self = {context, fitting->data, *fitting->weighting, labels, resting, sums};
    self.weighting.terms = terms;
    return run_passes(&self, from, fitting->sample->eligible, error);
}
