/* The multiplicative half-step for the Kullback-Leibler loss. The ratios X / WH that it needs also
 * give the loss of the factors that it starts from, so it writes its result elsewhere. */
#ifndef TP_NMF_DIVERGENCE_H
#define TP_NMF_DIVERGENCE_H

#include "nmf/solver.h"

typedef struct {
    tp_side side;
    tp_dense *next;
    float momentum;           /* 0 for Lee and Seung's rule */
    const tp_dense *previous; /* the factor before its last update; may be `next` */
} tp_divergence_step;

/* Leaves the factors as they are. If `sets_loss`, the run's loss becomes theirs. */
gboolean tp_divergence_propose(tp_nmf_run *run, const tp_divergence_step *step, gboolean sets_loss,
                               GError **error);

/* With an l2 penalty, the update is the root of a quadratic. Returns the numerator for which the
 * usual rule, w · numerator / mass, gives that root. */
float tp_divergence_ridge(float w, float numerator, float mass, double l2);

#endif
