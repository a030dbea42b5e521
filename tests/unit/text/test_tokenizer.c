#include "unit.h"

#include "text/language/tokenizer.h"

/* Checks the tokens, written with a space between and a sign for each of these marks before. */
static void assert_tokens(const char *text, tp_token shown, const char *expected)
{
    static const struct {
        tp_token mark;
        char sign;
    } signs[] = {{TP_STARTS_SENTENCE, '^'},
                 {TP_AFTER_BREAK, '|'},
                 {TP_AFTER_HYPHEN, '~'},
                 {TP_BRACKETED, '('},
                 {TP_AFTER_NUMBER, '#'}};
    g_autoptr(tp_tokenizer) tokenizer = tp_tokenizer_new(NULL, NULL);
    g_auto(tp_token_list) list = {0};
    g_auto(tp_buffer) found = {0};
    assert_true(tp_tokenize(tokenizer, text, strlen(text), &list, NULL));
    for (size_t i = 0; i < tp_count(&list.tokens, tp_token); i++) {
        const tp_token token = tp_items(&list.tokens, tp_token)[i];
        tp_put(&found, i ? " " : "");
        for (size_t s = 0; s < G_N_ELEMENTS(signs); s++)
            if (token & shown & signs[s].mark)
                tp_put_char(&found, signs[s].sign);
        tp_put(&found, tp_name(&list.spellings, tp_spelling_of(token)));
    }
    assert_string_equal(tp_buffer_text(&found), expected);
}

static void a_hyphen_parts_plain_words_but_not_names(void **state)
{
    assert_tokens("amyloid-beta IL-6 PD-L1 non-invasive 5-10", TP_AFTER_HYPHEN,
                  "amyloid ~beta IL-6 PD-L1 non-invasive 5 ~10");
}

static void titles_and_initials_end_no_sentence(void **state)
{
    assert_tokens("Ask Dr. Plum. Then John F. Pear came", TP_STARTS_SENTENCE,
                  "^Ask Dr Plum ^Then John F Pear came");
}

static void addresses_times_and_long_numbers_leave_a_break(void **state)
{
    assert_tokens("see 10.1000/fig at 10:30 or 12.5@example.org in 1999 again", TP_AFTER_BREAK,
                  "|see |at |or |in |again");
}

static void only_a_whole_bracket_is_marked(void **state)
{
    assert_tokens("a (MCI) b (α-syn; c) (two words) (long-term care)", TP_BRACKETED,
                  "a (MCI b (α syn c two words long term care");
}

static void a_word_knows_that_it_follows_a_number(void **state)
{
    assert_tokens("5 pears, 250 figs, 1000-fold, in 1999, plums", TP_AFTER_NUMBER,
                  "5 #pears #figs #fold in plums");
}

static void scripts_without_spaces_are_cut_into_words(void **state)
{
    assert_tokens("经济和教育", 0, "经济 和 教育");
    assert_tokens("AI를 3명이 경제(經濟)에", 0, "AI 를 3 경제 에");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hyphen_parts_plain_words_but_not_names),
        cmocka_unit_test(titles_and_initials_end_no_sentence),
        cmocka_unit_test(addresses_times_and_long_numbers_leave_a_break),
        cmocka_unit_test(only_a_whole_bracket_is_marked),
        cmocka_unit_test(a_word_knows_that_it_follows_a_number),
        cmocka_unit_test(scripts_without_spaces_are_cut_into_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
