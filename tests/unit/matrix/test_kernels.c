/* Every set of kernels that this CPU runs, and the SVD, against plain loops. */
#include <math.h>

#include "base/memory.h"
#include "matrix/kernels.h"
#include "nmf/nmf.h"
#include "numbers.h"
#include "unit.h"

static const size_t ranks[] = {1, 3, 8, 16, 17, 20, 33, 50, 79};

typedef struct {
    const tp_kernel_set *kernels;
    numbers x, w, h; /* x ≈ w·hᵀ */
    tp_values sparse;
    tp_dense *dense_w, *dense_h, *out; /* out is shaped like w */
} fixture;

static void for_all(void (*check)(fixture *self))
{
    uint64_t seed = 1;
    for (size_t set = 0; tp_usable_kernels(set); set++) {
        for (size_t i = 0; i < G_N_ELEMENTS(ranks); i++) {
            const size_t rows = TP_BLOCK - 7 * i;
            fixture self = {
                tp_usable_kernels(set), random_numbers(rows, 80, i % 2 ? 0.03 : 0.15, &seed),
                random_numbers(rows, ranks[i], 1, &seed), random_numbers(80, ranks[i], 1, &seed)};
            self.sparse = values_of(&self.x);
            g_autoptr(tp_dense) w = self.dense_w = dense_of(&self.w);
            g_autoptr(tp_dense) h = self.dense_h = dense_of(&self.h);
            g_autoptr(tp_dense) out = self.out = tp_dense_new_unset(rows, ranks[i], NULL);
            memset(out->values, 0x7f, rows * out->stride * sizeof(float));
            check(&self);
            tp_values_clear(&self.sparse);
        }
    }
}

static void assert_product(const tp_dense *found, const numbers *left, const numbers *right)
{
    const numbers flipped = turned(right), expected = times_turned(left, &flipped);
    const numbers result = numbers_of(found);
    assert_close(&result, &expected, 2e-6);
}

static void check_products(fixture *self)
{
    self->kernels->sparse_times(self->sparse.sparse, 0, self->x.rows, self->dense_h,
                                self->out->values);
    assert_product(self->out, &self->x, &self->h);

    g_autoptr(tp_dense) x = dense_of(&self->x);
    self->kernels->dense_times(x, self->dense_h, self->out->values);
    assert_product(self->out, &self->x, &self->h);

    const numbers flipped = turned(&self->w);
    g_autoptr(tp_dense) gram = tp_dense_new(flipped.rows, flipped.rows, NULL);
    g_autofree double *sums = tp_new0(double, (gram->stride * gram->stride), NULL);
    self->kernels->add_gram(self->dense_w, sums);
    tp_dense_set_gram(gram, sums);
    assert_product(gram, &flipped, &self->w);
}

static void check_packing(fixture *self)
{
    const size_t stride = tp_stride(self->out->stride / 2);
    g_autoptr(tp_dense) packed = tp_dense_new(self->h.rows, stride, NULL);
    packed->columns = self->h.columns;
    if (!tp_is_packed(packed))
        return;
    self->kernels->pack(self->dense_h, packed);
    self->kernels->sparse_times(self->sparse.sparse, 0, self->x.rows, packed, self->out->values);
    const numbers flipped = turned(&self->h), expected = times_turned(&self->x, &flipped),
                  found = numbers_of(self->out);
    assert_close(&found, &expected, 1.0 / 256);
}

static void check_ratios(fixture *self)
{
    numbers ratios = times_turned(&self->w, &self->h);
    double expected = 0;
    EACH_CELL (ratios, i, j) {
        ratios.at[i][j] = self->x.at[i][j] / ratios.at[i][j];
        expected += self->x.at[i][j] > 0 ? self->x.at[i][j] * log(ratios.at[i][j]) : 0;
    }
    const double sum = self->kernels->sparse_ratios_times(self->sparse.sparse, 0, self->dense_w,
                                                          self->dense_h, self->out->values);
    assert_true(fabs(sum / expected - 1) < 1e-5);
    assert_product(self->out, &ratios, &self->h);
}

