/* The heart of the method: from a sample's rows to their clusters. */
#ifndef TP_TOPICS_FIT_CLUSTERS_H
#define TP_TOPICS_FIT_CLUSTERS_H

#include "topics/fit/fitting.h"

typedef struct {
    size_t count;
    uint32_t *labels;  /* by row of the sample; TP_NONE only where a guide leaves a row out */
    float *steadiness; /* by cluster */
    /* What the last refinement went by, for carrying it on. */
    float *information; /* each term's further factor in Y */
    tp_weighted *y;
    double prior_strength;
} tp_clusters;

/* Parts the fitting's sample, which may come from tp_sample_part, into `count` clusters: at most
 * its rows. Some may be empty if it holds no more, and dropping surplus ones lowers the count.
 * The time is in proportion to the `rounds` of
 * votes; 0 takes as many as a steady map needs. The caller owns the result. */
tp_clusters *tp_find_clusters(tp_context *context, const tp_fitting *fitting, size_t count,
                              size_t rounds, GError **error);

void tp_clusters_free(tp_clusters *clusters);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_clusters, tp_clusters_free)

#endif
