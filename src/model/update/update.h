/* A model with more records, in which the saved documents keep their topics. */
#ifndef TP_MODEL_UPDATE_UPDATE_H
#define TP_MODEL_UPDATE_UPDATE_H

#include "model/model.h"
#include "read/read.h"
#include "text/lists/steering.h"

typedef struct {
    const char *const *inputs;
    const tp_read_options *reading;
    const tp_text_options *text;
    const tp_steering *steering;    /* for the new terms */
    const char *command, *settings; /* for the model's history */
} tp_updating;

/* The caller owns the result, which borrows nothing from the saved model. */
tp_model *tp_update_model(tp_context *context, const tp_model *saved, const tp_updating *request,
                          GError **error);

#endif
