/* Non-negative matrix factorisation: X ≈ W·H. The calls here may run at once on one matrix, from
 * the tasks of a parallel loop. They expect cells within a few powers of ten of 1. */
#ifndef TP_NMF_NMF_H
#define TP_NMF_NMF_H

#include "base/buffer.h"
#include "base/settings.h"
#include "matrix/svd.h"

typedef struct {
    tp_dense *w; /* rows × rank */
    tp_dense *h; /* H transposed: columns × rank */
} tp_factors;

/* All zero. */
tp_factors *tp_factors_new(size_t rows, size_t columns, size_t rank, GError **error);
tp_factors *tp_factors_new_unset(size_t rows, size_t columns, size_t rank, GError **error);
void tp_factors_free(tp_factors *factors);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_factors, tp_factors_free)

static inline tp_dense *tp_factor(const tp_factors *factors, tp_side side)
{
    return side == TP_ROWS ? factors->w : factors->h;
}

/* Gives H's rows unit length, and scales W to match. */
gboolean tp_factors_normalise(tp_context *context, tp_factors *factors, GError **error);

/* The place of the row's largest value, the first of equals; -1 if none is positive. */
int tp_largest_column(const tp_dense *w, size_t row);

typedef enum {
    TP_LOSS_FROBENIUS,
    TP_LOSS_KL,
} tp_loss;

typedef enum {
    TP_SOLVER_AUTO,
    TP_SOLVER_HALS,
    TP_SOLVER_MU,
    TP_SOLVER_ALS,
    TP_SOLVER_PG,
    TP_SOLVER_ACTIVE_SET,
    TP_SOLVER_BPP,
    TP_SOLVER_NEWTON,
    TP_SOLVER_MOMENTUM,
} tp_solver_id;

typedef enum {
    TP_INIT_AUTO,
    TP_INIT_NNDSVD,
    TP_INIT_NNDSVDA,
    TP_INIT_NNDSVDAR,
    TP_INIT_RANDOM,
    TP_INIT_RANDOM_VCOL,
} tp_init;

/* --loss, --solver, --init and --max-iter. All zero is HALS from NNDSVD. */
typedef struct {
    int loss;        /* tp_loss */
    int solver;      /* tp_solver_id */
    int init;        /* tp_init */
    gint64 max_iter; /* 0 if not given: the caller picks its own default */
} tp_nmf_method;

extern const tp_option_group tp_nmf_method_group;

/* Zero turns off everything but the method. */
typedef struct {
    tp_nmf_method method;
    double tolerance;  /* stop once two iterations in a row gain less than this share of the loss */
    double time_limit; /* seconds */
    double l1[2], l2[2]; /* by side: add l1 · Σ w + l2 · Σ w² to the loss, and likewise for H */
    gboolean fixed_h;    /* only W is fitted; see tp_nmf_fix_h */
    const tp_matrix *cell_weights; /* sparse, with the same cells as X; the others are missing */
    gboolean accelerated;          /* HALS takes longer steps, and more of them */
    gint64 started;                /* on g_get_monotonic_time's clock; 0 for now */
} tp_nmf_options;

static inline gboolean tp_nmf_is_penalised(const tp_nmf_options *options)
{
    return options->l1[0] > 0 || options->l1[1] > 0 || options->l2[0] > 0 || options->l2[1] > 0;
}

/* Changes the options to fit W to a given H, with a solver and a number of steps that leave each
 * row's result independent of the other rows. */
void tp_nmf_fix_h(tp_nmf_options *options, gboolean has_cell_weights);

/* When the time limit runs out, on g_get_monotonic_time's clock. */
gint64 tp_nmf_deadline(const tp_nmf_options *options);

/* Refuses a solver that does not go with the loss or the other options. */
gboolean tp_nmf_check(const tp_nmf_options *options, GError **error);

/* The start that the method names, or the one that suits its solver. */
tp_init tp_nmf_init(const tp_nmf_method *method);

/* What will run, as --solver and --init name it. The caller frees the text. */
char *tp_nmf_solver_name(const tp_nmf_options *options);
char *tp_nmf_init_name(const tp_nmf_method *method);

/* Whether the method's start is made from an SVD. */
gboolean tp_nmf_needs_svd(const tp_nmf_method *method);

/* The method's start. `svd` has at least that rank, or is NULL if it is not needed. */
tp_factors *tp_nmf_start(tp_context *context, const tp_matrix *x, const tp_svd *svd, size_t rank,
                         const tp_nmf_method *method, uint64_t seed, GError **error);

typedef struct {
    double seconds, loss, penalty;
} tp_nmf_step;

typedef struct {
    double loss, penalty;
    const char *stopped_by; /* "tolerance", "max-iter" or "time-limit" */
    tp_buffer trace;        /* a tp_nmf_step for each iteration */
} tp_nmf_outcome;

static inline void tp_nmf_outcome_clear(tp_nmf_outcome *outcome)
{
    tp_buffer_clear(&outcome->trace);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_nmf_outcome, tp_nmf_outcome_clear)

/* Improves the factors in place. `outcome` may be NULL; otherwise it starts as {0}, and the caller
 * clears it. With neither it nor a tolerance, products are good to three digits only. */
gboolean tp_nmf_solve(tp_context *context, const tp_matrix *x, const tp_nmf_options *options,
                      tp_factors *factors, tp_nmf_outcome *outcome, GError **error);

/* Non-negative least squares on this thread: for each of `count` rows x, the w ≥ 0 that brings w·H
 * closest to x, given gram = HHᵀ and the product x·Hᵀ. Rows of `products` and `w` are gram->stride
 * apart, with zero padding. A row's result never depends on the others; but rows share vectors, so
 * pass many at once: 64 cost little more than one. */
gboolean tp_nnls(const tp_dense *gram, const float *products, size_t count, float *w,
                 GError **error);

#endif
