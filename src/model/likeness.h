/* How alike the topics are, after the edits. */
#ifndef TP_MODEL_LIKENESS_H
#define TP_MODEL_LIKENESS_H

#include "model/model.h"

/* Topics × topics, by their places: the cosine between their closest components. The caller frees
 * the result. */
float *tp_topic_likeness(tp_context *context, const tp_model *model, GError **error);

#endif
