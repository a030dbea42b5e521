/* A model's W and H as users get them. Edits never change either. */
#ifndef TP_MODEL_FACTORS_H
#define TP_MODEL_FACTORS_H

#include "model/model.h"

/* The components (uint32_t) that have a topic, by the numbers that they had before any edit. The
 * caller frees the list. */
GArray *tp_factor_order(const tp_model *model);

/* A cell of H in the space of V: the classifier keeps it with M folded in. */
double tp_model_h(const tp_model *model, uint32_t component, size_t term);

#endif
