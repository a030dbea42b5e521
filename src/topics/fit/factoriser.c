#include "topics/fit/factoriser.h"

#include "topics/fit/profiles.h"

enum {
    POWER_ITERATIONS = 4,
};

tp_factoriser *tp_factoriser_new(tp_context *context, const tp_sparse *x, size_t largest_rank,
                                 const tp_nmf_method *method, uint64_t seed, GError **error)
{
    g_autoptr(tp_factoriser) self = g_new(tp_factoriser, 1);
    *self = (tp_factoriser){tp_matrix_from_sparse(context, x, error), NULL, *method, seed};
    if (!self->x)
        return NULL;
    if (tp_nmf_needs_svd(method) &&
        !(self->svd = tp_svd_new(context, self->x, largest_rank, POWER_ITERATIONS, seed, error)))
        return NULL;
    return g_steal_pointer(&self);
}

void tp_factoriser_free(tp_factoriser *factoriser)
{
    if (!factoriser)
        return;
    tp_svd_free(factoriser->svd);
    tp_matrix_free(factoriser->x);
    g_free(factoriser);
}

tp_factors *tp_factorise(tp_context *context, const tp_factoriser *factoriser, size_t rank,
                         GError **error)
{
    g_autoptr(tp_factors) factors = tp_nmf_start(context, factoriser->x, factoriser->svd, rank,
                                                 &factoriser->method, factoriser->seed, error);
    const tp_nmf_options options = {.method = factoriser->method};
    if (!factors || !tp_nmf_solve(context, factoriser->x, &options, factors, NULL, error) ||
        !tp_factors_normalise(context, factors, error))
        return NULL;
    return g_steal_pointer(&factors);
}

gboolean tp_factorise_labels(tp_context *context, const tp_factoriser *factoriser, size_t rank,
                             uint32_t *labels, GError **error)
{
    g_autoptr(tp_factors) factors = tp_factorise(context, factoriser, rank, error);
    if (factors)
        tp_label_by_largest(factors->w, labels);
    return factors != NULL;
}
