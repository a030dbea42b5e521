/* Alternating non-negative least squares by projected gradients (Lin, 2007), which minimises ‖X −
 * WH‖². A factor's rows share one step length, found by an Armijo search. The run stops when the
 * projected gradient has shrunk to the tolerance times the first gradient. Costs O(zk), plus O((m
 * + n)k²) for each trial step. */
#include <math.h>

#include "base/kernel.h"
#include "base/tuning.h"
#include "matrix/kernels.h"
#include "nmf/scratch.h"
#include "nmf/squares.h"

enum {
    /* In the run's state, after each side's own tolerance: */
    FIRST_NORM = 2,
};

/* A gradient under this share of the products is a rounding error. */
static const double resolution = 2e-7;

/* One factor's problem, with the other fixed. */
typedef struct {
    tp_nmf_run *run;
    tp_dense *factor, *products, *gradient, *gram;
    tp_scratch *scratch;
    float length; /* of the step */
} subproblem;

static void clear_subproblem(subproblem *self)
{
    tp_dense_free(self->gram);
    g_free(self->scratch);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(subproblem, clear_subproblem)

static gboolean set_up(subproblem *self, tp_nmf_run *run, tp_side side, GError **error)
{
    tp_dense *factor = tp_factor(run->factors, side);
    const size_t bytes = 2 * factor->stride * TP_BLOCK * sizeof(float);
    *self = (subproblem){run,
                         factor,
                         tp_run_spare(run, side, side, error),
                         tp_run_spare(run, 2 + side, side, error),
                         tp_squares_gram(run, side, error),
                         tp_scratch_new(run->context, bytes, error),
                         1};
    return self->products && self->gradient && self->gram && self->scratch &&
           tp_matrix_times(run->context, run->x, side, tp_factor(run->factors, tp_other_side(side)),
                           self->products, error);
}

static gboolean sum_rows(subproblem *self, tp_sum_task task, double sums[2], GError **error)
{
    return tp_reduce(self->run->context, self->factor->rows, 16 * TP_BLOCK, task, self, 2, sums,
                     error);
}

/* Turns rows·gram into the gradient. Projection drops the parts that push a 0 below zero. */
TP_KERNEL static void finish_gradient(const tp_dense *rows, const float *restrict products,
                                      float half_l1, float *restrict gradient,
                                      float *restrict projected)
{
    const float *w = rows->values;
    const size_t count = tp_stride(rows->rows * rows->stride);
    for (size_t first = 0; half_l1 > 0 && first < count; first += rows->stride)
        for (size_t a = 0; a < rows->columns; a++)
            gradient[first + a] += half_l1;
    for (size_t i = 0; i < count; i++) {
        const float slope = gradient[i] - products[i];
        gradient[i] = slope;
        projected[i] = ((slope < 0) | (w[i] > 0)) ? slope : 0;
    }
}

TP_INLINE float moved(float w, float slope, float length)
{
    const float next = w - length * slope;
    return next > TP_TINY ? next : 0;
}

TP_KERNEL static void project_step(const float *w, const float *gradient, float length,
                                   size_t count, float *restrict step)
{
    for (size_t i = 0; i < tp_stride(count); i++)
        step[i] = moved(w[i], gradient[i], length) - w[i];
}

TP_KERNEL static void move(float *restrict w, const float *gradient, float length, size_t count)
{
    for (size_t i = 0; i < tp_stride(count); i++)
        w[i] = moved(w[i], gradient[i], length);
}

/* Sums the squares of the projected gradient, and of the whole one. */
static void set_gradient(void *data, size_t begin, size_t end, int worker, double *sums)
{
    const subproblem *self = data;
    const tp_side side = self->factor == self->run->factors->w ? TP_ROWS : TP_COLUMNS;
    const float half_l1 = (float)(self->run->options->l1[side] / 2);
    float *projected = tp_scratch_for(self->scratch, worker);
    for (size_t row = begin; row < end; row += TP_BLOCK) {
        const tp_dense rows = tp_dense_slice(self->factor, row, MIN(row + TP_BLOCK, end));
        const size_t count = rows.rows * rows.stride;
        float *gradient = tp_dense_row(self->gradient, row);
        tp_kernels()->dense_times(&rows, self->gram, gradient);
        finish_gradient(&rows, tp_dense_row(self->products, row), half_l1, gradient, projected);
        sums[0] += tp_dot(projected, projected, count);
        sums[1] += tp_dot(gradient, gradient, count);
    }
}

/* Sums gradient·step and step·gram·step, for a step of the present length. */
static void try_step(void *data, size_t begin, size_t end, int worker, double *sums)
{
    const subproblem *self = data;
    for (size_t row = begin; row < end; row += TP_BLOCK) {
        tp_dense step = tp_dense_slice(self->factor, row, MIN(row + TP_BLOCK, end));
        const size_t count = step.rows * step.stride;
        const float *gradient = tp_dense_row(self->gradient, row);
        step.values = tp_scratch_for(self->scratch, worker);
        project_step(tp_dense_row(self->factor, row), gradient, self->length, count, step.values);
        tp_kernels()->dense_times(&step, self->gram, step.values + count);
        sums[0] += tp_dot(gradient, step.values, count);
        sums[1] += tp_dot(step.values + count, step.values, count);
    }
}

static void take_step(void *data, size_t begin, size_t end, int worker)
{
    const subproblem *self = data;
    move(tp_dense_row(self->factor, begin), tp_dense_row(self->gradient, begin), self->length,
         (end - begin) * self->factor->stride);
}

/* From the last length, shortens until the decrease is sufficient, or lengthens while it stays so.
 * `gain` is 0 if no step could be found. */
static gboolean search_length(subproblem *self, double *gain, GError **error)
{
    gboolean shortening = FALSE;
    float best = self->length;
    *gain = 0;
    for (int trial = 0; trial < TP_PG_TRIALS; trial++) {
        double sums[2];
        if (!sum_rows(self, try_step, sums, error))
            return FALSE;
        const gboolean sufficient = (1 - tp_pg_sufficient_decrease) * sums[0] + sums[1] / 2 < 0;
        shortening = trial == 0 ? !sufficient && sums[0] < 0 : shortening;
        if (!shortening && sums[0] < 0 && (!sufficient || -sums[0] == *gain))
            break;
        if (sufficient) {
            *gain = -sums[0];
            best = self->length;
        }
        if (shortening && sufficient)
            break;
        self->length *= (float)(shortening ? tp_pg_shortening : 1 / tp_pg_shortening);
    }
    self->length = best;
    return TRUE;
}

/* Improves one factor to its own tolerance, and adds its squared projected gradient to `norm`. */
static gboolean solve_side(tp_nmf_run *run, tp_side side, double *norm, GError **error)
{
    g_auto(subproblem) self = {0};
    if (!set_up(&self, run, side, error))
        return FALSE;
    double squares[2], gain = 0;
    const double noise = resolution * sqrt(tp_dot(self.products->values, self.products->values,
                                                  self.factor->rows * self.factor->stride));
    for (int step = 0;; step++) {
        if (!sum_rows(&self, set_gradient, squares, error))
            return FALSE;
        const gboolean solved = sqrt(squares[0]) < run->state[side];
        if (solved && step == 0)
            run->state[side] *= tp_pg_tightening;
        if (solved || (step > 0 && sqrt(squares[0]) < noise) || step == TP_PG_STEPS ||
            (step > 0 && g_get_monotonic_time() >= run->deadline))
            break;
        if (!search_length(&self, &gain, error))
            return FALSE;
        if (gain == 0)
            break;
        if (!tp_parallel_ranges(run->context, self.factor->rows, 64 * TP_BLOCK, take_step, &self,
                                error))
            return FALSE;
    }
    *norm += squares[0];
    g_clear_pointer(&run->grams[side], tp_dense_free);
    return TRUE;
}

static gboolean begin(tp_nmf_run *run, GError **error)
{
    double norm = 0;
    for (tp_side side = TP_ROWS; side <= TP_COLUMNS; side++) {
        g_auto(subproblem) self = {0};
        double squares[2];
        if (!set_up(&self, run, side, error) || !sum_rows(&self, set_gradient, squares, error))
            return FALSE;
        norm += squares[1];
    }
    run->state[FIRST_NORM] = sqrt(norm);
    run->state[TP_ROWS] = run->state[TP_COLUMNS] =
        MAX(tp_pg_inner_tolerance, run->options->tolerance) * sqrt(norm);
    return TRUE;
}

static gboolean iterate(tp_nmf_run *run, GError **error)
{
    double norm = 0;
    if ((run->iteration == 1 && !begin(run, error)) || !solve_side(run, TP_ROWS, &norm, error) ||
        !solve_side(run, TP_COLUMNS, &norm, error))
        return FALSE;
    run->converged = sqrt(norm) <= run->options->tolerance * run->state[FIRST_NORM];
    return tp_run_set_loss(run, NAN, error);
}

const tp_solver tp_pg_solver = {TP_SOLVER_PG, .plain = {iterate}, .own_stop = TRUE};
