/* From clusters to a classifier that puts rows in the same ones. */
#ifndef TP_TOPICS_FIT_CENTROIDS_H
#define TP_TOPICS_FIT_CENTROIDS_H

#include "text/terms/counts.h"
#include "topics/place/classifier.h"

/* `labels` are by row of the counts, and may be TP_NONE; a rank needs only those of its own rows.
 * The caller owns the result. */
tp_classifier *tp_classifier_from_clusters(tp_context *context, const tp_weighting *weighting,
                                           tp_fit_kind kind, const tp_counts *counts,
                                           const uint32_t *labels, size_t clusters, GError **error);

#endif
