/* What a solver is given, and what it provides. Each has a file in solvers/ and a line in the
 * table of methods.c.
 *
 * A solver minimises ‖X − WH‖² (Frobenius) or Σ x · ln(x / wh) − x + wh (Kullback-Leibler) over W,
 * H ≥ 0, plus any penalties. The files give costs for one iteration, where X is m × n with z
 * stored cells, and k is the rank. */
#ifndef TP_NMF_SOLVER_H
#define TP_NMF_SOLVER_H

#include "nmf/nmf.h"

typedef struct {
    tp_context *context;
    const tp_matrix *x;
    const tp_nmf_options *options;
    tp_factors *factors;
    gint64 iteration; /* from 1 */
    gint64 deadline;  /* on g_get_monotonic_time's clock */
    double loss, penalty;
    int small_gains;        /* iterations in a row that gained less than the tolerance */
    gboolean needs_loss;    /* the tolerance or the trace needs a precise loss */
    gboolean measures_loss; /* the loss is measured, since estimates have become too coarse */
    gboolean converged;     /* set by a solver with a stopping rule of its own */
    /* The rest starts as zero, and is freed with the run. */
    tp_dense *grams[2];  /* by side, of the factors as they stand */
    tp_dense *packed[2]; /* each side's fixed factor at 16 bits, unless needs_loss */
    tp_dense *spares[4]; /* see tp_run_spare */
    double state[4];     /* what the solver keeps between iterations */
} tp_nmf_run;

void tp_nmf_run_clear(tp_nmf_run *run);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_nmf_run, tp_nmf_run_clear)

/* Updates both factors once, and calls tp_run_set_loss. */
typedef gboolean (*tp_iteration)(tp_nmf_run *run, GError **error);

typedef struct {
    tp_solver_id id;
    tp_iteration plain[2];    /* by loss; NULL if there is no such thing */
    tp_iteration weighted[2]; /* the same, with a weight for each cell */
    gboolean own_stop;
} tp_solver;

extern const tp_solver tp_hals_solver, tp_mu_solver, tp_als_solver, tp_pg_solver,
    tp_active_set_solver, tp_bpp_solver, tp_newton_solver, tp_momentum_solver;

/* Updates one side's factor by so many sweeps of HALS. */
gboolean tp_hals_update(tp_nmf_run *run, tp_side side, int sweeps, GError **error);

/* The solver that the options ask for, and its iteration. */
const tp_solver *tp_find_solver(const tp_nmf_options *options, tp_iteration *iterate,
                                GError **error);

/* Sets the loss and penalty of the factors as they stand. `estimate` is the loss as a by-product of
 * single-precision sums, or NaN; it is replaced by a measurement where it is not good enough. */
gboolean tp_run_set_loss(tp_nmf_run *run, double estimate, GError **error);

/* A working matrix shaped like one side's factor. It starts unset, and the run owns it. */
tp_dense *tp_run_spare(tp_nmf_run *run, size_t number, tp_side side, GError **error);

#endif
