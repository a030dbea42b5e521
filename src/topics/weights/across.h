/* Themes that cut across a field, such as the speaker, instead of following it. */
#ifndef TP_TOPICS_WEIGHTS_ACROSS_H
#define TP_TOPICS_WEIGHTS_ACROSS_H

#include "topics/weights/sample.h"

/* Scales each cell of X and Y, which have the sample's first rows, by how far its term is peculiar
 * to the row's value of the field. */
gboolean tp_discount_peculiar_terms(tp_context *context, const tp_dataset *data,
                                    const tp_sample *sample, const char *field, tp_sparse *x,
                                    tp_sparse *y, GError **error);

#endif
