/* Joins clusters two at a time, always the pair that loses the least information for its size. */
#ifndef TP_TOPICS_FIT_MERGING_H
#define TP_TOPICS_FIT_MERGING_H

#include "base/context.h"
#include "matrix/sparse.h"

/* `kept` is the lower number, and stands for both from then on. */
typedef struct {
    uint32_t kept, absorbed;
    float loss; /* the rise in mass × entropy */
} tp_merge;

/* Plans the merges from `clusters` down to `fewest`; the caller frees them. */
tp_merge *tp_plan_merges(tp_context *context, const tp_sparse *y, const uint32_t *labels,
                         size_t clusters, size_t fewest, GError **error);

/* Labels the rows as they stand once `remaining` clusters are left, numbered in their old order.
 * `merged` may be `labels`. */
void tp_apply_merges(const tp_merge *merges, size_t clusters, size_t remaining,
                     const uint32_t *labels, size_t rows, uint32_t *merged);

#endif
