/* Textbook NMF of V. */
#include "topics/methods/method.h"

enum {
    ITERATIONS = 50, /* nothing refines the result, so the solver gets time to settle */
};

static tp_classifier *fit(tp_context *context, const tp_fitting *fitting, size_t topics,
                          GError **error)
{
    g_auto(tp_weighting) weighting = {0};
    if (!tp_weighting_without_m(fitting->weighting, &weighting, error))
        return NULL;
    tp_nmf_method solver = *fitting->solver;
    if (!solver.max_iter && solver.solver == TP_SOLVER_AUTO)
        solver.max_iter = ITERATIONS * fitting->options->effort;
    const tp_topic_options options = {.seed = fitting->options->seed, .no_refine = TRUE};
    const tp_fitting plain = {fitting->data, fitting->sample, &weighting, &options, &solver};
    return tp_fit_classifier(context, &plain, topics, error);
}

const tp_method tp_plain_nmf_method = {"nmf", "NMF with all terms and documents weighed alike",
                                       fit};
