/* The command update, for a model that is open already. */
#ifndef TP_API_COMMANDS_UPDATE_H
#define TP_API_COMMANDS_UPDATE_H

#include "api/commands/command.h"
#include "model/model.h"

/* All of the call's arguments are inputs. Saves the result if the call names a folder; the caller
 * owns it. */
tp_model *tp_update_call(tp_call *call, const tp_model *model, GError **error);

#endif
