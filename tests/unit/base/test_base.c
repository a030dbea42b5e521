/* The pieces that everything else stands on. */
#include <errno.h>
#include <math.h>

#include "base/hash.h"
#include "base/logarithm.h"
#include "base/memory.h"
#include "base/names.h"
#include "base/order.h"
#include "base/parallel.h"
#include "base/store.h"
#include "unit.h"

static void the_generator_is_splitmix64(void **state)
{
    uint64_t seed = 0;
    assert_true(tp_random(&seed) == 0xe220a8397b1dcdafU);
    assert_true(tp_random(&seed) == 0x6e789e6aa1b965f4U);
}

static void the_logarithm_follows_the_c_librarys(void **state)
{
    for (int step = -8000; step <= 8000; step++) {
        const float x = expf((float)step / 100);
        const double truth = log((double)x);
        assert_true(fabs(tp_log(x) - truth) <= 3e-7 * MAX(1, fabs(truth)));
    }
}

static void an_impossible_allocation_is_an_error(void **state)
{
    g_autoptr(GError) error = NULL;
    assert_null(tp_new(double, SIZE_MAX / 4, &error));
    assert_int_equal(error->code, TP_ERROR_MEMORY);
}

static void sorting_keeps_the_order_of_equals(void **state)
{
    uint64_t seed = 1;
    for (size_t count = 0; count < 5000; count = 3 * count + 1) {
        g_autofree tp_keyed *items = tp_new(tp_keyed, count, NULL);
        g_autofree uint64_t *keys = tp_new(uint64_t, count, NULL);
        for (uint32_t i = 0; i < count; i++)
            items[i] = (tp_keyed){keys[i] = tp_mix(tp_random(&seed) % 50), i};
        assert_true(tp_sort_keyed(items, count, NULL));
        for (size_t i = 1; i < count; i++) {
            assert_true(items[i].key == keys[items[i].index]);
            assert_true(items[i - 1].key < items[i].key ||
                        (items[i - 1].key == items[i].key && items[i - 1].index < items[i].index));
        }
    }
    const float falling[] = {INFINITY, 3e20F, 1, 1e-30F, 0, -1e-30F, -2, -INFINITY};
    for (size_t i = 1; i < G_N_ELEMENTS(falling); i++)
        assert_true(tp_descending(falling[i - 1]) < tp_descending(falling[i]));
}

static void names_are_numbered_by_arrival(void **state)
{
    g_auto(tp_names) names = {0};
    assert_int_equal(tp_names_find_text(&names, ""), TP_NONE);
    for (uint32_t i = 0; i < 6000; i++) {
        g_autofree char *name = g_strdup_printf("%u", i % 3000);
        assert_int_equal(tp_names_add_text(&names, name), i % 3000);
    }
    assert_int_equal(tp_names_find(&names, "1234", 2), 12);
    assert_int_equal(tp_names_find_text(&names, "3000"), TP_NONE);
    assert_string_equal(tp_name(&names, 2999), "2999");
    assert_int_equal(tp_name_length(&names, 2999), 4);
    assert_int_equal(tp_name_length(&names, 99), 2);
}

static int collect(void *user, const char *bytes, size_t length)
{
    g_string_append_len(user, bytes, (gssize)length);
    return 0;
}

static int refuse(void *user, const char *bytes, size_t length)
{
    return ENOSPC;
}

static void a_buffer_drains_all_in_order_or_fails(void **state)
{
    g_autoptr(GString) drained = g_string_new(NULL), expected = g_string_new(NULL);
    g_auto(tp_buffer) good = {.drain = collect, .user = drained}, bad = {.drain = refuse};
    for (int i = 0; i < 200000; i++) {
        g_string_append_printf(expected, "%d,", i);
        tp_printf(&good, "%d,", i);
        tp_put(&bad, "more");
    }
    assert_true(tp_buffer_finish(&good, NULL));
    assert_true(g_string_equal(drained, expected));
    assert_false(tp_buffer_finish(&bad, NULL));
    assert_int_equal(bad.failure, ENOSPC);
}

