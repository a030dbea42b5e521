/* What the commands that find topics share: all from the call to the moment of fitting. */
#ifndef TP_API_STUDY_H
#define TP_API_STUDY_H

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
} tp_study;

void tp_study_clear(tp_study *study);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_study, tp_study_clear)

/* Checks the call's options, reading nothing. `methods` has a bit for each that will be run. */
gboolean tp_study_plan(tp_call *call, unsigned methods, tp_study *study, GError **error);

/* Reads, counts and weighs the documents. Settles `count`, if it was left to topicle, and refuses
 * one that the documents cannot bear. */
gboolean tp_study_prepare(tp_call *call, tp_study *study, GError **error);

#endif
