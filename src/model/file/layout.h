/* Which part of a model's file holds what. A field that a model must keep is added here. */
#ifndef TP_MODEL_FILE_LAYOUT_H
#define TP_MODEL_FILE_LAYOUT_H

#include "model/file/serialiser.h"
#include "model/model.h"

#define TP_EDIT_COUNT_PART "edit_count"

/* Carries all but the blocks of records and counts. Opening takes a new model, and checks only that
 * its arrays have the right lengths: see check.h. */
void tp_serialise_model(tp_serialiser *serialiser, tp_model *model);

#endif
