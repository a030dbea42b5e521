/* Where the rows of each cluster have their nearest neighbours. */
#ifndef TP_TOPICS_FIT_NEIGHBOURS_H
#define TP_TOPICS_FIT_NEIGHBOURS_H

#include "matrix/svd.h"

/* Fills clusters × clusters `links`, which sum to 1: the share of all links that lead from a row of
 * one cluster to a row of another. Each row is linked to the `share` of the rows that are closest
 * in angle in the SVD's space. Only the first rows are looked at, so they must be a fair sample. */
gboolean tp_link_neighbours(tp_context *context, const tp_svd *svd, const uint32_t *labels,
                            size_t clusters, double share, double *links, GError **error);

#endif
