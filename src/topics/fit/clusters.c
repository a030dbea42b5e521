#include "topics/fit/clusters.h"

#include <math.h>

#include "base/memory.h"
#include "base/tuning.h"
#include "topics/fit/profiles.h"
#include "topics/votes/consensus.h"
#include "topics/votes/revival.h"
#include "topics/votes/term_information.h"

/* A strong prior lets only well-founded clusters live. With many topics it would leave too few. */
static double prior_strength(size_t clusters)
{
    return tp_prior_strength * MIN(1, sqrt(TP_PRIOR_FULL_CLUSTERS / (double)clusters));
}

/* The first rows vote, as many as the budget allows. Refinement places the others. */
static size_t voter_count(const tp_sparse *x, size_t clusters)
{
    size_t rows = MIN(x->rows, TP_VOTERS_A_CLUSTER * clusters);
    while (rows < MIN(x->rows, TP_SAMPLE_ROWS) && x->starts[rows] < TP_VOTER_CELLS)
        rows++;
    return rows;
}

static tp_nmf_method vote_solver(const tp_fitting *fitting)
{
    tp_nmf_method method = tp_full_solver(fitting);
    if (method.init == TP_INIT_AUTO && !fitting->solver->max_iter)
        method.max_iter = TP_VOTE_ITERATIONS;
    return method;
}

static tp_votes *take_votes(tp_context *context, const tp_fitting *fitting, const tp_sparse *x,
                            const tp_clusters *self, size_t rounds, GError **error)
{
    const size_t count = self->count, voters = voter_count(x, count);
    const tp_sparse voters_x = tp_first_rows(x, voters), voters_y = tp_first_rows(self->y, voters);
    const size_t most_rank =
        MIN(MIN((size_t)(tp_most_rank * (double)count), count + TP_MOST_EXTRA_RANK), voters);
    rounds = rounds ? rounds : tp_round_count(fitting, &voters_x, count, TP_LEAST_ROUNDS);
    const tp_voting voting = {
        .x = &voters_x,
        .y = &voters_y,
        .hashes = fitting->sample->hashes,
        .solver = vote_solver(fitting),
        .prior_strength = self->prior_strength,
        .seed = fitting->options->seed,
        .rounds = rounds,
        .pilots = rounds / TP_ROUNDS_A_PILOT,
        .least_rank = MIN((size_t)lround(tp_least_rank * (double)count), most_rank),
        .most_rank = most_rank,
        .merged = count,
    };
    return tp_votes_new(context, &voting, error);
}

static gboolean weigh_terms(tp_context *context, const tp_votes *votes, tp_clusters *self,
                            GError **error)
{
    const size_t count = MIN(votes->count, TP_INFORMATION_VOTES);
    const tp_votes last = tp_some_votes(votes, votes->count - count, count);
    return tp_weigh_by_information(context, &last, self->y, self->information, error);
}

/* Small clusters lose rows to large ones, above all among few long texts, so each retry after a
 * revival has a weaker prior. */
static gboolean refine_consensus(tp_context *context, const tp_votes *votes, tp_clusters *self,
                                 GError **error)
{
    tp_progress(context, "Refining topics", -1);
    for (int retry = 0;; retry++, self->prior_strength *= tp_retry_prior) {
        const gboolean is_last = retry == TP_REVIVAL_RETRIES;
        size_t revived = 0;
        if (!tp_refine(context, &(tp_evidence){self->y, self->prior_strength}, self->count,
                       is_last ? 1 : TP_FINAL_PASSES, self->labels, error) ||
            (!is_last &&
             !tp_revive_clusters(votes, self->count, self->y->rows, self->labels, &revived, error)))
            return FALSE;
        if (!revived)
            return TRUE;
    }
}

/* Gives the rows of surplus clusters to the others, and closes the gaps in the numbers. */
static gboolean drop_surplus(tp_context *context, tp_clusters *self, GError **error)
{
    const size_t rows = self->y->rows, before = self->count;
    const double least =
        MIN((double)TP_SURPLUS_ROWS + 1, tp_surplus_share * (double)rows / (double)before);
    g_autofree uint32_t *numbers = g_new(uint32_t, before);
    tp_cluster_sizes(self->labels, rows, before, numbers);
    self->count = 0;
    for (size_t a = 0; a < before; a++)
        numbers[a] = numbers[a] < least ? TP_NONE : self->count++;
    for (size_t row = 0; row < rows; row++)
        self->labels[row] = numbers[self->labels[row]];
    return self->count == before ||
           tp_refine(context, &(tp_evidence){self->y, self->prior_strength}, self->count, 1,
                     self->labels, error);
}

static gboolean measure_steadiness(tp_context *context, const tp_votes *votes, uint64_t seed,
                                   tp_clusters *self, GError **error)
{
    g_autoptr(tp_votes) panels = tp_panels_new(context, votes, self->count, seed, error);
    return panels &&
           tp_votes_steadiness(panels, self->labels, self->count, self->steadiness, error);
}

static tp_clusters *clusters_new(const tp_sparse *counts, size_t count, GError **error)
{
    g_autoptr(tp_clusters) self = g_new(tp_clusters, 1);
    *self = (tp_clusters){count, tp_new(uint32_t, counts->rows, error), g_new(float, count),
                          tp_new(float, counts->columns, error),
                          .prior_strength = prior_strength(count)};
    if (!self->labels || !self->information)
        return NULL;
    memset(self->labels, 0xff, counts->rows * sizeof *self->labels);
    return g_steal_pointer(&self);
}

/* The votes know nothing of a guide's topics and would take their words for idle ones, so with a
 * guide no term is weighed by its information. */
tp_clusters *tp_find_clusters(tp_context *context, const tp_fitting *fitting, size_t count,
                              size_t rounds, GError **error)
{
    const tp_guide *guide = fitting->guide;
    g_autoptr(tp_clusters) self = clusters_new(fitting->sample->counts, count, error);
    g_autoptr(tp_weighted) x = NULL;
    g_autoptr(tp_votes) votes = NULL;
    const gboolean done =
        self && tp_weigh_sample(context, fitting, SIZE_MAX, &x, &self->y, error) &&
        (votes = take_votes(context, fitting, x, self, rounds, error)) &&
        tp_votes_tally(context, votes, count, fitting->options->seed, self->labels, error) &&
        (guide || weigh_terms(context, votes, self, error)) &&
        refine_consensus(context, votes, self, error) &&
        (guide || !fitting->drops_surplus || drop_surplus(context, self, error)) &&
        (!guide || tp_follow_guide(context, guide, (tp_evidence){self->y, self->prior_strength},
                                   count, self->labels, error)) &&
        measure_steadiness(context, votes, fitting->options->seed, self, error);
    return done ? g_steal_pointer(&self) : NULL;
}

void tp_clusters_free(tp_clusters *clusters)
{
    if (!clusters)
        return;
    g_free(clusters->labels);
    g_free(clusters->steadiness);
    g_free(clusters->information);
    tp_weighted_free(clusters->y);
    g_free(clusters);
}
