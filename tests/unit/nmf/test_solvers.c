/* Each solver against its rule written out in double precision, and what any solver must keep to.
 */
#include <math.h>

#include "base/hash.h"
#include "nmf/fit.h"
#include "nmf/stability.h"
#include "numbers.h"
#include "unit.h"

typedef enum {
    UNWEIGHTED,
    PENALISED,
    BY_COLUMN,
    BY_CELL,
} variety;

/* V ≈ w·hᵀ, under the weights m. */
typedef struct {
    numbers v, m, w, h;
    tp_loss loss;
    variety variety;
    double l1, l2;
    gboolean accelerated;
} example;

static tp_context *context;

static example random_example(uint64_t seed, tp_loss loss, variety kind)
{
    const gboolean sparse = seed % 2;
    const size_t rows = 30 + tp_random(&seed) % 45, columns = 30 + tp_random(&seed) % 45;
    const size_t rank = 1 + tp_random(&seed) % 5;
    example self = {.loss = loss, .variety = kind};
    self.v = random_numbers(rows, columns, sparse ? 0.17 : 0.9, &seed);
    self.m = random_numbers(rows, columns, kind == BY_CELL ? 0.8 : 1, &seed);
    self.w = random_numbers(rows, rank, 1, &seed);
    self.h = random_numbers(columns, rank, 1, &seed);
    for (size_t i = 0; kind != BY_CELL && i < rows; i++)
        for (size_t j = 0; j < columns; j++)
            self.m.at[i][j] = kind == BY_COLUMN ? self.m.at[0][j] : 1;
    self.l1 = kind == PENALISED ? 0.05 : 0;
    self.l2 = kind == PENALISED ? 0.2 : 0;
    return self;
}

static void turn(example *self)
{
    const numbers w = self->w;
    self->v = turned(&self->v);
    self->m = turned(&self->m);
    self->w = self->h;
    self->h = w;
}

static double fitted(const example *self, size_t i, size_t j)
{
    double sum = 0;
    for (size_t a = 0; a < self->w.columns; a++)
        sum += self->w.at[i][a] * self->h.at[j][a];
    return sum;
}

static double objective(const example *self)
{
    double sum = 0;
    EACH_CELL (self->v, i, j) {
        const double v = self->v.at[i][j], f = fitted(self, i, j);
        sum += self->m.at[i][j] * (self->loss == TP_LOSS_FROBENIUS
                                       ? (v - f) * (v - f)
                                       : (v * self->m.at[i][j] > 0 ? v * log(v / f) : 0) - v + f);
    }
    EACH_CELL (self->w, i, a)
        sum += (self->l1 + self->l2 * self->w.at[i][a]) * self->w.at[i][a];
    EACH_CELL (self->h, j, a)
        sum += (self->l1 + self->l2 * self->h.at[j][a]) * self->h.at[j][a];
    return sum;
}

/* The objective's slope in one value of w is up − down. */
typedef struct {
    double up, down, curvature;
} derivatives;

static derivatives derive(const example *self, size_t i, size_t a)
{
    derivatives d = {self->l1 + 2 * self->l2 * self->w.at[i][a], 0, 2 * self->l2};
    for (size_t j = 0; j < self->v.columns; j++) {
        const double v = self->v.at[i][j], h = self->h.at[j][a], mh = self->m.at[i][j] * h;
        const double f = fitted(self, i, j);
        const gboolean squares = self->loss == TP_LOSS_FROBENIUS;
        d.up += squares ? 2 * mh * f : mh;
        d.down += squares ? 2 * mh * v : v > 0 ? mh * v / f : 0;
        d.curvature += squares ? 2 * mh * h : v > 0 ? mh * h * v / (f * f) : 0;
    }
    return d;
}

static void descend(example *self)
{
    EACH_CELL (self->w, i, a) {
        const derivatives d = derive(self, i, a);
        double share = 0;
        for (size_t j = 0; self->loss == TP_LOSS_KL && j < self->v.columns; j++)
            share = MAX(share, self->v.at[i][j] > 0 ? self->h.at[j][a] / fitted(self, i, j) : 0);
        const double damped = d.curvature + MAX(d.up - d.down, 0) * share;
        self->w.at[i][a] = damped > 0 ? MAX(self->w.at[i][a] - (d.up - d.down) / damped, 0) : 0;
    }
}

