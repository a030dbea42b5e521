/* Finds topics within one topic. */
#ifndef TP_MODEL_EDIT_SPLIT_H
#define TP_MODEL_EDIT_SPLIT_H

#include "model/model.h"

/* A classifier with up to `parts` topics, numbered from the largest, learned from the topic's rows
 * alone by the model's own options. The caller owns it. */
tp_classifier *tp_learn_child(tp_context *context, const tp_model *model, uint32_t topic,
                              size_t parts, GError **error);

#endif
