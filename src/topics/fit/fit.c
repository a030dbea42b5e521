#include "topics/fit/fit.h"

#include <math.h>

#include "base/memory.h"
#include "topics/fit/centroids.h"
#include "topics/fit/consensus.h"
#include "topics/fit/factoriser.h"
#include "topics/fit/pruning.h"
#include "topics/fit/revival.h"
#include "topics/fit/streaming.h"
#include "topics/fit/term_information.h"
#include "topics/weights/across.h"

enum {
    SOLVER_ITERATIONS = 12,
    SLOW_SOLVER_ITERATIONS = 100, /* for any but the default, such as multiplicative updates */
    FINAL_PASSES = 10,
    LEAST_VOTERS = 20000,
    VOTERS_A_TOPIC = 300,
    RETRIES = 6,
};

/* A strong prior lets only well-founded clusters live. With many topics it would leave too few. */
static double prior_strength(size_t topics)
{
    return 0.5 * MIN(1, sqrt(20 / (double)topics));
}

size_t tp_voter_count(const tp_topic_options *options, size_t topics)
{
    return options->sample ? MAX((size_t)options->sample, topics)
                           : MAX(LEAST_VOTERS, VOTERS_A_TOPIC * topics);
}

static tp_nmf_method method_of(const tp_fitting *fitting)
{
    tp_nmf_method method = *fitting->solver;
    if (!method.max_iter)
        method.max_iter =
            method.solver == TP_SOLVER_AUTO ? SOLVER_ITERATIONS : SLOW_SOLVER_ITERATIONS;
    return method;
}

static tp_fit_kind kind_of(const tp_fitting *fitting)
{
    return fitting->solver->loss == TP_LOSS_KL ? TP_FIT_KL : TP_FIT_SQUARES;
}

static tp_classifier *fit_plain(tp_context *context, const tp_fitting *fitting, const tp_sparse *x,
                                size_t topics, GError **error)
{
    const tp_nmf_method method = method_of(fitting);
    g_autoptr(tp_factoriser) factoriser =
        tp_factoriser_new(context, x, topics, &method, fitting->options->seed, error);
    g_autoptr(tp_factors) factors =
        factoriser ? tp_factorise(context, factoriser, topics, error) : NULL;
    return factors ? tp_classifier_new(context, fitting->weighting, kind_of(fitting),
                                       g_steal_pointer(&factors->h), error)
                   : NULL;
}

/* Small clusters lean to the large ones, above all among few long texts, so each retry has a
 * weaker prior. */
static gboolean refine_keeping_all(tp_context *context, const tp_votes *votes,
                                   tp_evidence *evidence, size_t topics, uint32_t *labels,
                                   GError **error)
{
    for (int retry = 0;; retry++, evidence->prior_strength *= 0.6) {
        size_t revived = 0;
        if (!tp_refine(context, evidence, topics, retry == RETRIES ? 1 : FINAL_PASSES, labels,
                       error) ||
            (retry < RETRIES &&
             !tp_revive_clusters(votes, topics, evidence->y->rows, labels, &revived, error)))
            return FALSE;
        if (!revived)
            return TRUE;
    }
}

static tp_classifier *classifier_for(tp_context *context, const tp_fitting *fitting,
                                     const tp_sparse *x, const tp_sample_clusters *found,
                                     GError **error)
{
    if (x->rows == fitting->sample->eligible || fitting->guide)
        return tp_classifier_from_clusters(context, fitting->weighting, kind_of(fitting),
                                           fitting->sample->counts, x, found->labels,
                                           found->clusters, error);
    return tp_refine_streamed(context, fitting, kind_of(fitting), found, error);
}

static tp_classifier *fit_refined(tp_context *context, const tp_fitting *fitting,
                                  const tp_sparse *x, size_t topics, GError **error)
{
    const tp_topic_options *options = fitting->options;
    g_autoptr(tp_weighted) y =
        tp_weighted_new(context, fitting->weighting, TP_FORM_Y, fitting->sample->counts, error);
    g_autofree uint32_t *labels = tp_new(uint32_t, x->rows, error);
    g_autofree float *emphases = tp_new(float, x->columns, error);
    if (!y || !labels || !emphases)
        return NULL;
    const size_t voter_count = tp_voter_count(options, topics);
    const tp_sparse voters_x = tp_first_rows(x, voter_count);
    const tp_sparse voters_y = tp_first_rows(y, voter_count);
    tp_evidence evidence = {y, prior_strength(topics) / 2};
    const tp_ensemble_input voters = {&voters_x,
                                      {&voters_y, prior_strength(topics)},
                                      method_of(fitting),
                                      (int)options->effort,
                                      options->seed};
    memset(labels, 0xff, x->rows * sizeof *labels);
    g_autoptr(tp_votes) votes = tp_pruned_votes_new(context, &voters, topics, error);
    if (!votes || !tp_votes_tally(context, votes, topics, options->seed, labels, error))
        return NULL;
    tp_progress(context, "Refining topics", -1);
    /* The votes know nothing of a guide's topics, and would take their words for idle ones. */
    if ((!fitting->guide && !tp_weigh_by_information(context, votes, y, emphases, error)) ||
        !refine_keeping_all(context, votes, &evidence, topics, labels, error) ||
        (fitting->guide &&
         !tp_follow_guide(context, fitting->guide, evidence, topics, labels, error)))
        return NULL;
    g_autoptr(tp_classifier) classifier = classifier_for(
        context, fitting, x, &(tp_sample_clusters){evidence, emphases, labels, topics}, error);
    g_autofree float *steadiness = g_new(float, topics);
    if (!classifier || !tp_votes_steadiness(votes, labels, topics, steadiness, error))
        return NULL;
    for (size_t a = 0; a < topics; a++)
        classifier->components[a].steadiness = steadiness[a];
    return g_steal_pointer(&classifier);
}

tp_weighted *tp_fitting_x(tp_context *context, const tp_fitting *fitting, const tp_sparse *counts,
                          GError **error)
{
    const char *across = fitting->options->across;
    g_autoptr(tp_weighted) x =
        tp_weighted_new(context, fitting->weighting, TP_FORM_X, counts, error);
    if (!x || (across && !tp_discount_peculiar_terms(context, fitting->data, fitting->sample,
                                                     across, x, error)))
        return NULL;
    return g_steal_pointer(&x);
}

tp_classifier *tp_fit_classifier(tp_context *context, const tp_fitting *fitting, size_t topics,
                                 GError **error)
{
    const tp_topic_options *options = fitting->options;
    tp_progress(context, "Finding topics", -1);
    g_autoptr(tp_weighted) x = tp_fitting_x(context, fitting, fitting->sample->counts, error);
    if (!x)
        return NULL;
    /* Refinement would drift back to the groups that --across is meant to hide. */
    return options->no_refine || options->across ? fit_plain(context, fitting, x, topics, error)
                                                 : fit_refined(context, fitting, x, topics, error);
}
