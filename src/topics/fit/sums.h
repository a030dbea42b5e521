/* Each cluster's sum of rows, in fixed point, so that the order in which threads and processes add
 * their rows has no say in it. */
#ifndef TP_TOPICS_FIT_SUMS_H
#define TP_TOPICS_FIT_SUMS_H

#include "matrix/dense.h"
#include "matrix/sparse.h"

typedef struct tp_sums tp_sums;

tp_sums *tp_sums_new(size_t terms, size_t clusters, GError **error);
void tp_sums_free(tp_sums *sums);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_sums, tp_sums_free)

/* Adds a row to a cluster so many `times`; -1 takes it out. Threads may call it at once. */
void tp_sums_add(tp_sums *sums, uint32_t cluster, const tp_sparse *matrix, size_t row, float times);

/* The sums so far over all processes, as in profiles.h. The caller owns them. */
tp_dense *tp_sums_total(tp_context *context, tp_sums *sums, GError **error);

#endif
