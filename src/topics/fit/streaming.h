/* Carries a sample's clusters over to all the rows, in passes over counts that may be on disk or on
 * other processes. */
#ifndef TP_TOPICS_FIT_STREAMING_H
#define TP_TOPICS_FIT_STREAMING_H

#include "topics/fit/clusters.h"

/* `labels` are by row of the data, and TP_NONE outside the sample. Afterwards each row that counts
 * has a label, on the rank that keeps it. */
gboolean tp_refine_streamed(tp_context *context, const tp_fitting *fitting, const tp_clusters *from,
                            uint32_t *labels, GError **error);

#endif
