/* Which part of a model's file holds what. A field that a model must keep is added here. */
#ifndef TP_MODEL_FILE_LAYOUT_H
#define TP_MODEL_FILE_LAYOUT_H

#include "model/file/serialiser.h"
#include "model/model.h"

/* What no edit changes, but for the blocks of records and counts. Opening takes a new model, and
 * checks only that its arrays have the right lengths: see check.h. */
void tp_serialise_model(tp_serialiser *serialiser, tp_model *model);

/* What edits change: the names, placements and topics, and the edits themselves. */
void tp_serialise_revision(tp_serialiser *serialiser, tp_model *model, tp_model_stamp *stamp);

/* The stamp alone, which is a part of the revision. */
void tp_serialise_stamp(tp_serialiser *serialiser, tp_model_stamp *stamp);

#endif
