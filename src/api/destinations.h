/* The files that each command writes, and those that its run reads and so must spare. */
#ifndef TP_API_DESTINATIONS_H
#define TP_API_DESTINATIONS_H

#include "api/commands/command.h"
#include "base/output/destination.h"

/* A new model's files, and the same when they follow from the model that is there. */
extern const tp_file_set tp_model_files, tp_revised_files;
/* The edits that wait beside a model. */
extern const tp_file_set tp_edit_files;
extern const tp_file_set tp_trial_files, tp_assigned_files, tp_matrix_files, tp_factor_files,
    tp_comparison_files;

/* Sets the destination and checks it, before the work starts. The inputs are the arguments, the
 * files in them, and the value of each option that takes a FILE or a MATRIX. Does nothing if
 * `folder` is NULL. */
gboolean tp_choose_folder(const tp_call *call, const char *folder, const tp_file_set *set,
                          gboolean force, tp_destination *destination, GError **error);

/* The same for one file made from a model, whose inputs are the files that it was made from. */
gboolean tp_choose_export(const struct tp_model *model, const char *path, gboolean force,
                          tp_destination *destination, GError **error);

/* Names the folder's kept files, which --no-text does not reach. */
void tp_note_kept_text(tp_context *context, const char *folder);

#endif
