/* Finding a model's topics anew, from the records that it holds. */
#ifndef TP_API_COMMANDS_RECLUSTER_H
#define TP_API_COMMANDS_RECLUSTER_H

#include "api/commands/command.h"
#include "model/model.h"

/* Runs a call of cluster, whose options default to the model's. The caller owns the result. */
tp_model *tp_recluster_call(const tp_call *call, const tp_model *model, GError **error);

#endif
