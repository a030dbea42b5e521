/* Carries a sample's clusters over to all the rows, in passes over counts that may be on disk or on
 * other ranks. Like refine.h, but the clusters change only between passes. */
#ifndef TP_TOPICS_FIT_STREAMING_H
#define TP_TOPICS_FIT_STREAMING_H

#include "topics/fit/fit.h"
#include "topics/fit/refine.h"

typedef struct {
    tp_evidence evidence;   /* the sample's */
    const float *emphases;  /* by term: what its cells of that Y were further multiplied by */
    const uint32_t *labels; /* of the sample's rows; none is TP_NONE */
    size_t clusters;
} tp_sample_clusters;

/* Returns a classifier for the refined clusters, as in imitation.h. The caller owns it. */
tp_classifier *tp_refine_streamed(tp_context *context, const tp_fitting *fitting, tp_fit_kind kind,
                                  const tp_sample_clusters *from, GError **error);

#endif
