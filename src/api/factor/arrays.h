/* A caller's matrix, checked and copied once into the engine's own form. */
#ifndef TP_API_FACTOR_ARRAYS_H
#define TP_API_FACTOR_ARRAYS_H

#include "matrix/values.h"
#include "topicle.h"

/* Messages call the array by `name`. The caller clears the values, even after a failure. */
gboolean tp_copy_values(tp_context *context, const char *name, const topicle_values *array,
                        tp_values *values, GError **error);

#endif
