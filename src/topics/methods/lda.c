/* Latent Dirichlet allocation (Blei, Ng and Jordan, 2003) of the counts, with its priors tuned to
 * the data: one for each topic's share, and one for all terms (Wallach, Mimno and McCallum, 2009).
 */
#include "topics/methods/dirichlet.h"
#include "topics/methods/gibbs.h"
#include "topics/methods/method.h"

enum {
    LEAST_SWEEPS = 100,
    MOST_SWEEPS = 400,
    TUNING_INTERVAL = 10, /* sweeps */
    AVERAGING_INTERVAL = 2,
};

static const double draws = 3e8; /* what a fit may spend, within those bounds */
static const float first_alpha_sum = 1, first_beta = 0.05F;

static void add_counts(const tp_gibbs *gibbs, tp_dense *sums)
{
    for (size_t term = 0; term < sums->rows; term++)
        for (size_t a = 0; a < sums->columns; a++)
            tp_dense_row(sums, term)[a] += tp_dense_row(gibbs->by_term, term)[a] + gibbs->beta;
}

/* Each topic's chances of the terms, up to a factor, averaged over the last tenth of the sweeps. */
static tp_dense *sample_topics(tp_context *context, const tp_sparse *counts, size_t topics,
                               const tp_topic_options *options, GError **error)
{
    g_autoptr(tp_gibbs) gibbs = tp_gibbs_new(counts, topics, options->seed, error);
    g_autoptr(tp_dense) sums = tp_dense_new(counts->columns, topics, error);
    if (!gibbs || !sums)
        return NULL;
    for (size_t a = 0; a < topics; a++)
        gibbs->alpha[a] = first_alpha_sum / (float)topics;
    gibbs->beta = first_beta;
    const int sweeps = (int)options->effort *
                       (int)CLAMP(draws / (double)gibbs->token_count, LEAST_SWEEPS, MOST_SWEEPS);
    for (int sweep = 1; sweep <= sweeps; sweep++) {
        tp_progress(context, "Finding topics", (double)sweep / sweeps);
        if (!tp_gibbs_sweep(context, gibbs, error))
            return NULL;
        /* Priors that are tuned to a random start keep it random. */
        if (sweep > sweeps / 4 && sweep % TUNING_INTERVAL == 0 &&
            (!tp_tune_prior(gibbs->by_row, gibbs->alpha, error) ||
             !tp_tune_symmetric_prior(gibbs->by_term, gibbs->totals, &gibbs->beta, error)))
            return NULL;
        if (sweep > sweeps - sweeps / 10 && sweep % AVERAGING_INTERVAL == 0)
            add_counts(gibbs, sums);
    }
    return g_steal_pointer(&sums);
}

static tp_classifier *fit(tp_context *context, const tp_fitting *fitting, size_t topics,
                          GError **error)
{
    g_auto(tp_weighting) weighting = {0};
    if (!tp_weighting_without_m(fitting->weighting, &weighting, error))
        return NULL;
    weighting.scheme = TP_WEIGHTING_COUNT;
    for (size_t term = 0; term < weighting.term_count; term++)
        weighting.terms[term].rarity = 1;
    tp_dense *h = sample_topics(context, fitting->sample->counts, topics, fitting->options, error);
    return h ? tp_classifier_new(context, &weighting, TP_FIT_MIXTURE, h, error) : NULL;
}

const tp_method tp_lda_method = {"lda", "Latent Dirichlet allocation, by collapsed Gibbs sampling",
                                 fit};
