/* Factorises one matrix at several ranks, from one SVD. Threads may share a factoriser. */
#ifndef TP_TOPICS_FIT_FACTORISER_H
#define TP_TOPICS_FIT_FACTORISER_H

#include "nmf/nmf.h"

typedef struct {
    tp_matrix *x;
    tp_svd *svd; /* NULL if the start needs none */
    tp_nmf_method method;
    uint64_t seed;
} tp_factoriser;

/* Borrows `x`. The method's max_iter must be set. */
tp_factoriser *tp_factoriser_new(tp_context *context, const tp_sparse *x, size_t largest_rank,
                                 const tp_nmf_method *method, uint64_t seed, GError **error);

void tp_factoriser_free(tp_factoriser *factoriser);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_factoriser, tp_factoriser_free)

/* With H's rows at unit length. The caller owns the result. */
tp_factors *tp_factorise(tp_context *context, const tp_factoriser *factoriser, size_t rank,
                         GError **error);

/* Labels each row with its largest component. */
gboolean tp_factorise_labels(tp_context *context, const tp_factoriser *factoriser, size_t rank,
                             uint32_t *labels, GError **error);

#endif
