/* From a sample of counts to the classifier that assigns topics. */
#ifndef TP_TOPICS_FIT_FIT_H
#define TP_TOPICS_FIT_FIT_H

#include "nmf/nmf.h"
#include "topics/guide/guide.h"
#include "topics/place/classifier.h"
#include "topics/weights/sample.h"

typedef struct {
    const tp_dataset *data;
    const tp_sample *sample;
    const tp_weighting *weighting;
    const tp_topic_options *options;
    const tp_nmf_method *solver;
    const tp_guide *guide; /* or NULL; its topics become the first components */
    tp_method_id method;
} tp_fitting;

/* `topics` is at most the sample's rows. The caller owns the classifier, whose components may still
 * be empty and are in no useful order: see settle.h. */
tp_classifier *tp_fit_classifier(tp_context *context, const tp_fitting *fitting, size_t topics,
                                 GError **error);

/* How many rows the factorisations of the consensus need, however many there are. */
size_t tp_voter_count(const tp_topic_options *options, size_t topics);

/* The matrix to factorise, for the sample's counts or their first rows. */
tp_weighted *tp_fitting_x(tp_context *context, const tp_fitting *fitting, const tp_sparse *counts,
                          GError **error);

#endif
