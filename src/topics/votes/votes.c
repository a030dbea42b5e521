/* Bagged clustering (Dudoit and Fridlyand, 2003). A round's rows and its start are drawn by the
 * rows' hashes, so a corpus that lacks a few documents casts nearly the same votes. A round costs
 * about 15 products of its rows with as many columns as its rank. */
#include "topics/votes/votes.h"

#include <math.h>

#include "base/hash.h"
#include "base/memory.h"
#include "base/order.h"
#include "base/parallel.h"
#include "base/tuning.h"
#include "topics/fit/factoriser.h"
#include "topics/fit/merging.h"
#include "topics/fit/profiles.h"
#include "topics/votes/pruning.h"
#include "topics/votes/seeding.h"
#include "topics/votes/term_information.h"

typedef struct {
    tp_context *context;
    const tp_voting *voting;
    const tp_sparse *x, *y; /* pruned */
    tp_votes *votes;
    double prior_strength;
    size_t first; /* round of those now running */
} ensemble;

/* The rows that one round learns from. */
typedef struct {
    uint32_t *rows, *labels;
    tp_sparse *x, *y;
} bag;

static void bag_clear(bag *self)
{
    g_free(self->rows);
    g_free(self->labels);
    tp_sparse_free(self->x);
    tp_sparse_free(self->y);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(bag, bag_clear)

/* Takes the rows with the lowest salted hashes, in that order. */
static gboolean draw_bag(const ensemble *self, uint64_t salt, bag *drawn, GError **error)
{
    const size_t rows = self->x->rows;
    const size_t least = MAX(TP_BAG_LEAST_ROWS, TP_BAG_ROWS_A_CLUSTER * self->voting->most_rank);
    const size_t size = MIN(rows, MAX(least, (size_t)(tp_bag_share * (double)rows)));
    g_autofree tp_keyed *order = tp_new(tp_keyed, rows, error);
    drawn->rows = tp_new(uint32_t, size, error);
    drawn->labels = tp_new(uint32_t, size, error);
    if (!order || !drawn->rows || !drawn->labels)
        return FALSE;
    for (uint32_t row = 0; row < rows; row++)
        order[row] = (tp_keyed){tp_mix(self->voting->hashes[row] ^ salt) >> 32, row};
    if (!tp_sort_keyed(order, rows, error))
        return FALSE;
    for (size_t i = 0; i < size; i++)
        drawn->rows[i] = order[i].index;
    return (drawn->x = tp_sparse_gather(self->x, drawn->rows, size, error)) &&
           (drawn->y = tp_sparse_gather(self->y, drawn->rows, size, error));
}

/* Steps of the golden ratio cover the range evenly, however many rounds there are. */
static size_t rank_of(const tp_voting *voting, size_t round)
{
    const double place = fmod(0.5 + 0.618034 * (double)round, 1);
    const double least = (double)voting->least_rank, most = (double)voting->most_rank;
    return (size_t)lround(least * pow(most / least, place));
}

static gboolean factorise(const ensemble *self, size_t rank, uint64_t salt, bag *own,
                          GError **error)
{
    const tp_nmf_method *solver = &self->voting->solver;
    g_autoptr(tp_matrix) x = tp_matrix_from_sparse(self->context, own->x, error);
    g_autoptr(tp_factors) factors =
        !x ? NULL
        : solver->init == TP_INIT_AUTO
            ? tp_seed_factors(self->context, x, rank, error)
            : tp_start_factors(self->context, x, rank, solver, salt, error);
    return factors && tp_solve_labels(self->context, x, solver, factors, own->labels, error);
}

/* Refines the bag's clusters, puts each other row in the one that suits it, and records that. */
static gboolean cast(const ensemble *self, bag *own, size_t clusters, size_t vote, GError **error)
{
    const tp_evidence evidence = {own->y, self->prior_strength};
    uint32_t *labels = tp_vote_labels(self->votes, vote);
    g_autoptr(tp_scorer) scorer =
        tp_refined_scorer(self->context, &evidence, clusters, TP_VOTE_PASSES, own->labels, error);
    if (!scorer)
        return FALSE;
    self->votes->clusters[vote] = clusters;
    memset(labels, 0xff, self->y->rows * sizeof *labels);
    for (size_t i = 0; i < own->y->rows; i++)
        labels[own->rows[i]] = own->labels[i];
    for (size_t row = 0; row < self->y->rows; row++)
        if (labels[row] == TP_NONE)
            labels[row] = tp_scorer_row(scorer, self->y, row, TP_NONE, 0, NULL);
    return TRUE;
}

static size_t votes_a_round(const tp_voting *voting)
{
    return voting->merged ? 2 : 1;
}

static gboolean run_round(void *data, size_t index, int worker, GError **error)
{
    const ensemble *self = data;
    const tp_voting *voting = self->voting;
    const size_t round = self->first + index, rank = rank_of(voting, round);
    const size_t vote = round * votes_a_round(voting);
    const uint64_t salt = tp_mix(tp_mix(voting->seed) + round + 1);
    g_auto(bag) own = {0};
    if (!draw_bag(self, salt, &own, error) || !factorise(self, rank, salt, &own, error) ||
        !cast(self, &own, rank, vote, error))
        return FALSE;
    if (!voting->merged)
        return TRUE;
    tp_progress(self->context, "Finding topics", (double)round / (double)voting->rounds);
    g_autofree tp_merge *merges =
        tp_plan_merges(self->context, own.y, own.labels, rank, voting->merged, error);
    if (!merges)
        return FALSE;
    tp_apply_merges(merges, rank, voting->merged, own.labels, own.y->rows, own.labels);
    return cast(self, &own, voting->merged, vote + 1, error);
}

/* Runs the rounds up to `end`, and gives all processes their votes. */
static gboolean run_rounds(ensemble *self, size_t end, GError **error)
{
    const size_t each = votes_a_round(self->voting), rounds = end - self->first;
    const tp_votes cast = tp_some_votes(self->votes, self->first * each, rounds * each);
    const gboolean done =
        tp_shared_tasks(self->context, rounds, run_round, self, error) &&
        tp_all_complete(cast.labels, cast.rows * cast.count * sizeof *cast.labels, error) &&
        tp_all_complete(cast.clusters, cast.count * sizeof *cast.clusters, error);
    self->first = end;
    return done;
}

/* Terms weighed by their information part the clusters more sharply, and bear a stronger prior. */
static gboolean run_pilots(ensemble *self, tp_sparse *y, GError **error)
{
    const size_t rounds = self->voting->pilots;
    const tp_votes pilots = tp_some_votes(self->votes, 0, rounds * votes_a_round(self->voting));
    if (!run_rounds(self, rounds, error))
        return FALSE;
    self->prior_strength *= tp_prior_after_pilots;
    return tp_weigh_by_information(self->context, &pilots, y, NULL, error);
}

tp_votes *tp_votes_new(tp_context *context, const tp_voting *voting, GError **error)
{
    const size_t each = votes_a_round(voting);
    g_autoptr(tp_votes) votes = tp_votes_blank(voting->x->rows, voting->rounds * each, error);
    g_autoptr(tp_sparse) x = NULL;
    g_autoptr(tp_sparse) y = NULL;
    if (!votes || !tp_prune_terms(voting->x, voting->y, voting->most_rank, &x, &y, error))
        return NULL;
    ensemble self = {context, voting, x, y, votes, voting->prior_strength};
    return (!voting->pilots || run_pilots(&self, y, error)) &&
                   run_rounds(&self, voting->rounds, error)
               ? g_steal_pointer(&votes)
               : NULL;
}

tp_votes *tp_votes_blank(size_t rows, size_t count, GError **error)
{
    g_autoptr(tp_votes) votes = g_new(tp_votes, 1);
    *votes =
        (tp_votes){rows, count, tp_new0(uint32_t, rows * count, error), g_new0(uint32_t, count)};
    return votes->labels ? g_steal_pointer(&votes) : NULL;
}

void tp_votes_free(tp_votes *votes)
{
    if (!votes)
        return;
    g_free(votes->labels);
    g_free(votes->clusters);
    g_free(votes);
}
