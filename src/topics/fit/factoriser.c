#include "topics/fit/factoriser.h"

#include "base/tuning.h"

tp_factors *tp_start_factors(tp_context *context, const tp_matrix *x, size_t rank,
                             const tp_nmf_method *method, uint64_t seed, GError **error)
{
    g_autoptr(tp_svd) svd = NULL;
    if (tp_nmf_needs_svd(method) &&
        !(svd = tp_svd_new(context, x, rank, TP_POWER_ITERATIONS, seed, error)))
        return NULL;
    return tp_nmf_start(context, x, svd, rank, method, seed, error);
}

gboolean tp_solve_labels(tp_context *context, const tp_matrix *x, const tp_nmf_method *method,
                         tp_factors *factors, uint32_t *labels, GError **error)
{
    if ((method->max_iter &&
         !tp_nmf_solve(context, x, &(tp_nmf_options){.method = *method}, factors, NULL, error)) ||
        !tp_factors_normalise(context, factors, error))
        return FALSE;
    for (size_t row = 0; labels && row < x->rows; row++)
        labels[row] = (uint32_t)tp_largest_column(factors->w, row);
    return TRUE;
}

tp_factors *tp_factorise(tp_context *context, const tp_sparse *x, size_t rank,
                         const tp_nmf_method *method, uint64_t seed, uint32_t *labels,
                         GError **error)
{
    g_autoptr(tp_matrix) matrix = tp_matrix_from_sparse(context, x, error);
    g_autoptr(tp_factors) factors =
        matrix ? tp_start_factors(context, matrix, rank, method, seed, error) : NULL;
    return factors && tp_solve_labels(context, matrix, method, factors, labels, error)
               ? g_steal_pointer(&factors)
               : NULL;
}
