/* Alternating non-negative least squares by Lawson and Hanson's active-set method (Kim and Park,
 * 2008). Minimises ‖X − WH‖² exactly for one factor at a time, starting from each row's present
 * values. Costs O(zk), plus a Cholesky factorisation, at most O(k³), for each row and each change
 * to its passive set. */
#include "nmf/passive.h"

/* Moves w towards the solution until a component reaches 0, which leaves the passive set. Returns
 * whether w reached the solution. */
static gboolean approach(tp_passive *self)
{
    double reach = 1;
    size_t blocker = self->rank;
    for (size_t a = 0; a < self->rank; a++) {
        if (self->solution[a] < 0 && self->w[a] <= reach * (self->w[a] - self->solution[a])) {
            reach = self->w[a] / (self->w[a] - self->solution[a]);
            blocker = a;
        }
    }
    for (size_t a = 0; a < self->rank; a++) {
        const double moved = self->w[a] + reach * (self->solution[a] - self->w[a]);
        self->w[a] = a == blocker ? 0 : MAX(moved, 0);
    }
    if (blocker < self->rank)
        self->passive[blocker] = FALSE;
    return blocker == self->rank;
}

static void search(tp_passive *self)
{
    /* Only rounding errors could make it cycle, and every step is feasible and no worse. */
    for (size_t step = 0; step < 10 * self->rank + 10; step++) {
        tp_passive_solve(self);
        if (!approach(self))
            continue;
        size_t steepest = 0;
        for (size_t a = 1; a < self->rank; a++)
            steepest = self->descent[a] > self->descent[steepest] ? a : steepest;
        if (self->descent[steepest] <= 0)
            return;
        self->passive[steepest] = TRUE;
    }
}

static gboolean iterate(tp_nmf_run *run, GError **error)
{
    return tp_passive_alternate(run, search, error);
}

const tp_solver tp_active_set_solver = {TP_SOLVER_ACTIVE_SET, .plain = {iterate}};
