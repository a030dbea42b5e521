/* What the commands that find topics share: all from the call to the moment of fitting. */
#ifndef TP_API_TRAINING_H
#define TP_API_TRAINING_H

#include "api/prepare.h"
#include "topics/fit/fit.h"

/* Start one with {0}, and do not move it. */
typedef struct {
    tp_topic_count count;
    gboolean sweeps; /* the fit goes on from its sample to all documents */
    tp_model *model; /* holds the data */
    tp_prepared prepared;
    tp_guide *guide;
    tp_fitting fitting; /* points into the above */
} tp_training;

void tp_training_clear(tp_training *training);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_training, tp_training_clear)

/* Checks the call's options, reading nothing. `methods` has a bit for each that will be run. */
gboolean tp_training_plan(tp_call *call, unsigned methods, tp_training *training, GError **error);

/* Reads, counts and weighs the documents. Settles `count`, if it was left to topicle, and refuses
 * one that the documents cannot bear. */
gboolean tp_training_prepare(tp_call *call, tp_training *training, GError **error);

#endif
