#include "topics/fit/profiles.h"

#include <string.h>

void tp_add_to_profile(tp_dense *profiles, uint32_t cluster, const tp_sparse *matrix, size_t row,
                       float weight)
{
    float *profile = profiles->values + cluster;
    for (size_t cell = matrix->starts[row]; cell < matrix->starts[row + 1]; cell++)
        profile[matrix->indices[cell] * profiles->stride] += weight * matrix->values[cell];
}

tp_dense *tp_profiles_new(const tp_sparse *matrix, const uint32_t *labels, size_t clusters,
                          GError **error)
{
    tp_dense *profiles = tp_dense_new(matrix->columns, clusters, error);
    for (size_t row = 0; profiles && row < matrix->rows; row++)
        if (labels[row] != TP_NONE)
            tp_add_to_profile(profiles, labels[row], matrix, row, 1);
    return profiles;
}

size_t tp_cluster_sizes(const uint32_t *labels, size_t rows, size_t clusters, uint32_t *sizes)
{
    size_t filled = 0;
    memset(sizes, 0, clusters * sizeof *sizes);
    for (size_t row = 0; row < rows; row++)
        if (labels[row] != TP_NONE)
            filled += sizes[labels[row]]++ == 0;
    return filled;
}
