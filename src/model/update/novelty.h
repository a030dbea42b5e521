/* Subjects that an update brings, and that the model has no topic for. */
#ifndef TP_MODEL_UPDATE_NOVELTY_H
#define TP_MODEL_UPDATE_NOVELTY_H

#include "model/model.h"

/* The model's documents are placed in its old `topics`. If the latest arrivals hold new subjects,
 * adds an edit that gives them topics; the documents must then be placed again. */
gboolean tp_add_new_topics(tp_context *context, tp_model *model, size_t topics, GError **error);

#endif
