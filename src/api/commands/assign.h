/* The assign command's work, for a model that is open already. */
#ifndef TP_API_COMMANDS_ASSIGN_H
#define TP_API_COMMANDS_ASSIGN_H

#include "api/commands/command.h"
#include "model/assign.h"

/* Also saves the result, if the call names a folder. Prints nothing. */
tp_assignment *tp_assign_call(tp_call *call, const tp_model *model, const char *const *inputs,
                              GError **error);

#endif
