/* Puts new documents into a model's topics. */
#ifndef TP_MODEL_ASSIGN_H
#define TP_MODEL_ASSIGN_H

#include "model/model.h"
#include "read/read.h"

/* A model that owns its documents, counts and placements, and borrows all else from another. The
 * topics' sizes and typical rows are still the other's. */
typedef tp_model tp_assignment;

/* The text goes through the model's own options; `choice` gives only those that select and annotate
 * records. The caller owns the result. */
tp_assignment *tp_assign(tp_context *context, const tp_model *model, const tp_read_options *reading,
                         const tp_text_options *choice, const char *const *inputs, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_assignment, tp_model_free)

/* For each topic in its place, the documents that it leads. The caller frees the array. */
size_t *tp_count_by_topic(const tp_model *model);

#endif