static void check_descent(fixture *self)
{
    const numbers flipped = turned(&self->h), gram = times_turned(&flipped, &flipped);
    const numbers products = times_turned(&self->x, &flipped);
    g_autoptr(tp_dense) dense_gram = dense_of(&gram);
    g_autoptr(tp_dense) dense_products = dense_of(&products);
    g_autofree float *scratch = tp_new(float, 2 * self->out->stride * TP_BLOCK, NULL);
    EACH_CELL (self->w, i, a)
        tp_dense_row(self->dense_w, i)[a] = (float)(self->w.at[i][a] /= 16 * (double)gram.rows);
    self->kernels->descend(dense_gram, dense_products->values, self->dense_w, (tp_descent){2, 0, 1},
                           scratch);
    for (int sweep = 0; sweep < 2; sweep++) {
        EACH_CELL (self->w, i, a) {
            double rest = products.at[i][a];
            for (size_t b = 0; b < gram.rows; b++)
                rest -= b == a ? 0 : gram.at[a][b] * self->w.at[i][b];
            self->w.at[i][a] = MAX(rest / gram.at[a][a], 0);
        }
    }
    const numbers found = numbers_of(self->dense_w);
    assert_close(&found, &self->w, 2e-5);
}

static void check_gathering(fixture *self)
{
    const uint32_t chosen[] = {79, 0, 5, 5, 31};
    numbers expected = {self->h.columns, G_N_ELEMENTS(chosen)};
    EACH_CELL (expected, a, i)
        expected.at[a][i] = self->h.at[chosen[i]][a];
    g_autoptr(tp_dense) out = tp_dense_new(self->out->stride, expected.columns, NULL);
    self->kernels->gather(self->dense_h, chosen, expected.columns, out->values);
    out->rows = expected.rows;
    const numbers found = numbers_of(out);
    assert_close(&found, &expected, 0);
}

static void kernels_agree_with_plain_loops(void **state)
{
    for_all(check_products);
    for_all(check_packing);
    for_all(check_ratios);
    for_all(check_descent);
    for_all(check_gathering);
}

/* Cosine waves of different frequencies are orthonormal. */
static double wave(size_t frequency, size_t place, size_t length)
{
    return cos(G_PI * (double)frequency * ((double)place + 0.5) / (double)length) *
           sqrt(2 / (double)length);
}

static void svd_finds_a_known_decomposition(void **state)
{
    const double values[] = {9, 4, 2, 0.5, 0, 0};
    g_autoptr(tp_context) context = tp_context_new(2, NULL);
    for (size_t rows = 30; rows <= 70; rows += 40) {
        numbers x = {rows, 50};
        EACH_CELL (x, i, j)
            for (size_t a = 0; a < 4; a++)
                x.at[i][j] += values[a] * wave(a + 1, i, rows) * wave(a + 3, j, 50);
        g_autoptr(tp_dense) dense = dense_of(&x);
        g_autoptr(tp_matrix) matrix = tp_matrix_from_dense(context, dense, NULL);
        g_autoptr(tp_svd) svd = tp_svd_new(context, matrix, 6, 2, 7, NULL);
        for (size_t a = 0; a < 6; a++)
            assert_float_equal(svd->values[a], values[a], 2e-3);
        tp_dense_scale_columns(svd->vectors[TP_ROWS], svd->values);
        const numbers u = numbers_of(svd->vectors[TP_ROWS]),
                      v = numbers_of(svd->vectors[TP_COLUMNS]);
        const numbers rebuilt = times_turned(&u, &v);
        assert_close(&rebuilt, &x, 1e-3);
    }
}

static void nnls_recovers_a_mixture_whatever_its_neighbours(void **state)
{
    uint64_t seed = 5;
    const numbers h = random_numbers(20, 80, 0.2, &seed), w = random_numbers(70, 20, 0.3, &seed);
    const numbers gram = times_turned(&h, &h), products = times_turned(&w, &gram);
    g_autoptr(tp_dense) dense_gram = dense_of(&gram);
    g_autoptr(tp_dense) dense_products = dense_of(&products);
    g_autoptr(tp_dense) all = tp_dense_new(70, 20, NULL);
    g_autoptr(tp_dense) alone = tp_dense_new(1, 20, NULL);
    assert_true(tp_nnls(dense_gram, dense_products->values, 70, all->values, NULL));
    assert_true(tp_nnls(dense_gram, tp_dense_row(dense_products, 37), 1, alone->values, NULL));
    const numbers found = numbers_of(all);
    assert_close(&found, &w, 1e-3);
    assert_memory_equal(alone->values, tp_dense_row(all, 37), 20 * sizeof(float));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kernels_agree_with_plain_loops),
        cmocka_unit_test(svd_finds_a_known_decomposition),
        cmocka_unit_test(nnls_recovers_a_mixture_whatever_its_neighbours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
