/* A folder of results: a model, and the files that follow from it. */
#ifndef TP_API_FOLDER_H
#define TP_API_FOLDER_H

#include "api/destinations.h"
#include "model/file/file.h"
#include "model/query/crosstabs.h"

/* The folder of a model that is named by its folder or its file. The caller frees it. */
char *tp_results_folder(const char *path, GError **error);

/* Start one with {0}, after its model, so that it is cleared first. */
typedef struct {
    tp_output *output;
    tp_model_writer *writer;
    tp_crosstabs *crosstabs; /* the commit takes one, unless it is there already */
} tp_saving;

/* Leaves the folder as it was, unless the results were committed. */
void tp_saving_clear(tp_saving *saving);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_saving, tp_saving_clear)

/* Starts to write the model's data, which needs no topics, to the output. */
gboolean tp_saving_add_model(tp_context *context, tp_saving *saving, const tp_dataset *data,
                             GError **error);

/* Finishes the model, writes the other files, and puts all in place. */
gboolean tp_saving_commit(tp_context *context, tp_saving *saving, const tp_model *model,
                          GError **error);

/* As tp_model_open, but first tidies and completes the folder if a run was stopped there, or
 * edits were saved quickly. */
tp_model *tp_open_results(tp_context *context, const char *path, GError **error);

#endif
