/* From a sample of counts to the classifier that assigns topics. */
#ifndef TP_TOPICS_FIT_FIT_H
#define TP_TOPICS_FIT_FIT_H

#include "topics/fit/fitting.h"
#include "topics/place/classifier.h"

/* `topics` is at most the sample's rows. The caller owns the result, whose components may still be
 * empty and are in no useful order: see settle.h. */
tp_classifier *tp_fit_classifier(tp_context *context, const tp_fitting *fitting, size_t topics,
                                 GError **error);

#endif
