/* Rows with labels: each label is the number of a cluster, or TP_NONE. */
#ifndef TP_TOPICS_FIT_PROFILES_H
#define TP_TOPICS_FIT_PROFILES_H

#include "base/kernel.h"
#include "base/names.h"
#include "matrix/dense.h"
#include "matrix/sparse.h"

/* Each cluster's sum of rows, as a column of a terms × clusters matrix that the caller owns. */
tp_dense *tp_profiles_new(const tp_sparse *matrix, const uint32_t *labels, size_t clusters,
                          GError **error);

/* Adds a row, times `weight`, to one cluster's sum. */
void tp_add_to_profile(tp_dense *profiles, uint32_t cluster, const tp_sparse *matrix, size_t row,
                       float weight);

/* Fills `sizes`, and returns the number of clusters that are not empty. */
size_t tp_cluster_sizes(const uint32_t *labels, size_t rows, size_t clusters, uint32_t *sizes);

/* The highest of a padded row of scores. */
TP_INLINE float tp_highest(const float *scores, size_t stride)
{
    float top = -G_MAXFLOAT;
#ifndef __clang__ /* which vectorises this only if told that there is no NaN, and else warns */
#pragma omp simd reduction(max : top)
#endif
    for (size_t a = 0; a < stride; a++)
        top = scores[a] > top ? scores[a] : top;
    return top;
}

#endif
