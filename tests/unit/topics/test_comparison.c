/* The other methods' inner parts, and the measures that compare them. */
#include <math.h>

#include "base/hash.h"
#include "rows.h"
#include "topics/agreement.h"
#include "topics/methods/dirichlet.h"
#include "topics/methods/gibbs.h"
#include "topics/methods/spherical.h"
#include "unit.h"

static tp_agreement measured(const uint32_t *classes, const uint32_t *clusters, size_t items)
{
    tp_agreement agreement;
    assert_true(tp_measure_agreement(classes, clusters, items, &agreement, NULL));
    return agreement;
}

static void agreement_has_its_textbook_values(void **state)
{
    const uint32_t classes[] = {7, 7, 7, 90, 90, 90, TP_NONE, 7};
    const uint32_t clusters[] = {0, 0, 1, 1, 2, 2, 0, TP_NONE}, one[6] = {0};
    const tp_agreement partial = measured(classes, clusters, 8), none = measured(classes, one, 6);
    assert_float_equal(partial.nmi, 2 * (2 / 3.0 * log(2)) / log(6), 1e-6);
    /* Of 15 pairs, 6 share a class, 3 a cluster and 2 both; chance gives 6 × 3 / 15. */
    assert_float_equal(partial.ari, (2 - 1.2) / (4.5 - 1.2), 1e-6);
    assert_float_equal(partial.purity, 5 / 6.0, 1e-6);
    assert_true(none.nmi == 0 && none.ari == 0 && none.purity == 0.5);
    assert_true(measured(one, one, 6).nmi == 1 && measured(one, one, 1).ari == 1);
    assert_true(isnan(measured(classes + 6, clusters + 6, 2).nmi));
}

enum {
    SIDE = 7,
};

static size_t best_by_trying_all(size_t overlaps[SIDE][SIDE], size_t row, unsigned taken)
{
    size_t best = 0;
    for (size_t column = 0; row < SIDE && column < SIDE; column++) {
        if (taken >> column & 1)
            continue;
        const size_t rest = best_by_trying_all(overlaps, row + 1, taken | 1U << column);
        best = MAX(best, overlaps[row][column] + rest);
    }
    return best;
}

static void no_pairing_beats_the_matching(void **state)
{
    uint64_t seed = 1;
    for (size_t items = 1; items <= 200; items++) {
        uint32_t first[200], second[200];
        size_t overlaps[SIDE][SIDE] = {0}, shared = 0;
        for (size_t i = 0; i < items; i++) {
            first[i] = tp_random(&seed) % SIDE;
            second[i] = tp_random(&seed) % (SIDE - items % 3);
            overlaps[first[i]][second[i]]++;
        }
        tp_match matches[SIDE];
        double share = 0;
        unsigned partners = 0;
        assert_true(tp_match_clusters(first, second, items, SIDE, matches, &share, NULL));
        for (size_t a = 0; a < SIDE; shared += matches[a++].shared) {
            assert_int_equal(matches[a].shared, overlaps[a][matches[a].partner]);
            partners |= 1U << matches[a].partner;
        }
        assert_int_equal(partners, (1U << SIDE) - 1);
        assert_int_equal(shared, best_by_trying_all(overlaps, 0, 0));
        assert_true(share == (double)shared / (double)items);
    }
}

static void spherical_means_sums_the_rows_of_each_direction(void **state)
{
    static const float cells[][4] = {{1, 0, 0, 0},       {0, 0, 0.6F, 0.8F}, {0.6F, 0.8F, 0, 0},
                                     {0, 0, 0.8F, 0.6F}, {0, 0, 0, 0},       {0.8F, 0.6F, 0, 0}};
    g_autoptr(tp_context) context = tp_context_new(2, NULL);
    g_autoptr(tp_sparse) rows = SPARSE_OF(cells);
    g_autoptr(tp_dense) sums =
        tp_spherical_means(context, &(tp_matrix){6, 4, .sparse = {rows}}, 2, 3, 0, NULL);
    const float expected[4][2] = {{2.4F, 0}, {1.4F, 0}, {0, 1.4F}, {0, 1.4F}};
    const size_t swap = sums->values[0] == 0;
    for (size_t cell = 0; cell < 8; cell++)
        assert_float_equal(tp_dense_row(sums, cell / 2)[cell % 2 ^ swap],
                           expected[cell / 2][cell % 2], 1e-5);
}

/* Pólya's urn draws from the Dirichlet-multinomial distribution. */
static void fill_from_urn(const float *prior, size_t outcomes, int draws, float *counts,
                          size_t step, uint64_t *seed)
{
    double total = 0;
    for (size_t a = 0; a < outcomes; a++)
        total += prior[a];
    for (int draw = 0; draw < draws; draw++) {
        size_t a = 0;
        for (double rest = tp_random_unit(seed) * (total + draw);
             a + 1 < outcomes && (rest -= prior[a] + counts[a * step]) >= 0;)
            a++;
        counts[a * step]++;
    }
}

