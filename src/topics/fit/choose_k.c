/* Makes too many clusters and merges them down to one. The level to keep is the one with the
 * highest modularity (Newman and Girvan, 2004) in the graph of nearest neighbours. */
#include "topics/fit/choose_k.h"

#include <math.h>

#include "base/memory.h"
#include "topics/fit/factoriser.h"
#include "topics/fit/merging.h"
#include "topics/fit/neighbours.h"
#include "topics/fit/refine.h"

enum {
    FEWEST_ROWS = 4,
    MOST_ROWS = 6000,
    MOST_CLUSTERS = 64,
    ITERATIONS = 8,
    PASSES = 3,
};

static const double prior_strength = 0.2;    /* weak, so that small clusters last until merged */
static const double neighbours_a_root = 1.7; /* a row has this many times √rows neighbours */
static const double most_neighbours = 1 / 6.0;
/* Modularity is flat near its peak. Fewer topics are easier to read, so each must earn its place,
 * and the middle of the plateau is steadier than its highest point. */
static const double cost_of_more = 0.05, plateau = 0.025;
static const double least_step = 1.6; /* between the choice and its alternatives */

static double modularity(const double *links, size_t clusters)
{
    double sum = 0;
    for (size_t a = 0; a < clusters; a++) {
        double from = 0, to = 0;
        for (size_t b = 0; b < clusters; b++) {
            from += links[a * clusters + b];
            to += links[b * clusters + a];
        }
        sum += links[a * clusters + a] - from * to;
    }
    return sum;
}

static void move_links(double *kept, double *absorbed, size_t step, size_t clusters)
{
    for (size_t i = 0; i < clusters * step; i += step) {
        kept[i] += absorbed[i];
        absorbed[i] = 0;
    }
}

/* Fills scores[2 .. clusters]. */
static void score_levels(const tp_merge *merges, double *links, size_t clusters, double *scores)
{
    double best = 1e-9;
    for (size_t k = clusters; k > 1; k--, merges++) {
        scores[k] = modularity(links, clusters);
        best = MAX(best, scores[k]);
        move_links(links + merges->kept * clusters, links + merges->absorbed * clusters, 1,
                   clusters);
        move_links(links + merges->kept, links + merges->absorbed, clusters, clusters);
    }
    for (size_t k = 2; k <= clusters; k++)
        scores[k] = scores[k] / best - cost_of_more * log((double)k);
}

/* 0 if the range is empty. */
static size_t best_level(const double *scores, size_t least, size_t most)
{
    double best = -INFINITY, sum = 0, total = 0;
    for (size_t k = least; k <= most; k++)
        best = MAX(best, scores[k]);
    for (size_t k = least; k <= most; k++) {
        const double weight = MAX(0, scores[k] - best + plateau);
        sum += weight * log((double)k);
        total += weight;
    }
    return least > most ? 0 : (size_t)lround(exp(sum / total));
}

gboolean tp_choose_k(tp_context *context, const tp_fitting *fitting, tp_k_choice *choice,
                     GError **error)
{
    const tp_sparse counts = tp_first_rows(fitting->sample->counts, MOST_ROWS);
    const double root = sqrt((double)fitting->sample->eligible);
    const size_t clusters = MIN(MIN(MOST_CLUSTERS, counts.columns), (size_t)ceil(root));
    *choice = (tp_k_choice){1};
    if (counts.rows < FEWEST_ROWS || clusters < 2)
        return TRUE;
    tp_progress(context, "Choosing the number of topics", -1);
    g_autoptr(tp_weighted) x = tp_fitting_x(context, fitting, &counts, error);
    g_autoptr(tp_weighted) y =
        x ? tp_weighted_new(context, fitting->weighting, TP_FORM_Y, &counts, error) : NULL;
    g_autoptr(tp_factoriser) factoriser =
        y ? tp_factoriser_new(context, x, clusters, &(tp_nmf_method){.max_iter = ITERATIONS},
                              fitting->options->seed, error)
          : NULL;
    g_autofree uint32_t *labels = factoriser ? tp_new(uint32_t, counts.rows, error) : NULL;
    g_autofree double *links = g_new(double, clusters *clusters);
    if (!labels || !tp_factorise_labels(context, factoriser, clusters, labels, error) ||
        !tp_refine(context, &(tp_evidence){y, prior_strength}, clusters,
                   fitting->options->across ? 0 : PASSES, labels, error) ||
        !tp_link_neighbours(context, factoriser->svd, labels, clusters,
                            MIN(neighbours_a_root / root, most_neighbours), links, error))
        return FALSE;
    g_autofree tp_merge *merges = tp_plan_merges(context, y, labels, clusters, 1, error);
    if (!merges)
        return FALSE;
    double scores[MOST_CLUSTERS + 1];
    score_levels(merges, links, clusters, scores);
    choice->chosen = best_level(scores, 2, clusters);
    choice->coarser = best_level(scores, 2, (size_t)((double)choice->chosen / least_step));
    const size_t more = (size_t)ceil((double)choice->chosen * least_step);
    choice->finer = more <= clusters ? best_level(scores, more, clusters) : MIN(more, counts.rows);
    return TRUE;
}
