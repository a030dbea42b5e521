/* A model's records and counts in its file, where they stay until a block is asked for. */
#ifndef TP_MODEL_FILE_BLOCKS_H
#define TP_MODEL_FILE_BLOCKS_H

#include "model/file/parts.h"
#include "model/model.h"

/* Stops early, and says that all is well, once `abandoned` is set. */
gboolean tp_save_blocks(tp_context *context, const tp_dataset *data, tp_parts *parts,
                        const atomic_bool *abandoned, GError **error);

/* Gives the model's corpus and counts stores that fetch from its file, and check what comes. */
void tp_attach_blocks(tp_model *model);

#endif