static void tuning_recovers_the_prior_of_the_draws(void **state)
{
    enum {
        ROWS = 3000,
        TERMS = 50,
        TOPICS = 200,
        TOKENS = 1000
    };
    const float truth[] = {0.1F, 0.5F, 2};
    float alpha[] = {1, 1, 1}, beta = 1, even[TERMS];
    double totals[TOPICS];
    uint64_t seed = 1;
    g_autoptr(tp_dense) by_row = tp_dense_new(ROWS, 3, NULL);
    g_autoptr(tp_dense) by_term = tp_dense_new(TERMS, TOPICS, NULL);
    for (size_t row = 0; row < ROWS; row++)
        fill_from_urn(truth, 3, row % 2 ? 20 : 400, tp_dense_row(by_row, row), 1, &seed);
    for (size_t term = 0; term < TERMS; term++)
        even[term] = 0.05F;
    for (size_t a = 0; a < TOPICS; totals[a++] = TOKENS)
        fill_from_urn(even, TERMS, TOKENS, by_term->values + a, by_term->stride, &seed);
    for (int round = 0; round < 10; round++)
        assert_true(tp_tune_prior(by_row, alpha, NULL) &&
                    tp_tune_symmetric_prior(by_term, totals, &beta, NULL));
    for (size_t a = 0; a < 3; a++)
        assert_float_equal(alpha[a] / truth[a], 1, 0.1);
    assert_float_equal(beta, 0.05, 0.005);
}

enum {
    TEXTS = 300,
    WORDS = 120,
    RANK = 5,
};

/* Enough tokens for several blocks. A row has only the terms of its own third. */
static tp_gibbs *sampled(int threads)
{
    static float cells[TEXTS][WORDS];
    for (size_t row = 0; row < TEXTS; row++)
        for (size_t term = row % 3; term < WORDS; term += 3)
            cells[row][term] = (float)(1 + (row + term) % 2);
    g_autoptr(tp_context) context = tp_context_new(threads, NULL);
    g_autoptr(tp_sparse) counts = SPARSE_OF(cells);
    tp_gibbs *gibbs = tp_gibbs_new(counts, RANK, 0, NULL);
    for (size_t a = 0; a < RANK; a++)
        gibbs->alpha[a] = 0.05F;
    gibbs->beta = 0.01F;
    for (int sweep = 0; sweep < 40; sweep++)
        assert_true(tp_gibbs_sweep(context, gibbs, NULL));
    return gibbs;
}

static void sampling_keeps_every_token_and_parts_the_subjects(void **state)
{
    g_autoptr(tp_gibbs) gibbs = sampled(1), other = sampled(3);
    assert_true(gibbs->parts > 1);
    assert_memory_equal(gibbs->by_row->values, other->by_row->values,
                        TEXTS * gibbs->by_row->stride * sizeof(float));
    double all = 0, pure = 0;
    for (size_t a = 0; a < RANK; a++) {
        double by_row = 0, thirds[3] = {0};
        for (size_t row = 0; row < TEXTS; row++)
            by_row += tp_dense_row(gibbs->by_row, row)[a];
        for (size_t term = 0; term < WORDS; term++)
            thirds[term % 3] += tp_dense_row(gibbs->by_term, term)[a];
        assert_true(by_row == gibbs->totals[a] && by_row == thirds[0] + thirds[1] + thirds[2]);
        all += by_row;
        pure += fmax(thirds[0], fmax(thirds[1], thirds[2]));
    }
    assert_true(all == TEXTS * 60 && pure > 0.98 * all);
}

/* With every other token gone, a token's topic follows the prior alone. */
static void a_lone_token_is_drawn_from_the_prior(void **state)
{
    static const float cells[][1] = {{1}};
    g_autoptr(tp_context) context = tp_context_new(1, NULL);
    g_autoptr(tp_sparse) counts = SPARSE_OF(cells);
    g_autoptr(tp_gibbs) gibbs = tp_gibbs_new(counts, 6, 0, NULL);
    float drawn[6] = {0};
    for (size_t a = 0; a < 6; a++)
        gibbs->alpha[a] = (float)(a + 1) / 10;
    gibbs->beta = 1;
    for (int sweep = 0; sweep < 21000; sweep++) {
        assert_true(tp_gibbs_sweep(context, gibbs, NULL));
        for (size_t a = 0; a < 6; a++)
            drawn[a] += gibbs->by_row->values[a];
    }
    for (size_t a = 0; a < 6; a++)
        assert_float_equal(drawn[a], 1000 * (a + 1), 200);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agreement_has_its_textbook_values),
        cmocka_unit_test(no_pairing_beats_the_matching),
        cmocka_unit_test(spherical_means_sums_the_rows_of_each_direction),
        cmocka_unit_test(tuning_recovers_the_prior_of_the_draws),
        cmocka_unit_test(sampling_keeps_every_token_and_parts_the_subjects),
        cmocka_unit_test(a_lone_token_is_drawn_from_the_prior),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
