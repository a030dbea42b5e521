/* Single values: dates, identifiers, numbers and marked-up text. Every sample is invented. */
#include "unit.h"

#include "read/matrices/number.h"
#include "read/record/dates.h"
#include "read/record/identifiers.h"
#include "read/record/tidy.h"
#include "read/syntax/latex.h"
#include "read/syntax/markup.h"

static void assert_span(tp_span span, const char *expected)
{
    g_autofree char *text = g_strndup(tp_span_empty(span) ? "" : span.at, tp_span_length(span));
    assert_string_equal(text, expected);
}

/* Empties the buffer for the next case. */
static void assert_written(tp_buffer *out, const char *expected)
{
    assert_string_equal(tp_buffer_text(out), expected);
    out->length = 0;
}

static void a_year_is_found_in_any_spelling(void **state)
{
    static const char *const dates[] = {"2019",           "2019-03-14",   "14/03/2019",
                                        "March 14, 2019", "2019 Mar-Apr", "20190314",
                                        "3/14/19",        "14-Mar-19",    "2019-03-14T09:30:00Z"};
    for (size_t i = 0; i < G_N_ELEMENTS(dates); i++)
        assert_int_equal(tp_year_of(tp_span_of(dates[i])), 2019);
    assert_int_equal(tp_year_of(tp_span_of("3/14/87")), 1987);
    assert_int_equal(tp_year_of(tp_span_of("in press")), 0);
    assert_int_equal(tp_year_of(tp_span_of("")), 0);
}

static void a_doi_loses_what_surrounds_it(void **state)
{
    assert_span(tp_doi_of(tp_span_of("https://doi.org/10.5555/moss.7")), "10.5555/moss.7");
    assert_span(tp_doi_of(tp_span_of("10.5555/moss.7 [doi]")), "10.5555/moss.7");
    assert_span(tp_doi_of(tp_span_of("volume 10.5 of the series")), "");
    assert_span(tp_leading_doi(tp_span_of("doi: 10.5555/moss.7")), "10.5555/moss.7");
    assert_span(tp_leading_doi(tp_span_of("A reply to 10.5555/moss.7")), "");
}

static void a_pmid_is_only_a_number(void **state)
{
    assert_span(tp_pmid_of(tp_span_of("PMID: 123")), "123");
    assert_span(tp_pmid_of(tp_span_of("123.0")), "123");
    assert_span(tp_pmid_of(tp_span_of("0")), "");
    assert_span(tp_pmid_of(tp_span_of("PMC123")), "");
}

static void spaces_are_tidied(void **state)
{
    g_auto(tp_buffer) out = {0};
    const tp_span text = tp_span_of("  Moss \t grows\r\n\r\n\r\non\nstone ");
    tp_put_tidy(&out, text, FALSE);
    assert_written(&out, "Moss grows on stone");
    tp_put_tidy(&out, text, TRUE);
    assert_written(&out, "Moss grows\n\non\nstone");
}

static void a_formatted_id_gets_its_digits_back_unless_some_are_lost(void **state)
{
    static const char *const cases[][2] = {
        {"12,345,678", "12345678"}, {"1.2345678E+07", "12345678"}, {"1.23E+07", "1.23E+07"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(tp_buffer) room = {0};
        assert_span(tp_plain_number(tp_span_of(cases[i][0]), &room), cases[i][1]);
    }
}

static void latex_becomes_characters(void **state)
{
    g_auto(tp_buffer) out = {0};
    tp_put_unlatexed(&out, tp_span_of("{M}{\\\"o}ss \\& \\emph{fern}, CO$_2$, $\\beta$"));
    assert_written(&out, "Möss & fern, CO2, β");
}

static void a_less_than_sign_is_not_a_tag(void **state)
{
    g_auto(tp_buffer) out = {0};
    tp_put_unmarked(&out, tp_span_of("<i>Moss</i> &amp; caf&#233;, p<0.05, n>3"), TP_KNOWN_TAGS);
    assert_written(&out, "Moss & café, p<0.05, n>3");
}

static void a_cell_with_two_readings_follows_the_decimal_mark(void **state)
{
    static const struct {
        const char *text;
        char decimal;
        tp_cell_kind kind;
        double value;
    } cases[] = {
        {"12", '.', TP_CELL_PLAIN, 12},
        {"0.25", ',', TP_CELL_POINT, 0.25},
        {"0,25", '.', TP_CELL_COMMA, 0.25},
        {"1,250", '.', TP_CELL_COMMA_THREE, 1250},
        {"1,250", ',', TP_CELL_COMMA_THREE, 1.25},
        {"1.250", ',', TP_CELL_POINT_THREE, 1250},
    };
    double value = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_int_equal(tp_parse_cell(cases[i].text, cases[i].decimal, &value), cases[i].kind);
        assert_float_equal(value, cases[i].value, 1e-6);
    }
    assert_int_equal(tp_parse_cell("NA", '.', &value), TP_CELL_MISSING);
    assert_int_equal(tp_parse_cell("12%", '.', &value), TP_CELL_ROUGH);
    assert_int_equal(tp_parse_cell("moss", '.', &value), TP_CELL_TEXT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_year_is_found_in_any_spelling),
        cmocka_unit_test(a_doi_loses_what_surrounds_it),
        cmocka_unit_test(a_pmid_is_only_a_number),
        cmocka_unit_test(spaces_are_tidied),
        cmocka_unit_test(a_formatted_id_gets_its_digits_back_unless_some_are_lost),
        cmocka_unit_test(latex_becomes_characters),
        cmocka_unit_test(a_less_than_sign_is_not_a_tag),
        cmocka_unit_test(a_cell_with_two_readings_follows_the_decimal_mark),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
