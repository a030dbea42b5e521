/* The steps from counts to topics, on cases small enough to work by hand. */
#include <math.h>

#include "rows.h"
#include "topics/describe/coherence.h"
#include "topics/fit/merging.h"
#include "topics/fit/profiles.h"
#include "topics/groups.h"
#include "topics/place/classifier.h"
#include "topics/votes/consensus.h"
#include "topics/votes/revival.h"
#include "topics/votes/term_information.h"
#include "unit.h"

static void assert_labels(const uint32_t *found, const char *digits)
{
    for (size_t i = 0; digits[i]; i++)
        assert_int_equal(found[i], digits[i] == '-' ? TP_NONE : (uint32_t)(digits[i] - '0'));
}

static void groups_and_profiles_pass_over_unlabelled_rows(void **state)
{
    static const float cells[][2] = {{1, 2}, {3, 0}, {50, 50}, {0, 4}};
    const uint32_t labels[] = {2, 0, TP_NONE, 2};
    g_autoptr(tp_sparse) y = SPARSE_OF(cells);
    g_autoptr(tp_groups) groups = tp_groups_new(labels, 4, 3, NULL);
    g_autoptr(tp_dense) profiles = tp_profiles_new(y, labels, 3, NULL);
    uint32_t sizes[3];
    assert_int_equal(tp_cluster_sizes(labels, 4, 3, sizes), 2);
    assert_labels(sizes, "102");
    assert_int_equal(tp_group_size(groups, 1), 0);
    assert_labels(tp_group_rows(groups, 2), "03");
    assert_memory_equal(tp_dense_row(profiles, 0), ((float[]){3, 0, 1}), 3 * sizeof(float));
    assert_memory_equal(tp_dense_row(profiles, 1), ((float[]){0, 0, 6}), 3 * sizeof(float));
}

static void coherence_is_the_mean_npmi(void **state)
{
    static const float cells[][4] = {{1, 5, 1, 0}, {2, 1, 0, 0}, {0, 0, 1, 1}, {0, 0, 0, 3}};
    g_autoptr(tp_sparse) counts = SPARSE_OF(cells);
    tp_topic items[] = {{.keywords = (tp_keyword[]){{0}, {1}}, .keyword_count = 2},
                        {.keywords = (tp_keyword[]){{0}, {2}, {3}}, .keyword_count = 3},
                        {.keywords = (tp_keyword[]){{3}}, .keyword_count = 1}};
    tp_topics topics = {3, items};
    assert_true(tp_order_by_coherence(*state, counts, (uint32_t[]){0, 0, 1, 2}, &topics, NULL));
    /* Term 3 picks two rows, of which one is the topic's only one. */
    assert_float_equal(items[0].clarity, 1, 1e-6);
    assert_float_equal(items[2].clarity, 2 / 3.0, 1e-6);
    /* Always together is 1, independent is 0, and never together is -1. */
    assert_float_equal(items[0].coherence, 1, 1e-6);
    assert_float_equal(items[1].coherence, -1 / 3.0, 1e-6);
    assert_true(isnan(items[2].coherence));
    assert_float_equal(tp_mean_coherence(&topics), 1 / 3.0, 1e-6);
    assert_float_equal(tp_keyword_diversity(&topics), 4 / 6.0, 1e-6);
}

static void the_most_alike_clusters_merge_first(void **state)
{
    static const float cells[][3] = {{3, 1, 0}, {0, 0, 8}, {1, 3, 0}, {0, 0, 4}};
    const uint32_t labels[] = {0, 1, 2, 3, TP_NONE};
    g_autoptr(tp_sparse) y = SPARSE_OF(cells);
    g_autofree tp_merge *merges = tp_plan_merges(*state, y, labels, 4, 1, NULL);
    const double losses[] = {0, 8 * log(2) - 2 * (3 * log(4 / 3.0) + log(4)),
                             8 * log(20 / 8.0) + 12 * log(20 / 12.0)};
    const char *const after[] = {"0121-", "0101-", "0000-"};
    for (size_t step = 0; step < 3; step++) {
        uint32_t merged[5];
        tp_apply_merges(merges, 4, 3 - step, labels, 5, merged);
        assert_labels(merged, after[step]);
        assert_float_equal(merges[step].loss, losses[step], 1e-4);
    }
}

