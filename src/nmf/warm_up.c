#include "nmf/warm_up.h"

#include "base/memory.h"
#include "base/tuning.h"
#include "matrix/heavy_columns.h"
#include "nmf/merge.h"
#include "nmf/solver.h"

/* The submatrix is transposed, so its H corresponds to the whole matrix's W. */
typedef struct {
    tp_context *context;
    const tp_nmf_options *options;
    tp_heavy_columns *heavy;
    tp_factors *factors;
} warm_start;

static void clear_warm_start(warm_start *self)
{
    tp_heavy_columns_free(self->heavy);
    tp_factors_free(self->factors);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(warm_start, clear_warm_start)

/* About 1.5 times the rank, rounded to a multiple of 8. */
static size_t widened(size_t rank)
{
    return (rank + rank / 2 + 9) / 8 * 8;
}

static gboolean improve(warm_start *self, tp_loss loss, int iterations, GError **error)
{
    const tp_nmf_options options = {{loss, .max_iter = iterations},
                                    .time_limit = self->options->time_limit,
                                    .accelerated = TRUE,
                                    .started = self->options->started};
    return tp_nmf_solve(self->context, &self->heavy->matrix, &options, self->factors, NULL, error);
}

static gboolean begin(warm_start *self, size_t wide, uint64_t seed, GError **error)
{
    const tp_matrix *x = &self->heavy->matrix;
    g_autoptr(tp_svd) svd =
        tp_svd_new_with(self->context, x, wide, 0, TP_WARM_POWER_ITERATIONS, seed, error);
    self->factors =
        svd ? tp_nmf_start(self->context, x, svd, wide, &(tp_nmf_method){0}, seed, error) : NULL;
    g_clear_pointer(&svd, tp_svd_free);
    return self->factors && improve(self, TP_LOSS_FROBENIUS, TP_WARM_WIDE_ITERATIONS, error);
}

/* Turns each row into shares that sum to 1, none of them 0. */
static void smooth_shares(tp_dense *factor)
{
    const float least = tp_warm_smoothing / (float)factor->columns;
    for (size_t row = 0; row < factor->rows; row++) {
        float *values = tp_dense_row(factor, row), sum = TP_TINY;
        for (size_t a = 0; a < factor->columns; a++)
            sum += values[a];
        for (size_t a = 0; a < factor->columns; a++)
            values[a] = values[a] * ((1 - tp_warm_smoothing) / sum) + least;
    }
}

/* Makes one side's factor from the other alone, for the KL loss: each component gets its share of
 * the lines of x. */
static gboolean factor_from_shares(tp_context *context, const tp_matrix *x, tp_side side,
                                   tp_factors *factors, GError **error)
{
    tp_dense *made = tp_factor(factors, side), *shares = tp_factor(factors, tp_other_side(side));
    g_autofree double *scales = tp_new(double, made->stride, error);
    smooth_shares(shares);
    if (!scales || !tp_matrix_times(context, x, side, shares, made, error) ||
        !tp_dense_column_sums(context, shares, FALSE, scales, error))
        return FALSE;
    for (size_t a = 0; a < made->columns; a++)
        scales[a] = 1 / scales[a];
    tp_dense_scale_columns(shares, scales);
    return TRUE;
}

/* Scales each component of the submatrix's W to unit size, so that its H can be read as shares. */
static gboolean normalise(warm_start *self, tp_loss loss, GError **error)
{
    tp_factors transposed = {self->factors->h, self->factors->w};
    if (loss == TP_LOSS_FROBENIUS)
        return tp_factors_normalise(self->context, &transposed, error);
    g_autofree double *sums = tp_new(double, transposed.h->stride, error);
    if (!sums || !tp_dense_column_sums(self->context, transposed.h, FALSE, sums, error))
        return FALSE;
    tp_dense_scale_columns(transposed.w, sums);
    return TRUE;
}

/* Near its minimum the KL loss resembles squared error with heavy rows and columns weighted down.
 * Squared error is several times cheaper, so the first iterations use that. */
static gboolean begin_divergence(warm_start *self, size_t wide, uint64_t seed, GError **error)
{
    return tp_heavy_columns_scale(self->context, self->heavy, tp_warm_scaling_prior, -0.5F,
                                  error) &&
           begin(self, wide, seed, error) &&
           tp_heavy_columns_scale(self->context, self->heavy, tp_warm_scaling_prior, 0.5F, error) &&
           normalise(self, TP_LOSS_FROBENIUS, error) &&
           factor_from_shares(self->context, &self->heavy->matrix, TP_ROWS, self->factors, error) &&
           improve(self, TP_LOSS_KL, TP_WARM_KL_ITERATIONS, error);
}

static gboolean merge(warm_start *self, tp_loss loss, size_t rank, GError **error)
{
    g_autoptr(tp_factors) wider = self->factors;
    self->factors = tp_merge_components(self->context, wider, loss, rank, error);
    return self->factors != NULL;
}

/* The last merges are the least clear, so the factors are improved again before them. */
static gboolean narrow(warm_start *self, tp_loss loss, size_t rank, GError **error)
{
    const gboolean divergence = loss == TP_LOSS_KL;
    return merge(self, loss, rank + (widened(rank) - rank) / TP_WARM_SPARES_KEPT, error) &&
           improve(self, loss, divergence ? TP_WARM_KL_ITERATIONS : TP_WARM_MIDDLE_ITERATIONS,
                   error) &&
           merge(self, loss, rank, error) &&
           (!divergence || improve(self, loss, TP_WARM_KL_ITERATIONS, error)) &&
           normalise(self, loss, error);
}

/* Keeps the factor of the matrix's rows, and finds one for all its columns. */
static gboolean extend(warm_start *self, const tp_matrix *x, tp_loss loss, GError **error)
{
    tp_factors *factors = self->factors;
    g_clear_pointer(&self->heavy, tp_heavy_columns_free);
    tp_dense_free(factors->w);
    factors->w = factors->h;
    if (!(factors->h = tp_dense_new(x->columns, factors->w->columns, error)))
        return FALSE;
    if (loss == TP_LOSS_KL)
        return factor_from_shares(self->context, x, TP_COLUMNS, factors, error);
    g_auto(tp_nmf_run) run = {self->context, x, self->options, factors};
    return tp_hals_update(&run, TP_COLUMNS, TP_WARM_LAST_SWEEPS, error);
}

static gboolean has_room(const tp_matrix *x, size_t rank)
{
    return MIN(x->rows, x->columns) >= TP_WARM_LINES_A_COMPONENT * widened(rank);
}

gboolean tp_warm_up(tp_context *context, const tp_matrix *x, const tp_nmf_options *options,
                    size_t rank, uint64_t seed, tp_factors **factors, GError **error)
{
    const tp_loss loss = (tp_loss)options->method.loss;
    if (!x->sparse[TP_ROWS] || x->sum == 0 || !has_room(x, rank) || options->cell_weights ||
        tp_nmf_is_penalised(options))
        return TRUE;
    g_auto(warm_start)
        self = {context, options, tp_heavy_columns_new(context, x, tp_warm_column_weight, error)};
    if (!self.heavy || !has_room(&self.heavy->matrix, rank))
        return self.heavy != NULL;
    if (!(loss == TP_LOSS_KL ? begin_divergence : begin)(&self, widened(rank), seed, error) ||
        !narrow(&self, loss, rank, error) || !extend(&self, x, loss, error))
        return FALSE;
    *factors = g_steal_pointer(&self.factors);
    return TRUE;
}
