/* Rows of separated values. Every sample is invented. */
#include "unit.h"

#include "base/hash.h"
#include "read/syntax/rows.h"

static void quotes_protect_separators_and_line_ends(void **state)
{
    g_auto(tp_rows) rows = {tp_span_of("a,\"b,\n\"\"c\"\"\", d \r\n\n,,\ne,,\n"), ','};
    assert_true(tp_rows_next(&rows));
    assert_int_equal(rows.count, 3);
    assert_string_equal(rows.cells[1], "b,\n\"c\"");
    assert_string_equal(rows.cells[2], "d");
    assert_true(tp_rows_next(&rows));
    assert_string_equal(rows.cells[0], "e");
    assert_int_equal(tp_row_width(&rows), 1);
    assert_false(tp_rows_next(&rows));
    assert_false(rows.unclosed);
}

static void a_quote_that_never_closes_is_reported(void **state)
{
    g_auto(tp_rows) rows = {tp_span_of("a,b\nc,\"moss\nfern\n"), ','};
    assert_true(tp_rows_next(&rows));
    assert_false(tp_rows_next(&rows));
    assert_true(rows.unclosed);
}

static void the_separator_is_the_one_that_splits_evenly(void **state)
{
    double share = 0;
    assert_int_equal(tp_choose_separator(tp_span_of("id;text\n1;a, b, c\n2;d\n3;e, f\n"), &share),
                     ';');
    assert_float_equal(share, 1, 1e-6);
    assert_int_equal(tp_choose_separator(tp_span_of("id\ttext\n1\ta; b\n2\tc\n"), &share), '\t');
    assert_int_equal(tp_choose_separator(tp_span_of("moss\nfern\n"), &share), TP_ONE_COLUMN);
}

/* Pieces are parsed apart, so a cut inside a quoted cell would lose or invent records. */
static void any_prefix_is_cut_at_the_end_of_a_row(void **state)
{
    static const char *const cells[] = {"moss", "\"a,b\"", "\"two\nlines\"", "\"say \"\"hi\"\"\"",
                                        ""};
    g_auto(tp_buffer) text = {0};
    gboolean is_row_end[2048] = {0};
    uint64_t seed = 1;
    for (int row = 0; row < 40; row++) {
        tp_printf(&text, "%d", row);
        for (int column = 0; column < 2; column++)
            tp_printf(&text, ",%s", cells[tp_random(&seed) % G_N_ELEMENTS(cells)]);
        tp_put_char(&text, '\n');
        is_row_end[text.length] = TRUE;
    }
    for (size_t length = 1, last_end = 0; length <= text.length; length++) {
        last_end = is_row_end[length] ? length : last_end;
        const char *cut = tp_cut_rows(',', (tp_span){text.data, text.data + length});
        assert_int_equal(cut ? cut - text.data : 0, last_end);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quotes_protect_separators_and_line_ends),
        cmocka_unit_test(a_quote_that_never_closes_is_reported),
        cmocka_unit_test(the_separator_is_the_one_that_splits_evenly),
        cmocka_unit_test(any_prefix_is_cut_at_the_end_of_a_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