static void multiply(example *self)
{
    numbers next = self->w;
    EACH_CELL (next, i, a) {
        const derivatives d = derive(self, i, a);
        const double w = self->w.at[i][a], mass = d.up - 2 * self->l2 * w;
        if (self->loss == TP_LOSS_KL && self->l2 > 0)
            next.at[i][a] = (sqrt(mass * mass + 8 * self->l2 * w * d.down) - mass) / (4 * self->l2);
        else
            next.at[i][a] = d.down > 0 ? w * d.down / d.up : 0;
    }
    self->w = next;
}

/* Row i's least squares over a set of components, by Gauss-Jordan elimination. */
static void solve_over(example *self, size_t i, unsigned set)
{
    const size_t rank = self->w.columns;
    double system[8][9] = {{0}};
    for (size_t a = 0; a < rank; a++) {
        const gboolean member = set >> a & 1;
        system[a][a] = member ? self->l2 : 1;
        system[a][rank] = member ? -self->l1 / 2 : 0;
        for (size_t j = 0; member && j < self->v.columns; j++)
            for (size_t b = 0; b <= rank; b++)
                system[a][b] += self->m.at[i][j] * self->h.at[j][a] *
                                (b < rank ? self->h.at[j][b] : self->v.at[i][j]);
    }
    for (size_t a = 0; a < rank; a++) {
        for (size_t row = 0; row < rank; row++) {
            const double multiple = row == a ? 0 : system[row][a] / system[a][a];
            for (size_t b = 0; b <= rank; b++)
                system[row][b] -= multiple * system[a][b];
        }
    }
    for (size_t a = 0; a < rank; a++)
        self->w.at[i][a] = set >> a & 1 ? system[a][rank] / system[a][a] : 0;
}

static void solve_and_clip(example *self)
{
    for (size_t i = 0; i < self->w.rows; i++)
        solve_over(self, i, ~0U);
    EACH_CELL (self->w, i, a)
        self->w.at[i][a] = MAX(self->w.at[i][a], 0);
}

/* How far row i is from the Karush-Kuhn-Tucker conditions. */
static double violation(const example *self, size_t i)
{
    double worst = 0;
    for (size_t a = 0; a < self->w.columns; a++) {
        const derivatives d = derive(self, i, a);
        worst = MAX(worst, fabs(MIN(self->w.at[i][a], (d.up - d.down) / d.curvature)));
    }
    return worst;
}

static void try_every_set(example *self)
{
    for (size_t i = 0; i < self->w.rows; i++) {
        unsigned set = 0;
        do
            solve_over(self, i, set++);
        while (violation(self, i) > 1e-9 && set < 1U << self->w.columns);
    }
}

typedef struct {
    void (*rule)(example *self); /* updates w */
    tp_solver_id id;
    tp_loss loss;
    variety last_variety;
} method;

static const method methods[] = {
    {descend, TP_SOLVER_HALS, TP_LOSS_FROBENIUS, BY_CELL},
    {multiply, TP_SOLVER_MU, TP_LOSS_FROBENIUS, BY_CELL},
    {multiply, TP_SOLVER_MU, TP_LOSS_KL, BY_CELL},
    {solve_and_clip, TP_SOLVER_ALS, TP_LOSS_FROBENIUS, BY_COLUMN},
    {try_every_set, TP_SOLVER_ACTIVE_SET, TP_LOSS_FROBENIUS, BY_COLUMN},
    {try_every_set, TP_SOLVER_BPP, TP_LOSS_FROBENIUS, BY_COLUMN},
    {descend, TP_SOLVER_NEWTON, TP_LOSS_KL, BY_COLUMN},
    {NULL, TP_SOLVER_PG, TP_LOSS_FROBENIUS, BY_COLUMN},
    {NULL, TP_SOLVER_MOMENTUM, TP_LOSS_KL, BY_COLUMN},
};