static void refinement_moves_all_strays_but_the_anchored(void **state)
{
    static const float cells[][4] = {{2, 1, 0, 0}, {1, 2, 0, 0}, {1, 1, 0, 0}, {2, 2, 0, 0},
                                     {0, 0, 2, 1}, {0, 0, 1, 2}, {0, 0, 1, 1}, {0, 0, 2, 2}};
    g_autoptr(tp_sparse) y = SPARSE_OF(cells);
    uint32_t loose[] = {0, 0, 1, TP_NONE, 1, 1, TP_NONE, 1}, held[] = {0, 0, 1, 0, 1, 1, 0, 1};
    assert_true(tp_refine(*state, &(tp_evidence){y, 0.1}, 2, 5, loose, NULL));
    assert_labels(loose, "00001111");
    const uint8_t anchors[8] = {[2] = TRUE};
    assert_true(tp_refine(*state, &(tp_evidence){y, 0.1, anchors}, 2, 5, held, NULL));
    assert_labels(held, "00101111");
}

/* If it counted, the last row's rare term would hold it wherever it started. */
static void a_row_does_not_vouch_for_itself(void **state)
{
    static const float cells[][3] = {{4, 0, 0}, {4, 0, 0}, {0, 4, 0}, {0, 4, 0}, {1, 0, 3}};
    g_autoptr(tp_sparse) y = SPARSE_OF(cells);
    uint32_t labels[] = {0, 0, 1, 1, 1};
    assert_true(tp_refine(*state, &(tp_evidence){y, 0.01}, 2, 5, labels, NULL));
    assert_labels(labels, "00110");
}

static void votes_are_tallied_whatever_their_numbering(void **state)
{
    uint32_t voted[3][8] = {
        {0, 0, 0, 0, 1, 1, 1, 1}, {2, 2, 0, 0, 1, 1, 1, 1}, {1, 1, 1, 0, 0, 0, 0, 0}};
    const tp_votes votes = {8, 3, (uint32_t *)voted, (uint32_t[]){2, 3, 2}};
    uint32_t labels[8];
    assert_true(tp_votes_tally(*state, &votes, 2, 0, labels, NULL));
    assert_labels(labels, labels[0] ? "11110000" : "00001111");
    /* A vote that only splits a cluster agrees with it; the last overlaps by 6/7 and by 8/9. */
    float steadiness[2];
    assert_true(tp_votes_steadiness(&votes, voted[0], 2, steadiness, NULL));
    assert_float_equal(steadiness[0], (2 + 6 / 7.0) / 3, 1e-6);
    assert_float_equal(steadiness[1], (2 + 8 / 9.0) / 3, 1e-6);
}

static void x_is_v_with_the_weights_folded_in(void **state)
{
    static const float cells[][2] = {{3, 2}};
    g_autoptr(tp_sparse) counts = SPARSE_OF(cells);
    tp_term_weights terms[] = {{.rarity = 1, .m = 4}, {.rarity = 2, .m = 9}};
    tp_weighting weighting = {.scheme = TP_WEIGHTING_TFIDF, .term_count = 2, .terms = terms};
    weighting.usual_length = 2;
    const struct {
        tp_form form;
        gboolean for_kl;
        float values[2];
    } cases[] = {{TP_FORM_V, FALSE, {0.6F, 0.8F}},
                 {TP_FORM_X, FALSE, {0.6F * 2, 0.8F * 3}},
                 {TP_FORM_X, TRUE, {0.6F * 4, 0.8F * 9}}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        float values[2];
        weighting.for_kl = cases[i].for_kl;
        tp_weigh_rows(&weighting, cases[i].form, counts, 0, 1, values);
        assert_float_equal(values[0], cases[i].values[0], 1e-5);
        assert_float_equal(values[1], cases[i].values[1], 1e-5);
    }
}

static void keep_w(void *data, size_t row, const float *w, const float *cosines)
{
    memcpy(data, (float[]){w[0], w[1], cosines[0]}, 3 * sizeof *w);
}

