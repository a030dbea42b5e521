/* A model's file may hold anything, and the rest of the program trusts a tp_model. */
#ifndef TP_MODEL_FILE_CHECK_H
#define TP_MODEL_FILE_CHECK_H

#include "model/model.h"

/* Names what does not add up in a model just carried from its file, or returns NULL. */
const char *tp_model_fault(const tp_model *model, size_t file_size, gboolean has_levels);

#endif