/* The example after topicle's solver. Checks on the way what every run must keep to. */
static example solved(const example *start, tp_solver_id id, int iterations, double tolerance)
{
    const numbers h0 = turned(&start->h);
    g_auto(tp_values) v = values_of(&start->v);
    g_auto(tp_values) m = values_of(&start->m);
    g_auto(tp_values) w = values_of(&start->w);
    g_auto(tp_values) h = values_of(&h0);
    const tp_weights weights = {start->variety == BY_COLUMN ? start->m.at[0] : NULL, FALSE,
                                start->variety == BY_CELL ? &m : NULL};
    const tp_fit_plan plan = {{{start->loss, id, .max_iter = iterations},
                               tolerance,
                               0,
                               {start->l1, start->l1},
                               {start->l2, start->l2},
                               FALSE,
                               .accelerated = start->accelerated},
                              start->w.columns,
                              1,
                              0,
                              &w,
                              &h};
    g_autoptr(tp_problem) problem = tp_problem_new(context, &v, &weights, start->loss, NULL);
    g_autoptr(tp_fit) fit = tp_fit_new(context, problem, &plan, NULL);
    assert_non_null(fit);
    example result = *start;
    EACH_CELL (result.w, i, a)
        assert_true((result.w.at[i][a] = tp_fit_w(fit, i, a)) >= 0);
    EACH_CELL (result.h, j, a)
        assert_true((result.h.at[j][a] = tp_fit_h(fit, a, j)) >= 0);
    double last = objective(start);
    for (size_t i = 0; i < tp_count(&fit->outcome.trace, tp_nmf_step); i++) {
        const tp_nmf_step step = tp_items(&fit->outcome.trace, tp_nmf_step)[i];
        assert_true(id == TP_SOLVER_ALS || step.loss + step.penalty <= last * (1 + 1e-6));
        last = step.loss + step.penalty;
    }
    if (!(fabs(last / objective(&result) - 1) < 1e-5))
        fail_msg("solver %d reports %.9g, not %.9g", id, last, objective(&result));
    return result;
}

static void assert_same_fit(const example *found, const example *expected, double tolerance)
{
    const numbers one = times_turned(&found->w, &found->h),
                  other = times_turned(&expected->w, &expected->h);
    assert_close(&one, &other, tolerance);
}

static void solvers_follow_their_rules(void **state)
{
    for (const method *m = methods; m < methods + G_N_ELEMENTS(methods); m++) {
        for (unsigned seed = 0; m->rule && seed < 2 * (m->last_variety + 1); seed++) {
            example expected = random_example(seed, m->loss, seed / 2);
            /* Nearer than a random start, from which a clipping solver may lose a component. */
            expected = solved(&expected, TP_SOLVER_MU, 10, 0);
            const example found = solved(&expected, m->id, 3, 0);
            for (int half = 0; half < 6; half++) {
                if (m->id == TP_SOLVER_MU) /* updates H first */
                    turn(&expected);
                m->rule(&expected);
                if (m->id != TP_SOLVER_MU)
                    turn(&expected);
            }
            assert_same_fit(&found, &expected, 5e-4);
        }
    }
}

/* Half the objective's gradient in w. Returns its squared length, projected or whole. */
static double gradient_of(const example *self, gboolean projected, numbers *gradient)
{
    double squares = 0;
    *gradient = self->w;
    EACH_CELL (*gradient, i, a) {
        const derivatives d = derive(self, i, a);
        const double slope = gradient->at[i][a] = (d.up - d.down) / 2;
        squares += !projected || slope < 0 || self->w.at[i][a] > 0 ? slope * slope : 0;
    }
    return squares;
}

static gboolean armijo(const example *self, const numbers *gradient, double length, example *moved)
{
    double promised = 0;
    *moved = *self;
    EACH_CELL (self->w, i, a) {
        moved->w.at[i][a] = MAX(self->w.at[i][a] - length * gradient->at[i][a], 0);
        promised += gradient->at[i][a] * (moved->w.at[i][a] - self->w.at[i][a]);
    }
    return (objective(moved) - objective(self)) / 2 < 0.01 * promised;
}

static void project_gradients(example *self, double tolerance)
{
    numbers gradient;
    example moved, further;
    for (double length = 1; sqrt(gradient_of(self, TRUE, &gradient)) >= tolerance; *self = moved) {
        const gboolean lengthening = armijo(self, &gradient, length, &moved);
        while (lengthening && armijo(self, &gradient, 10 * length, &further) &&
               objective(&further) != objective(&moved)) {
            length *= 10;
            moved = further;
        }
        while (!armijo(self, &gradient, length, &moved))
            length /= 10;
    }
}

static void projected_gradients_follow_lin(void **state)
{
    for (uint64_t seed = 0; seed < 4; seed++) {
        example expected = random_example(seed, TP_LOSS_FROBENIUS, seed / 2);
        const example found = solved(&expected, TP_SOLVER_PG, 1, 0.01);
        numbers gradient;
        double squares = 0;
        for (int side = 0; side < 2; side++, turn(&expected))
            squares += gradient_of(&expected, FALSE, &gradient);
        for (int side = 0; side < 2; side++, turn(&expected))
            project_gradients(&expected, 0.01 * sqrt(squares));
        assert_same_fit(&found, &expected, 1e-4);
    }
}

