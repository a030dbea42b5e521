/* How far two labellings of the same items agree. An item with TP_NONE in either is passed over. */
#ifndef TP_TOPICS_AGREEMENT_H
#define TP_TOPICS_AGREEMENT_H

#include "base/names.h"

/* The contingency table: for each of the `rows` labels of `first`, how many items have each of the
 * `columns` labels of `second`. The caller frees it. */
uint32_t *tp_contingency_table(const uint32_t *first, size_t rows, const uint32_t *second,
                               size_t columns, size_t items, GError **error);

/* Each is 1 if the two make the same groups, and NaN if no item has both labels. */
typedef struct {
    double nmi;    /* their mutual information over the mean of their entropies */
    double ari;    /* the Rand index adjusted for chance (Hubert and Arabie, 1985) */
    double purity; /* the share of items that have their cluster's commonest class */
} tp_agreement;

gboolean tp_measure_agreement(const uint32_t *classes, const uint32_t *clusters, size_t items,
                              tp_agreement *agreement, GError **error);

/* For a cluster of the first labelling, its partner in the second. */
typedef struct {
    uint32_t partner;
    size_t shared; /* items */
} tp_match;

/* Pairs the clusters one to one so that the pairs share as many items as can be. Labels are below
 * `clusters`. Fills in a match for each, if `matches` is not NULL, and gives the share of the items
 * that lie in a pair. */
gboolean tp_match_clusters(const uint32_t *first, const uint32_t *second, size_t items,
                           size_t clusters, tp_match *matches, double *share, GError **error);

#endif
