/* Each of several votes makes too many clusters and merges them down to one. Every level is scored
 * by its modularity (Newman and Girvan, 2004; with the resolution of Reichardt and Bornholdt, 2006)
 * in the graph that links the rows which the other votes keep together. One such curve is noisy, so
 * the choice goes by their mean. It costs about as much as a fit. */
#include "topics/fit/choose_k.h"

#include <math.h>

#include "base/memory.h"
#include "base/parallel.h"
#include "base/tuning.h"
#include "topics/fit/merging.h"
#include "topics/fit/profiles.h"
#include "topics/votes/consensus.h"
#include "topics/votes/pruning.h"

enum {
    FEWEST_ROWS = 4,
    LEVELS = TP_K_MOST_RANK + 1,
};

/* The share of links that stay inside the clusters, and the share that chance would leave. */
typedef struct {
    double inside, expected;
} level;

typedef struct {
    tp_context *context;
    const tp_votes *votes;
    const tp_sparse *y, *membership;
    level *curves; /* LEVELS for each vote */
} scoring;

static level measure_level(const tp_dense *links)
{
    double inside = 0, squares = 0, total = TP_TINY;
    for (size_t a = 0; a < links->rows; a++) {
        double degree = 0;
        for (size_t b = 0; b < links->columns; b++)
            degree += tp_dense_row(links, a)[b];
        inside += tp_dense_row(links, a)[a];
        squares += degree * degree;
        total += degree;
    }
    return (level){inside / total, squares / (total * total)};
}

static void move_links(float *kept, float *absorbed, size_t step, size_t clusters)
{
    for (size_t i = 0; i < clusters * step; i += step) {
        kept[i] += absorbed[i];
        absorbed[i] = 0;
    }
}

/* For each pair of one vote's clusters, how often the other votes join their rows. */
static tp_dense *links_of(const scoring *self, size_t vote, GError **error)
{
    const uint32_t *clusters = self->votes->clusters;
    g_autoptr(tp_dense) shared =
        tp_profiles_new(self->membership, tp_vote_labels(self->votes, vote), clusters[vote], error);
    if (!shared)
        return NULL;
    size_t first = 0;
    for (size_t earlier = 0; earlier < vote; earlier++)
        first += clusters[earlier];
    memset(tp_dense_row(shared, first), 0, clusters[vote] * shared->stride * sizeof(float));
    return tp_dense_gram(self->context, shared, error);
}

static gboolean score_vote(void *data, size_t vote, int worker, GError **error)
{
    const scoring *self = data;
    const size_t clusters = self->votes->clusters[vote];
    g_autoptr(tp_dense) links = links_of(self, vote, error);
    g_autofree tp_merge *merges = tp_plan_merges(
        self->context, self->y, tp_vote_labels(self->votes, vote), clusters, 1, error);
    if (!links || !merges)
        return FALSE;
    for (size_t k = LEVELS - 1; k > 1; k--) {
        self->curves[vote * LEVELS + k] = measure_level(links);
        if (k > clusters)
            continue;
        const tp_merge merge = merges[clusters - k];
        move_links(tp_dense_row(links, merge.kept), tp_dense_row(links, merge.absorbed), 1,
                   clusters);
        move_links(links->values + merge.kept, links->values + merge.absorbed, links->stride,
                   clusters);
    }
    return TRUE;
}

/* Adds the votes' mean to levels[2 .. LEVELS). */
static gboolean measure_levels(tp_context *context, const tp_voting *voting, level *levels,
                               GError **error)
{
    const size_t cells = voting->rounds * LEVELS;
    g_autoptr(tp_votes) votes = tp_votes_new(context, voting, error);
    g_autoptr(tp_sparse) membership =
        votes ? tp_membership_new(votes, voting->most_rank, error) : NULL;
    g_autofree level *curves = membership ? tp_new0(level, cells, error) : NULL;
    scoring self = {context, votes, voting->y, membership, curves};
    if (!curves || !tp_shared_tasks(context, votes->count, score_vote, &self, error) ||
        !tp_all_complete(curves, cells * sizeof *curves, error))
        return FALSE;
    for (size_t cell = 0; cell < cells; cell++) {
        levels[cell % LEVELS].inside += curves[cell].inside / (double)voting->rounds;
        levels[cell % LEVELS].expected += curves[cell].expected / (double)voting->rounds;
    }
    return TRUE;
}

