/* topicle_job_factorise, through the public header alone. */
#include <math.h>
#include <string.h>

#include "topicle.h"
#include "unit.h"

static const double cells[] = {1, 0, 2, 4, 0, 0, 6, 3, 4, 0, 5, 6};

static int set_up(void **state)
{
    *state = topicle_job_new("factor");
    return topicle_job_set(*state, "restarts", "10") || topicle_job_set(*state, "tol", "1e-10");
}

static int tear_down(void **state)
{
    topicle_job_free(*state);
    return 0;
}

static void dense_and_sparse_agree(void **state)
{
    const topicle_matrix dense = {3, 4, cells};
    const topicle_matrix sparse = {3, 4, (double[]){4, 1, 2, 6, 3, 4, 5, 6}, (size_t[]){0, 3, 5, 8},
                                   (size_t[]){3, 0, 2, 2, 3, 0, 2, 3}};
    double w[3][2], h[2][4], squares = 0;
    int clusters[3];
    topicle_factors full = {2, *w, *h, clusters}, bare = {2};
    assert_int_equal(topicle_job_factorise(*state, &dense, &full), TOPICLE_OK);
    assert_int_equal(topicle_job_factorise(*state, &sparse, &bare), TOPICLE_OK);
    for (size_t i = 0; i < 12; i++)
        squares += pow(cells[i] - w[i / 4][0] * h[0][i % 4] - w[i / 4][1] * h[1][i % 4], 2);
    assert_float_equal(squares, 1.794234, 2e-6);
    assert_float_equal(full.loss, 1.794234, 2e-6);
    assert_true(bare.loss == full.loss);
    for (size_t row = 0; row < 3; row++)
        assert_int_equal(clusters[row], 1 + (w[row][1] > w[row][0]));
}

static void assert_refused(topicle_job *job, topicle_matrix matrix, size_t rank, const char *words)
{
    assert_int_not_equal(topicle_job_factorise(job, &matrix, &(topicle_factors){rank}), TOPICLE_OK);
    assert_non_null(strstr(topicle_job_error(job), words));
}

static void bad_matrices_are_refused(void **state)
{
    assert_refused(*state, (topicle_matrix){1, 2, (double[]){1, -1}}, 1, "row 0, column 1");
    assert_refused(*state, (topicle_matrix){1, 2, (double[]){NAN, 1}}, 1, "NaN");
    assert_refused(*state, (topicle_matrix){1, 2, cells, (size_t[]){0, 1}, (size_t[]){2}}, 1,
                   "past the last column");
    assert_refused(*state, (topicle_matrix){0, 4, cells}, 1, "no rows");
    assert_refused(*state, (topicle_matrix){3, 4, cells}, 0, "from 1 to 1000");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dense_and_sparse_agree),
        cmocka_unit_test(bad_matrices_are_refused),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
