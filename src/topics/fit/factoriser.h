/* The steps of one NMF, as the fit takes them. A method's max_iter must be set. */
#ifndef TP_TOPICS_FIT_FACTORISER_H
#define TP_TOPICS_FIT_FACTORISER_H

#include "nmf/nmf.h"

/* The start that the method names, from an SVD if it needs one. The caller owns the result. */
tp_factors *tp_start_factors(tp_context *context, const tp_matrix *x, size_t rank,
                             const tp_nmf_method *method, uint64_t seed, GError **error);

/* Improves the factors, and leaves H's rows at unit length. Labels each row with its largest
 * component, or TP_NONE, unless `labels` is NULL. */
gboolean tp_solve_labels(tp_context *context, const tp_matrix *x, const tp_nmf_method *method,
                         tp_factors *factors, uint32_t *labels, GError **error);

/* Both steps. The caller owns the result. */
tp_factors *tp_factorise(tp_context *context, const tp_sparse *x, size_t rank,
                         const tp_nmf_method *method, uint64_t seed, uint32_t *labels,
                         GError **error);

#endif
