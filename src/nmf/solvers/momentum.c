/* Lee and Seung's multiplicative updates (2001) for the Kullback-Leibler loss, with heavy-ball
 * momentum (Polyak, 1964) in the logarithms of the factors: each value is also multiplied by a
 * power of its last change. An iteration that would raise the loss is undone and repeated without
 * momentum. Costs O(zk + (m + n)k). */
#include <math.h>

#include "base/tuning.h"
#include "nmf/divergence.h"

enum {
    MOMENTUM, /* in the run's state */
};

typedef struct {
    tp_dense *next_w, *previous_w, *previous_h;
} history;

/* Takes the W that is ready, updates H, and prepares the next W along with the loss. */
static gboolean advance(tp_nmf_run *run, const history *past, float momentum, GError **error)
{
    tp_divergence_step h = {TP_COLUMNS, past->previous_h, momentum, past->previous_h};
    tp_divergence_step w = {TP_ROWS, past->next_w, (float)run->state[MOMENTUM], past->previous_w};
    tp_dense_swap(past->previous_w, past->next_w);
    tp_dense_swap(run->factors->w, past->previous_w);
    if (!tp_divergence_propose(run, &h, FALSE, error))
        return FALSE;
    tp_dense_swap(run->factors->h, past->previous_h);
    return tp_divergence_propose(run, &w, TRUE, error);
}

static gboolean advance_plainly(tp_nmf_run *run, const history *past, GError **error)
{
    tp_divergence_step w = {TP_ROWS, .next = past->next_w};
    return tp_divergence_propose(run, &w, FALSE, error) && advance(run, past, 0, error);
}

static gboolean iterate(tp_nmf_run *run, GError **error)
{
    const history past = {tp_run_spare(run, 0, TP_ROWS, error),
                          tp_run_spare(run, 1, TP_ROWS, error),
                          tp_run_spare(run, 2, TP_COLUMNS, error)};
    if (!past.next_w || !past.previous_w || !past.previous_h)
        return FALSE;
    double *momentum = &run->state[MOMENTUM];
    if (run->iteration == 1) {
        *momentum = tp_first_momentum;
        return advance_plainly(run, &past, error);
    }
    const double before = run->loss + run->penalty, used = *momentum;
    *momentum += tp_momentum_growth * (tp_most_momentum - used);
    if (!advance(run, &past, (float)used, error))
        return FALSE;
    if (run->loss + run->penalty <= before)
        return TRUE;
    *momentum = used * tp_momentum_cut;
    tp_dense_swap(run->factors->w, past.previous_w);
    tp_dense_swap(run->factors->h, past.previous_h);
    return advance_plainly(run, &past, error);
}

const tp_solver tp_momentum_solver = {TP_SOLVER_MOMENTUM, .plain = {[TP_LOSS_KL] = iterate}};