static void each_kind_of_classifier_finds_its_w(void **state)
{
    /* The components are (3, 4, 0) and (0, 0, 1), and the row is (8, 6, 2). */
    static const float cells[][3] = {{8, 6, 2}};
    const float expected[][2] = {[TP_FIT_SQUARES] = {8 * 0.6F + 6 * 0.8F, 2},
                                 [TP_FIT_KL] = {14 / 1.4F, 2},
                                 [TP_FIT_NEAREST] = {1, 0},
                                 [TP_FIT_MIXTURE] = {14, 2}};
    g_autoptr(tp_sparse) counts = SPARSE_OF(cells);
    tp_term_weights terms[] = {{1, 1}, {1, 1}, {1, 1}};
    const tp_weighting weighting = {
        .scheme = TP_WEIGHTING_COUNT, .usual_length = 3, .term_count = 3, .terms = terms};
    for (tp_fit_kind kind = 0; kind < G_N_ELEMENTS(expected); kind++) {
        tp_dense *h = tp_dense_new(3, 2, NULL);
        tp_dense_row(h, 0)[0] = 3;
        tp_dense_row(h, 1)[0] = 4;
        tp_dense_row(h, 2)[1] = 1;
        g_autoptr(tp_classifier) classifier = tp_classifier_new(*state, &weighting, kind, h, NULL);
        float found[3];
        assert_true(tp_classifier_fit(classifier, counts, 0, 1, keep_w, found, NULL));
        assert_float_equal(found[0], expected[kind][0], 1e-3);
        assert_float_equal(found[1], expected[kind][1], 1e-3);
        assert_float_equal(found[2], 9.6 / sqrt(104), 1e-5);
    }
}

static void an_empty_cluster_takes_a_group_that_a_vote_sets_apart(void **state)
{
    uint32_t voted[] = {0, 0, 0, 0, 0, 1, 1, 1, 0, 2, 0, 2, 0, 1, 1, 3};
    const tp_votes votes = {8, 2, voted, (uint32_t[]){2, 4}};
    uint32_t labels[] = {0, 0, 0, 0, 0, 2, 2, 2};
    size_t revived = 0;
    assert_true(tp_revive_clusters(&votes, 3, 8, labels, &revived, NULL));
    assert_int_equal(revived, 1);
    assert_labels(labels, "01010222");
}

static void a_term_in_one_cluster_tells_more_than_one_in_all(void **state)
{
    static const float cells[][3] = {{1, 1, 0}, {1, 1, 0}, {1, 0, 1}, {1, 0, 1}};
    g_autoptr(tp_sparse) y = SPARSE_OF(cells);
    const tp_votes votes = {4, 1, (uint32_t[]){0, 0, 1, 1}, (uint32_t[]){2}};
    float weights[3];
    assert_true(tp_weigh_by_information(*state, &votes, y, weights, NULL));
    /* Its two cells and the prior's two fall 3 to 1. */
    const double telling = 0.1 + 0.75 * log(1.5) + 0.25 * log(0.5);
    assert_float_equal(weights[0], 0.1, 1e-4);
    assert_float_equal(weights[1], telling, 1e-4);
    assert_float_equal(y->values[1], 2 * telling / (telling + 0.1), 1e-3);
}

int main(void)
{
    g_autoptr(tp_context) context = tp_context_new(2, NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(groups_and_profiles_pass_over_unlabelled_rows),
        cmocka_unit_test_prestate(coherence_is_the_mean_npmi, context),
        cmocka_unit_test_prestate(the_most_alike_clusters_merge_first, context),
        cmocka_unit_test_prestate(refinement_moves_all_strays_but_the_anchored, context),
        cmocka_unit_test_prestate(a_row_does_not_vouch_for_itself, context),
        cmocka_unit_test_prestate(votes_are_tallied_whatever_their_numbering, context),
        cmocka_unit_test(an_empty_cluster_takes_a_group_that_a_vote_sets_apart),
        cmocka_unit_test_prestate(a_term_in_one_cluster_tells_more_than_one_in_all, context),
        cmocka_unit_test(x_is_v_with_the_weights_folded_in),
        cmocka_unit_test_prestate(each_kind_of_classifier_finds_its_w, context),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
