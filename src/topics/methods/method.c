#include "topics/methods/method.h"

#include "base/memory.h"

static const tp_method weighted_nmf = {"weighted-nmf",
                                       "NMF with a weight for each term, refined and put to a vote",
                                       tp_fit_classifier};

static const tp_method *const methods[TP_METHOD_COUNT] = {
    [TP_METHOD_WEIGHTED_NMF] = &weighted_nmf, [TP_METHOD_NMF] = &tp_plain_nmf_method,
    [TP_METHOD_KMEANS] = &tp_kmeans_method,   [TP_METHOD_LDA] = &tp_lda_method,
    [TP_METHOD_LSI] = &tp_lsi_method,
};

const tp_method *tp_method_at(tp_method_id id)
{
    return methods[id];
}

tp_classifier *tp_fit_by_method(tp_context *context, const tp_fitting *fitting, size_t topics,
                                GError **error)
{
    return methods[fitting->method]->fit(context, fitting,
                                         MIN(topics, fitting->sample->counts->rows), error);
}

gboolean tp_weighting_without_m(const tp_weighting *source, tp_weighting *plain, GError **error)
{
    *plain = *source;
    plain->weighs_documents = FALSE;
    plain->terms = tp_new(tp_term_weights, source->term_count, error);
    for (size_t term = 0; plain->terms && term < source->term_count; term++) {
        plain->terms[term] = source->terms[term];
        plain->terms[term].m = plain->terms[term].favour = 1;
    }
    return plain->terms != NULL;
}
