/* Makes edits to a model in memory. After a failure the model is only fit to be freed. */
#ifndef TP_MODEL_EDIT_REVISE_H
#define TP_MODEL_EDIT_REVISE_H

#include "model/model.h"

/* An empty name brings back the automatic one. */
gboolean tp_rename_topic(tp_context *context, tp_model *model, uint32_t topic, const char *name,
                         GError **error);

/* The first topic takes in the others, which all differ. */
gboolean tp_merge_topics(tp_context *context, tp_model *model, const uint32_t *topics, size_t count,
                         GError **error);

/* The largest part keeps the number, and the others get new ones. */
gboolean tp_split_topic(tp_context *context, tp_model *model, uint32_t topic, size_t parts,
                        GError **error);

gboolean tp_move_document(tp_context *context, tp_model *model, uint32_t document, uint32_t topic,
                          GError **error);

/* Takes back the last edit, and hands it to the caller. */
tp_edit *tp_undo_edit(tp_context *context, tp_model *model, GError **error);

#endif
