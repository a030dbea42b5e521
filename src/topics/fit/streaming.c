#include "topics/fit/streaming.h"

#include "base/memory.h"
#include "topics/fit/centroids.h"
#include "topics/fit/profiles.h"
#include "topics/fit/sums.h"

enum {
    REFINING_PASSES = 4,
    ALL_PASSES = REFINING_PASSES + 2,
};

/* A row that is this far ahead, in nats a word, sits out the next pass. */
static const float safe_lead = 0.2F;

typedef struct block block;

typedef struct {
    tp_context *context;
    const tp_dataset *data;
    tp_weighting weighting;
    uint32_t *labels; /* by row of the data; a rank keeps up only its own */
    guchar *resting;
    atomic_size_t *sizes, moved;
    tp_sums *sums;
    tp_scorer *scorer;
    tp_classifier *plain;
    int pass;
    /* What this pass does to each row that counts. It is given W if there is a plain classifier. */
    void (*visit)(block *within, size_t index, const float *w);
} sweep;

struct block {
    sweep *all;
    const tp_sparse *counts;
    size_t first, moved;
    int worker;
    size_t starts[2];
    float *values;
};

/* One row as a matrix of its own, which lasts until the next call. */
static tp_sparse weigh(block *self, tp_form form, size_t index)
{
    const tp_sparse *counts = self->counts;
    self->starts[1] = counts->starts[index + 1] - counts->starts[index];
    tp_weigh_rows(&self->all->weighting, form, counts, index, index + 1, self->values);
    return (tp_sparse){1, counts->columns, self->starts, counts->indices + counts->starts[index],
                       self->values};
}

static void reconsider(block *self, size_t index, const float *w)
{
    sweep *all = self->all;
    const size_t row = self->first + index;
    if (all->resting[row]) {
        all->resting[row] = FALSE;
        return;
    }
    const tp_sparse y = weigh(self, TP_FORM_Y, index);
    const uint32_t own = all->labels[row];
    float lead = 0;
    const uint32_t best = all->labels[row] =
        tp_scorer_row(all->scorer, &y, 0, own, self->worker, &lead);
    all->resting[row] = lead > safe_lead;
    self->moved += best != own;
    if (all->pass && best != own)
        tp_sums_add(all->sums, own, &y, 0, -1);
    if (!all->pass || best != own)
        tp_sums_add(all->sums, best, &y, 0, 1);
}

static void add_member(block *self, size_t index, const float *w)
{
    const uint32_t own = self->all->labels[self->first + index];
    const tp_sparse x = weigh(self, TP_FORM_X, index);
    tp_sums_add(self->all->sums, own, &x, 0, 1);
    self->all->sizes[own]++;
}

static void add_stray(block *self, size_t index, const float *w)
{
    const uint32_t own = self->all->labels[self->first + index];
    if (tp_leading_component(self->all->plain, w) == own)
        return;
    const tp_sparse x = weigh(self, TP_FORM_X, index);
    tp_sums_add(self->all->sums, own, &x, 0, tp_stray_weight(self->all->sizes[own]));
}

static void visit_row(void *data, size_t index, const float *w, const float *cosines)
{
    block *self = data;
    if (tp_row_counts_once(self->all->data, self->first + index))
        self->all->visit(self, index, w);
}

static gboolean visit_block(void *data, size_t first, const tp_sparse *counts, int worker,
                            GError **error)
{
    sweep *all = data;
    tp_progress(all->context, "Refining on all documents",
                (all->pass + (double)first / (double)all->data->counts->rows) / ALL_PASSES);
    g_autofree float *values =
        tp_new(float, MIN(counts->columns, counts->starts[counts->rows]), error);
    block self = {all, counts, first, .worker = worker, .values = values};
    if (!values)
        return FALSE;
    if (all->plain)
        return tp_classifier_fit(all->plain, counts, 0, counts->rows, visit_row, &self, error);
    for (size_t index = 0; index < counts->rows; index++)
        visit_row(&self, index, NULL, NULL);
    all->moved += self.moved;
    return TRUE;
}

static gboolean run_pass(sweep *self, void (*visit)(block *, size_t, const float *), GError **error)
{
    self->visit = visit;
    const gboolean done =
        tp_counts_each_own_block(self->context, self->data->counts, visit_block, self, error);
    self->pass++;
    return done;
}

static gboolean refine(sweep *self, const tp_sample_clusters *from, size_t rows, GError **error)
{
    g_autoptr(tp_sums) sums = self->sums =
        tp_sums_new(self->data->counts->columns, from->clusters, error);
    if (!sums)
        return FALSE;
    for (size_t moved = rows; self->pass < REFINING_PASSES && !tp_is_settled(moved, rows);) {
        tp_dense *profiles =
            self->pass ? tp_sums_total(self->context, sums, error)
                       : tp_profiles_new(from->evidence.y, from->labels, from->clusters, error);
        g_autoptr(tp_scorer) scorer = self->scorer =
            tp_scorer_new(self->context, profiles, from->evidence.prior_strength, error);
        if (!scorer || !run_pass(self, reconsider, error))
            return FALSE;
        moved = atomic_exchange(&self->moved, 0);
        if (!tp_mpi_sum(&moved, 1, sizeof moved, error))
            return FALSE;
    }
    return TRUE;
}

static tp_classifier *classifier_of_sums(const sweep *self, tp_fit_kind kind, GError **error)
{
    tp_dense *h = tp_sums_total(self->context, self->sums, error);
    return h ? tp_classifier_new(self->context, &self->weighting, kind, h, error) : NULL;
}

static tp_classifier *imitate(sweep *self, tp_fit_kind kind, size_t clusters, GError **error)
{
    g_autoptr(tp_sums) sums = self->sums =
        tp_sums_new(self->data->counts->columns, clusters, error);
    g_autofree atomic_size_t *sizes = self->sizes = g_new0(atomic_size_t, clusters);
    if (!sums || !run_pass(self, add_member, error) ||
        !tp_mpi_sum(sizes, clusters, sizeof *sizes, error))
        return NULL;
    g_autoptr(tp_classifier) plain = self->plain = classifier_of_sums(self, kind, error);
    return plain && run_pass(self, add_stray, error) ? classifier_of_sums(self, kind, error) : NULL;
}

tp_classifier *tp_refine_streamed(tp_context *context, const tp_fitting *fitting, tp_fit_kind kind,
                                  const tp_sample_clusters *from, GError **error)
{
    const tp_counts *counts = fitting->data->counts;
    const tp_sample *sample = fitting->sample;
    g_autofree tp_term_weights *terms = tp_new(tp_term_weights, counts->columns, error);
    g_autofree uint32_t *labels = tp_new(uint32_t, counts->rows, error);
    g_autofree guchar *resting = tp_new0(guchar, counts->rows, error);
    if (!terms || !labels || !resting)
        return NULL;
    for (size_t term = 0; term < counts->columns; term++) {
        terms[term] = fitting->weighting->terms[term];
        terms[term].emphasis *= from->emphases[term];
    }
    memset(labels, 0xff, counts->rows * sizeof *labels);
    for (size_t i = 0; i < sample->counts->rows; i++)
        labels[sample->rows[i]] = from->labels[i];
    sweep self = {context, fitting->data, *fitting->weighting, labels, resting};
    self.weighting.terms = terms;
    if (!refine(&self, from, sample->eligible, error))
        return NULL;
    self.weighting = *fitting->weighting;
    return imitate(&self, kind, from->clusters, error);
}
