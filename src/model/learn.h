/* Fits a model to its data. */
#ifndef TP_MODEL_LEARN_H
#define TP_MODEL_LEARN_H

#include "model/model.h"
#include "topics/fit/fit.h"

/* Replaces the model's classifier and all that follows from it. `fitting` is about the model's
 * data. */
gboolean tp_model_learn(tp_context *context, tp_model *model, const tp_fitting *fitting,
                        size_t topics, GError **error);

#endif
