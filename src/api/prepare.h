/* The stages that every command on a corpus starts with: reading, counting and weighting. */
#ifndef TP_API_PREPARE_H
#define TP_API_PREPARE_H

#include "api/commands/command.h"
#include "model/model.h"

typedef struct {
    tp_sample *sample;
    tp_weighting weighting;
} tp_prepared;

void tp_prepared_clear(tp_prepared *prepared);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_prepared, tp_prepared_clear)

/* Reads the call's arguments, by its reading, text and matrix options. `data` and `prepared` start
 * zeroed. Memory sets the plan's limit on cells. The sample is never empty. */
gboolean tp_prepare(tp_call *call, gboolean for_kl, tp_sampling plan, tp_dataset *data,
                    tp_prepared *prepared, GError **error);

/* The call as a shell command, and the recorded options as a JSON object. The caller frees both. */
char *tp_command_line(const tp_call *call, const char *command);
char *tp_settings_json(const tp_settings *settings);

/* Adds the job's notes to the model's. */
void tp_record_notes(tp_context *context, tp_model *model);

/* Sets the model's command, settings and notes. */
void tp_record_call(const tp_call *call, const char *command, tp_model *model);

#endif
