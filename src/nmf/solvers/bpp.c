/* Alternating non-negative least squares by block principal pivoting (Kim and Park, 2011).
 * Minimises ‖X − WH‖² exactly for one factor at a time; all components that break the optimality
 * conditions change sets at once. Costs O(zk), plus a Cholesky factorisation, at most O(k³), for
 * each row and each exchange. */
#include "base/tuning.h"
#include "nmf/passive.h"

static gboolean infeasible(const tp_passive *self, size_t a)
{
    return self->solution[a] < 0 || self->descent[a] > 0;
}

static void search(tp_passive *self)
{
    size_t fewest = self->rank + 1;
    int chances = TP_BPP_CHANCES;
    /* Should rounding errors make it cycle, the row stays as it was. */
    for (size_t step = 0; step < 20 * self->rank + 100; step++) {
        tp_passive_solve(self);
        size_t count = 0, last = 0;
        for (size_t a = 0; a < self->rank; a++) {
            count += infeasible(self, a);
            last = infeasible(self, a) ? a : last;
        }
        if (count == 0) {
            memcpy(self->w, self->solution, self->rank * sizeof *self->w);
            return;
        }
        chances = count < fewest ? TP_BPP_CHANCES : chances - 1;
        fewest = MIN(fewest, count);
        for (size_t a = chances >= 0 ? 0 : last; a <= last; a++)
            self->passive[a] ^= infeasible(self, a);
    }
}

static gboolean iterate(tp_nmf_run *run, GError **error)
{
    return tp_passive_alternate(run, search, error);
}

const tp_solver tp_bpp_solver = {TP_SOLVER_BPP, .plain = {iterate}};
