/* From clusters to a classifier that puts rows in the same ones. */
#ifndef TP_TOPICS_FIT_CENTROIDS_H
#define TP_TOPICS_FIT_CENTROIDS_H

#include "topics/place/classifier.h"

/* H is each cluster's centroid in `x`, the weighted `counts`, with extra weight on the rows that
 * plain centroids would put elsewhere. Every row has a label. The caller owns the classifier. */
tp_classifier *tp_classifier_from_clusters(tp_context *context, const tp_weighting *weighting,
                                           tp_fit_kind kind, const tp_sparse *counts,
                                           const tp_sparse *x, const uint32_t *labels,
                                           size_t clusters, GError **error);

/* The extra weight of such a row, in a cluster of this size. */
float tp_stray_weight(size_t size);

#endif