static void a_store_gives_back_what_it_spilled(void **state)
{
    tp_store *store = tp_store_new(2500);
    g_auto(tp_buffer) bytes = {0};
    tp_blob blobs[6];
    for (size_t i = 0; i < G_N_ELEMENTS(blobs); i++) {
        tp_printf(&bytes, "%-1000zu", i);
        assert_true(tp_store_put(store, &bytes, &blobs[i], NULL));
    }
    for (size_t i = G_N_ELEMENTS(blobs); i-- > 0;) {
        g_autofree char *expected = g_strdup_printf("%-1000zu", i);
        assert_memory_equal(tp_store_get(store, &blobs[i], &bytes, NULL), expected, 1000);
        tp_store_drop(store, &blobs[i]);
    }
    tp_store_free(store);
}

static void add_inverses(void *data, size_t begin, size_t end, int worker, double *sums)
{
    for (size_t i = begin; i < end; i++)
        *sums += 1 / (double)(i + 1);
}

static void sums_have_the_same_bits_at_any_thread_count(void **state)
{
    double totals[7];
    for (int threads = 1; threads <= 7; threads++) {
        g_autoptr(tp_context) context = tp_context_new(threads, NULL);
        assert_true(
            tp_reduce(context, 100000, 37, add_inverses, NULL, 1, &totals[threads - 1], NULL));
        assert_true(totals[threads - 1] == totals[0]);
    }
    /* ln n + γ + 1/2n */
    assert_true(fabs(totals[0] - (log(1e5) + 0.5772156649 + 5e-6)) < 1e-9);
}

typedef struct {
    tp_context *context;
    int visits[20][100];
} grid;

static void visit_cells(void *data, size_t begin, size_t end, int worker)
{
    for (int *cell = (int *)data + begin; cell < (int *)data + end; cell++)
        ++*cell;
}

static gboolean visit_line(void *data, size_t line, int worker, GError **error)
{
    grid *self = data;
    return tp_parallel_ranges(self->context, 100, 7, visit_cells, self->visits[line], error);
}

static void nested_loops_visit_everything_once(void **state)
{
    g_autoptr(tp_context) context = tp_context_new(4, NULL);
    grid self = {context};
    assert_true(tp_parallel(context, 20, visit_line, &self, NULL));
    for (size_t cell = 0; cell < 2000; cell++)
        assert_int_equal(self.visits[cell / 100][cell % 100], 1);
}

static gboolean fail_from_five(void *data, size_t index, int worker, GError **error)
{
    g_usleep(index == 5 ? 3000 : 0);
    return index < 5 || tp_fail(error, TP_ERROR_INPUT, "task %zu", index);
}

static void a_loop_reports_its_first_error_or_its_cancellation(void **state)
{
    tp_listener listener = {0};
    g_autoptr(tp_context) context = tp_context_new(4, &listener);
    g_autoptr(GError) failure = NULL, cancellation = NULL;
    assert_false(tp_parallel(context, 100, fail_from_five, NULL, &failure));
    assert_string_equal(failure->message, "task 5");
    listener.cancelled = TRUE;
    assert_false(tp_parallel(context, 3, fail_from_five, NULL, &cancellation));
    assert_int_equal(cancellation->code, TP_ERROR_CANCELLED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_generator_is_splitmix64),
        cmocka_unit_test(the_logarithm_follows_the_c_librarys),
        cmocka_unit_test(an_impossible_allocation_is_an_error),
        cmocka_unit_test(sorting_keeps_the_order_of_equals),
        cmocka_unit_test(names_are_numbered_by_arrival),
        cmocka_unit_test(a_buffer_drains_all_in_order_or_fails),
        cmocka_unit_test(a_store_gives_back_what_it_spilled),
        cmocka_unit_test(sums_have_the_same_bits_at_any_thread_count),
        cmocka_unit_test(nested_loops_visit_everything_once),
        cmocka_unit_test(a_loop_reports_its_first_error_or_its_cancellation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
