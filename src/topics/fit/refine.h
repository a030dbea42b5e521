/* Refinement: the weighted KL factorisation of Y in which each row has one cluster. */
#ifndef TP_TOPICS_FIT_REFINE_H
#define TP_TOPICS_FIT_REFINE_H

#include "base/context.h"
#include "matrix/dense.h"
#include "matrix/sparse.h"

typedef struct {
    const tp_sparse *y;
    double prior_strength;  /* as a share of an average cluster's mass */
    const uint8_t *anchors; /* by row: whether it must stay where it is; or NULL */
} tp_evidence;

/* Moves each row to the cluster that best predicts it, leaving the row itself out, until few move
 * or the passes are spent. A row labelled TP_NONE starts in no cluster. Clusters may empty. */
gboolean tp_refine(tp_context *context, const tp_evidence *evidence, size_t clusters, int passes,
                   uint32_t *labels, GError **error);

/* Whether a pass moved so few of the rows that refinement may stop. */
gboolean tp_is_settled(size_t moved, size_t rows);

/* Scores rows against the clusters as they stand. */
typedef struct tp_scorer tp_scorer;

/* Takes the profiles, which are sums of Y as in profiles.h, or NULL after a failure. */
tp_scorer *tp_scorer_new(tp_context *context, tp_dense *profiles, double prior_strength,
                         GError **error);

/* As tp_refine, and gives the caller a scorer for the refined clusters. */
tp_scorer *tp_refined_scorer(tp_context *context, const tp_evidence *evidence, size_t clusters,
                             int passes, uint32_t *labels, GError **error);

void tp_scorer_free(tp_scorer *scorer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_scorer, tp_scorer_free)

/* The best cluster for a row that now counts in `own`, or TP_NONE. `lead`, unless NULL, gets by how
 * much it beats the next, in nats a word. */
uint32_t tp_scorer_row(const tp_scorer *self, const tp_sparse *y, size_t row, uint32_t own,
                       int worker, float *lead);

#endif
