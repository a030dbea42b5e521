/* The half-step that Frobenius solvers share. With one factor fixed, each row w of the other
 * minimises ½ w·gram·w − target·w by itself; solvers differ only in how. */
#ifndef TP_NMF_SQUARES_H
#define TP_NMF_SQUARES_H

#include "nmf/solver.h"

/* At most TP_BLOCK rows of a factor, and their problems. */
typedef struct {
    tp_dense rows;
    const tp_dense *gram;  /* with the l2 penalty */
    const float *products; /* these lines of X, times the fixed factor */
    const float *targets;  /* the products, less half the l1 penalty */
    void *scratch;
    const void *data;
    float half_l1;
} tp_squares_block;

typedef struct {
    void (*update)(tp_squares_block *block);
    size_t scratch_bytes;
    const void *data;
} tp_squares_rule;

/* The Gram matrix for an update of `side`. The caller owns it. */
tp_dense *tp_squares_gram(tp_nmf_run *run, tp_side side, GError **error);

/* Updates one side's factor, and estimates the loss. */
gboolean tp_squares_update(tp_nmf_run *run, tp_side side, const tp_squares_rule *rule,
                           double *estimate, GError **error);

/* A whole iteration: the side `first`, then the other. */
gboolean tp_squares_alternate(tp_nmf_run *run, tp_side first, const tp_squares_rule *rule,
                              GError **error);

#endif
