#include "unit.h"

#include "text/language/korean.h"
#include "text/language/korean_nouns.h"

/* Learns from words that are each followed by their count, amid ample other text. Then checks the
 * noun that is found in `word`. */
static void assert_noun(const char *corpus, const char *word, const char *expected)
{
    g_auto(tp_names) spellings = {0}, nouns = {0}, verbs = {0};
    g_auto(GStrv) cells = g_strsplit(corpus, " ", -1);
    uint64_t counts[16] = {100000};
    tp_names_add_text(&spellings, "바다를");
    for (char **cell = cells; *cell; cell += 2)
        counts[tp_names_add_text(&spellings, cell[0])] = g_ascii_strtoull(cell[1], NULL, 10);
    assert_true(tp_learn_korean_nouns(&spellings, counts, &nouns, &verbs, NULL));
    g_autofree char *noun = g_strndup(word, tp_korean_noun(&nouns, word, strlen(word)));
    assert_string_equal(noun, expected);
}

static void a_noun_sheds_a_chain_of_endings(void **state)
{
    assert_noun("국민을 9 국민에게 3 국민들이 5 국민들에게는 2", "국민들에게는", "국민");
    assert_noun("최선 1 최선의 9", "최선의", "최선");
    assert_noun("포함된 3 포함하여 2", "포함하여", "포함");
}

static void a_noun_keeps_a_last_syllable_that_looks_like_an_ending(void **state)
{
    assert_noun("코를 3 코로나 500 코로나는 2", "코로나", "코로나");
    assert_noun("천안에 2 천안함 29 천안함의 1", "천안함", "천안함");
    assert_noun("만델라 15", "만델라", "만델라");
    assert_noun("기업에 900 기업인 20 기업인에게 9", "기업인", "기업인");
    assert_noun("회의를 5 각료회의 2", "각료회의", "각료회의");
}

static void a_common_noun_with_a_particle_is_no_name(void **state)
{
    assert_noun("경제를 300 경제도 12", "경제도", "경제");
}

static void verbs_and_adjectives_have_no_noun(void **state)
{
    assert_noun("만들자 9 만들고 9 만들면 2", "만들자", "");
    assert_noun("철저히 30 철저하게 9 철저한 20 철저를 1", "철저한", "");
    assert_noun("먹었다 9", "먹었다", "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_noun_sheds_a_chain_of_endings),
        cmocka_unit_test(a_noun_keeps_a_last_syllable_that_looks_like_an_ending),
        cmocka_unit_test(a_common_noun_with_a_particle_is_no_name),
        cmocka_unit_test(verbs_and_adjectives_have_no_noun),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
