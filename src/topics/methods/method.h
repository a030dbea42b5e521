/* The ways of finding topics. Each has a file here and a line in method.c. */
#ifndef TP_TOPICS_METHODS_METHOD_H
#define TP_TOPICS_METHODS_METHOD_H

#include "topics/fit/fit.h"

typedef struct {
    const char *name, *description;
    /* As tp_fit_classifier. */
    tp_classifier *(*fit)(tp_context *context, const tp_fitting *fitting, size_t topics,
                          GError **error);
} tp_method;

extern const tp_method tp_plain_nmf_method, tp_kmeans_method, tp_lda_method, tp_lsi_method;

const tp_method *tp_method_at(tp_method_id id);

/* As tp_fit_classifier, by the fitting's method, with at most one topic for each row of the sample.
 */
tp_classifier *tp_fit_by_method(tp_context *context, const tp_fitting *fitting, size_t topics,
                                GError **error);

/* Fills a zeroed weighting with a copy of `source` in which X is just V: M and the documents'
 * weights are all 1. */
gboolean tp_weighting_without_m(const tp_weighting *source, tp_weighting *plain, GError **error);

#endif