/* A logarithm to base 2 that is straight between powers of 2, and its inverse. */
static double rough_power(double x, double exponent)
{
    const double whole = floor(log2(x)), scaled = (whole + x / exp2(whole) - 1) * exponent;
    return exp2(floor(scaled)) * (1 + scaled - floor(scaled));
}

static void multiply_with_momentum(example *self, const numbers *previous, double momentum)
{
    const numbers old = self->w;
    multiply(self);
    for (size_t i = 0; i < old.rows; i++) {
        double plain = 0, boosted = 0;
        for (size_t j = 0; j < self->v.columns; j++)
            plain += fitted(self, i, j);
        for (size_t a = 0; plain > 0 && a < old.columns; a++)
            self->w.at[i][a] *= rough_power(old.at[i][a] / previous->at[i][a], momentum);
        for (size_t j = 0; j < self->v.columns; j++)
            boosted += fitted(self, i, j);
        for (size_t a = 0; plain > 0 && a < old.columns; a++)
            self->w.at[i][a] *= plain / boosted;
    }
}

static void momentum_follows_its_rule(void **state)
{
    for (uint64_t seed = 0; seed < 4; seed++) {
        example expected = random_example(seed, TP_LOSS_KL, UNWEIGHTED);
        expected = solved(&expected, TP_SOLVER_MU, 5, 0);
        const example found = solved(&expected, TP_SOLVER_MOMENTUM, 2, 0), start = expected;
        for (int side = 0; side < 2; side++, turn(&expected))
            multiply(&expected);
        for (int side = 0; side < 2; side++, turn(&expected))
            multiply_with_momentum(&expected, side ? &start.h : &start.w, 0.5);
        assert_same_fit(&found, &expected, 1e-4);
    }
}

static void losses_never_rise(void **state)
{
    for (const method *m = methods; m < methods + G_N_ELEMENTS(methods); m++) {
        for (unsigned seed = 100; seed < 116; seed++) {
            example start = random_example(seed, m->loss, seed / 2 % (m->last_variety + 1));
            start.accelerated = seed >= 108;
            const example end = solved(&start, m->id, 25, 0);
            assert_true(objective(&end) < objective(&start));
        }
    }
}

static void exact_solvers_meet_the_kkt_conditions(void **state)
{
    for (uint64_t seed = 200; seed < 212; seed++) {
        const example start = random_example(seed, TP_LOSS_FROBENIUS, seed / 4 % 3);
        example end = solved(&start, seed / 2 % 2 ? TP_SOLVER_BPP : TP_SOLVER_ACTIVE_SET, 4, 0);
        turn(&end); /* H was solved last */
        for (size_t j = 0; j < end.w.rows; j++)
            assert_true(violation(&end, j) < 1e-5);
    }
}

static void unit_weights_change_nothing(void **state)
{
    for (const method *m = methods; m < methods + G_N_ELEMENTS(methods); m++) {
        example start = random_example(300 + m->id, m->loss, UNWEIGHTED);
        const example plain = solved(&start, m->id, 5, 0);
        for (start.variety = BY_COLUMN; start.variety <= m->last_variety; start.variety++) {
            const example weighted = solved(&start, m->id, 5, 0);
            assert_same_fit(&weighted, &plain, start.variety == BY_COLUMN ? 0 : 1e-4);
        }
    }
}

static void cophenetic_correlation(void **state)
{
    /* Rows a, b, c are parted by ab: 1, bc: 2, ac: 3 runs. Linkage gives heights 1, 2.5, 2.5. */
    const int mixed[] = {0, 0, 1, 0, 0, 1, 0, 1, 1}, agreeing[] = {0, 0, 1, 1, 1, 0};
    double correlation = 0;
    assert_true(tp_cophenetic_correlation(mixed, 3, 3, &correlation, NULL));
    assert_float_equal(correlation, sqrt(0.75), 1e-6);
    assert_true(tp_cophenetic_correlation(agreeing, 3, 2, &correlation, NULL));
    assert_float_equal(correlation, 1, 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solvers_follow_their_rules),
        cmocka_unit_test(projected_gradients_follow_lin),
        cmocka_unit_test(momentum_follows_its_rule),
        cmocka_unit_test(losses_never_rise),
        cmocka_unit_test(exact_solvers_meet_the_kkt_conditions),
        cmocka_unit_test(unit_weights_change_nothing),
        cmocka_unit_test(cophenetic_correlation),
    };
    g_autoptr(tp_context) owned = context = tp_context_new(1, NULL);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
