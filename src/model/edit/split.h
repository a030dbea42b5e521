/* Finds topics among some of a model's rows. */
#ifndef TP_MODEL_EDIT_SPLIT_H
#define TP_MODEL_EDIT_SPLIT_H

#include "model/model.h"

/* A classifier with up to `parts` topics, numbered from the largest, learned by the model's own
 * options from the rows that are members. At least `parts` of those count once. `rows` gets their
 * placements. The caller owns both. */
tp_classifier *tp_learn_among(tp_context *context, const tp_model *model, const guchar *is_member,
                              size_t parts, tp_placement **rows, GError **error);

/* The same from one topic's rows. */
tp_classifier *tp_learn_child(tp_context *context, const tp_model *model, uint32_t topic,
                              size_t parts, GError **error);

#endif