/* Fewer topics are easier to read, so each must earn its place; less so in a large corpus. */
static void score_levels(const level *levels, size_t rows, double *scores)
{
    const double cost = tp_k_cost * (double)TP_K_FULL_COST_ROWS /
                        (double)CLAMP(rows, TP_K_FULL_COST_ROWS, TP_SAMPLE_ROWS);
    double best = tp_k_least_modularity;
    for (size_t k = 2; k < LEVELS; k++) {
        scores[k] = levels[k].inside - tp_k_resolution * levels[k].expected;
        best = MAX(best, scores[k]);
    }
    for (size_t k = 2; k < LEVELS; k++)
        scores[k] = scores[k] / best - cost * log((double)k);
}

/* Whether the next level cuts far fewer links than chance would. Among many topics, modularity
 * hardly rewards even so clean a split (Fortunato and Barthélemy, 2007). */
static gboolean splits_cleanly(const level *own)
{
    return own[0].inside - own[1].inside < tp_k_clean_split * (own[0].expected - own[1].expected);
}

/* Modularity is flat near its peak, and the middle of the plateau is steadier than its highest
 * point. Gives 0 if the range is empty. */
static size_t best_level(const double *scores, size_t least, size_t most)
{
    double best = -INFINITY, sum = 0, total = 0;
    for (size_t k = least; k <= most; k++)
        best = MAX(best, scores[k]);
    for (size_t k = least; k <= most; k++) {
        const double weight = MAX(0, scores[k] - best + tp_k_plateau);
        sum += weight * log((double)k);
        total += weight;
    }
    return least > most ? 0 : (size_t)lround(exp(sum / total));
}

/* The merges cost as much as the votes, so they too do without the lightest terms. */
static gboolean weigh_heavy_terms(tp_context *context, const tp_fitting *fitting, size_t rank,
                                  tp_sparse **x, tp_sparse **y, GError **error)
{
    g_autoptr(tp_weighted) all_x = NULL;
    g_autoptr(tp_weighted) all_y = NULL;
    return tp_weigh_sample(context, fitting, TP_K_ROWS, &all_x, &all_y, error) &&
           tp_prune_terms(all_x, all_y, rank, x, y, error);
}

gboolean tp_choose_k(tp_context *context, const tp_fitting *fitting, tp_k_choice *choice,
                     GError **error)
{
    const size_t rows = fitting->sample->counts->rows;
    const size_t root = (size_t)ceil(sqrt((double)fitting->sample->eligible));
    const size_t rank = MIN(MIN(TP_K_MOST_RANK, root), MIN(rows, fitting->sample->counts->columns));
    *choice = (tp_k_choice){1};
    if (rows < FEWEST_ROWS || rank < 2)
        return TRUE;
    tp_progress(context, "Choosing the number of topics", -1);
    g_autoptr(tp_sparse) x = NULL;
    g_autoptr(tp_sparse) y = NULL;
    if (!weigh_heavy_terms(context, fitting, rank, &x, &y, error))
        return FALSE;
    const tp_voting voting = {
        .x = x,
        .y = y,
        .hashes = fitting->sample->hashes,
        .solver = {.max_iter = TP_VOTE_ITERATIONS},
        .prior_strength = tp_k_prior,
        .seed = fitting->options->seed,
        .rounds = tp_round_count(fitting, x, rank, TP_K_LEAST_ROUNDS),
        .least_rank = MAX(MIN(rank, TP_K_LEAST_RANK), (size_t)(tp_k_least_rank * (double)rank)),
        .most_rank = rank,
    };
    level levels[LEVELS] = {0};
    double scores[LEVELS];
    if (!measure_levels(context, &voting, levels, error))
        return FALSE;
    score_levels(levels, fitting->sample->eligible, scores);
    choice->chosen = best_level(scores, 2, rank);
    while (choice->chosen < rank && splits_cleanly(&levels[choice->chosen]))
        choice->chosen++;
    choice->coarser = best_level(scores, 2, (size_t)((double)choice->chosen / tp_k_step));
    const size_t more = (size_t)ceil((double)choice->chosen * tp_k_step);
    choice->finer = more <= rank ? best_level(scores, more, rank) : MIN(more, rows);
    return TRUE;
}
