/* The tables of a model's file that are there for people and their SQL. Opening ignores them. */
#ifndef TP_MODEL_FILE_READABLE_H
#define TP_MODEL_FILE_READABLE_H

#include "model/file/parts.h"
#include "model/model.h"

gboolean tp_save_tables(tp_context *context, const tp_model *model, tp_parts *parts,
                        GError **error);

#endif
