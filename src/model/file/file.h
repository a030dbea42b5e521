/* model.db: saving a model, and opening one. docs/reference/model-format.md describes the file. */
#ifndef TP_MODEL_FILE_FILE_H
#define TP_MODEL_FILE_FILE_H

#include "base/output/output.h"
#include "model/model.h"
#include "read/result_names.h"

/* Edits can be saved quickly, in a small file beside the model's. */
#define TP_EDITS_SUFFIX "-edits"
#define TP_EDITS_FILE TP_MODEL_FILE TP_EDITS_SUFFIX

typedef struct tp_model_writer tp_model_writer;

/* Adds the file to the output. The records and counts, which are most of it, are written in the
 * background, so that topics can be found meanwhile. Free the writer before the output or data. */
tp_model_writer *tp_model_writer_new(tp_context *context, const tp_dataset *data, tp_output *output,
                                     const char *name, GError **error);

/* Writes the rest. The caller then commits the output. */
gboolean tp_model_writer_finish(tp_model_writer *self, const tp_model *model, GError **error);

void tp_model_writer_free(tp_model_writer *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_model_writer, tp_model_writer_free)

/* Adds that small file to the output. `base` is the state of the model.db that it amends. */
gboolean tp_write_edits(const tp_model *model, uint64_t base, tp_output *output, GError **error);

/* The stamp that the model has, or would have, in a file of its own. */
tp_model_stamp tp_stamp_of(const tp_model *model);

/* A model's file, from its own path or its folder's. The caller frees it. */
char *tp_model_path(const char *path);

/* Reads no more of the model than that takes. */
gboolean tp_read_stamp(const char *path, tp_model_stamp *stamp, GError **error);

/* `path` is a folder of results, or the file itself. Blocks of records and counts are read when
 * they are asked for, from the file as it was at this call. The caller owns the result. */
tp_model *tp_model_open(tp_context *context, const char *path, GError **error);

#endif
