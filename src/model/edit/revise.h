/* Edits. Each gives the caller a new revision, or NULL; the model itself never changes. */
#ifndef TP_MODEL_EDIT_REVISE_H
#define TP_MODEL_EDIT_REVISE_H

#include "model/model.h"

/* An empty name brings back the automatic one. */
tp_model *tp_rename_topic(tp_context *context, const tp_model *model, uint32_t topic,
                          const char *name, GError **error);

/* The first topic takes in the others, which all differ. */
tp_model *tp_merge_topics(tp_context *context, const tp_model *model, const uint32_t *topics,
                          size_t count, GError **error);

/* The largest part keeps the number, and the others get new ones. */
tp_model *tp_split_topic(tp_context *context, const tp_model *model, uint32_t topic, size_t parts,
                         GError **error);

/* A split in which the subtopic gets a new number, and the rest of its topic keeps the old. */
tp_model *tp_raise_subtopic(tp_context *context, const tp_model *model, const tp_topic *subtopic,
                            GError **error);

/* Passes over those that are there already or have no terms, unless that is all of them. */
tp_model *tp_move_documents(tp_context *context, const tp_model *model, const uint32_t *documents,
                            size_t count, uint32_t topic, GError **error);

/* The topics all differ. */
tp_model *tp_discard_topics(tp_context *context, const tp_model *model, const uint32_t *topics,
                            size_t count, GError **error);

/* Says whether the doubtful pair with that number, from 1, is one work. */
tp_model *tp_settle_pair(tp_context *context, const tp_model *model, size_t number,
                         gboolean is_same, GError **error);

tp_model *tp_undo_edit(tp_context *context, const tp_model *model, GError **error);

#endif
