/* topicle_job_factorise and topicle_job_nmf: a factor job on arrays that the caller holds. */
#include "api/factor/arrays.h"
#include "api/factor/setup.h"

typedef struct {
    topicle_nmf *nmf;
    tp_factor_setup setup;
    tp_matrix_file matrix;
} request;

static gboolean is_given(const topicle_values *array)
{
    return array->values != NULL;
}

static gboolean take_shaped(tp_context *context, const char *name, const topicle_values *array,
                            size_t rows, size_t columns, tp_values *values, GError **error)
{
    if (array->rows != rows || array->columns != columns)
        return tp_fail(error, TP_ERROR_INPUT, "%s must be %zu × %zu, not %zu × %zu", name, rows,
                       columns, array->rows, array->columns);
    return tp_copy_values(context, name, array, values, error);
}

/* With H fixed the problem is convex, so any positive W will do for a start. */
static gboolean start_with_ones(size_t rows, size_t rank, tp_values *w, GError **error)
{
    tp_dense *ones = tp_dense_new(rows, rank, error);
    for (size_t row = 0; ones && row < rows; row++)
        for (size_t a = 0; a < rank; a++)
            tp_dense_row(ones, row)[a] = 1;
    return ones && tp_values_from_dense(ones, w, error);
}

static gboolean take_start(tp_context *context, request *self, GError **error)
{
    const topicle_nmf *nmf = self->nmf;
    tp_factor_setup *setup = &self->setup;
    const size_t rank = nmf->factors.rank;
    if (!is_given(&nmf->w) && !is_given(&nmf->h))
        return TRUE;
    setup->plan.w0 = &setup->w0;
    setup->plan.h0 = &setup->h0;
    if (!take_shaped(context, "H", &nmf->h, rank, nmf->v.columns, &setup->h0, error))
        return FALSE;
    if (is_given(&nmf->w))
        return take_shaped(context, "W", &nmf->w, nmf->v.rows, rank, &setup->w0, error);
    setup->plan.restarts = 1;
    tp_nmf_fix_h(&setup->plan.solving, is_given(&nmf->cell_weights));
    return start_with_ones(nmf->v.rows, rank, &setup->w0, error);
}

static gboolean take_penalties(const topicle_nmf *nmf, tp_nmf_options *solving, GError **error)
{
    for (tp_side side = TP_ROWS; side <= TP_COLUMNS; side++) {
        const char *fault = tp_value_fault(nmf->l1[side]);
        if (fault || (fault = tp_value_fault(nmf->l2[side])))
            return tp_fail(error, TP_ERROR_OPTION, "a penalty %s", fault);
        solving->l1[side] += nmf->l1[side];
        solving->l2[side] += nmf->l2[side];
    }
    return TRUE;
}

static gboolean take_weights(tp_context *context, request *self, GError **error)
{
    const topicle_nmf *nmf = self->nmf;
    const size_t columns = nmf->v.columns;
    for (size_t column = 0; nmf->weights && column < columns; column++)
        if (tp_value_fault(nmf->weights[column]))
            return tp_fail(error, TP_ERROR_INPUT, "the weight of column %zu (from 0) %s", column,
                           tp_value_fault(nmf->weights[column]));
    self->setup.column_weights = nmf->weights;
    return !is_given(&nmf->cell_weights) ||
           take_shaped(context, "the matrix of cell weights", &nmf->cell_weights, nmf->v.rows,
                       columns, &self->setup.cell_weights, error);
}

static void copy_out(const tp_fit *fit, topicle_factors *factors)
{
    const size_t rows = fit->problem->x->rows, columns = fit->problem->x->columns;
    for (size_t row = 0; factors->w && row < rows; row++)
        for (size_t a = 0; a < fit->rank; a++)
            factors->w[row * fit->rank + a] = tp_fit_w(fit, row, a);
    for (size_t a = 0; factors->h && a < fit->rank; a++)
        for (size_t column = 0; column < columns; column++)
            factors->h[a * columns + column] = tp_fit_h(fit, a, column);
    for (size_t row = 0; factors->clusters && row < rows; row++)
        factors->clusters[row] = fit->clusters[row] + 1;
    factors->loss = fit->outcome.loss;
}

static gboolean factorise(tp_call *call, void *data, GError **error)
{
    request *self = data;
    topicle_nmf *nmf = self->nmf;
    tp_factor_setup *setup = &self->setup;
    if (!tp_settings_values(call->settings, &tp_factor_option_group))
        return tp_fail(error, TP_ERROR_OPTION, "only a factor job can factorise a matrix");
    if (setup->most_rank < 1 || setup->most_rank > TP_MOST_RANK)
        return tp_fail(error, TP_ERROR_OPTION, "the rank must be from 1 to %d", TP_MOST_RANK);
    if (!tp_factor_plan(call, setup, error) || !take_penalties(nmf, &setup->plan.solving, error) ||
        !tp_copy_values(call->context, "the matrix", &nmf->v, &self->matrix.values, error) ||
        !take_start(call->context, self, error) || !take_weights(call->context, self, error) ||
        !tp_factor_pose(call, &self->matrix, setup, error))
        return FALSE;
    g_autoptr(tp_fit) fit = tp_fit_new(call->context, setup->problem, &setup->plan, error);
    if (!fit)
        return FALSE;
    copy_out(fit, &nmf->factors);
    nmf->iterations = tp_count(&fit->outcome.trace, tp_nmf_step);
    nmf->converged = g_str_equal(fit->outcome.stopped_by, "tolerance");
    return TRUE;
}

topicle_status topicle_job_nmf(topicle_job *job, topicle_nmf *nmf)
{
    request self = {nmf, {nmf->factors.rank, nmf->factors.rank}};
    const topicle_status status = tp_job_perform(job, factorise, &self);
    tp_factor_setup_clear(&self.setup);
    tp_matrix_file_clear(&self.matrix);
    return status;
}

topicle_status topicle_job_factorise(topicle_job *job, const topicle_matrix *matrix,
                                     topicle_factors *factors)
{
    topicle_nmf nmf = {.v = {matrix->rows, matrix->columns,
                             matrix->starts ? matrix->starts[matrix->rows] : 0, matrix->values,
                             matrix->starts, matrix->indices, sizeof(double), sizeof(size_t)},
                       .factors = *factors};
    const topicle_status status = topicle_job_nmf(job, &nmf);
    *factors = nmf.factors;
    return status;
}
