#include "unit.h"

#include "text/language/normaliser.h"

/* Lends the spelling's key until the second call after this one. */
static const char *key_of(const tp_spelling_rules *rules, const char *spelling)
{
    static char keys[2][128];
    static size_t turn;
    g_autoptr(tp_normaliser) normaliser = tp_normaliser_new(rules, NULL);
    g_auto(tp_buffer) key = {0};
    tp_word_key(normaliser, spelling, &key);
    g_strlcpy(keys[++turn % 2], tp_buffer_text(&key), sizeof *keys);
    return keys[turn % 2];
}

static const tp_spelling_rules english = {"english", TRUE, TP_KEYS_CURRENT};

/* Each line holds spellings with spaces between; any two must have the same key, or none may. */
static void compare_keys(const tp_spelling_rules *rules, const char *const *lines, gboolean same)
{
    for (; *lines; lines++) {
        g_auto(GStrv) words = g_strsplit(*lines, " ", -1);
        for (char **one = words; *one; one++)
            for (char **other = one + 1; *other; other++)
                if (g_str_equal(key_of(rules, *one), key_of(rules, *other)) != same)
                    fail_msg("%s and %s have %s", *one, *other, same ? "two keys" : "one key");
    }
}

static void inflected_forms_share_a_key(void **state)
{
    static const char *const lines[] = {"cell cells Cells cell's",
                                        "treat treats treated treating",
                                        "hope hoped hoping",
                                        "run runs running ran",
                                        "study studies studied studying",
                                        "fly flies flying",
                                        "virus viruses",
                                        "diagnosis diagnoses",
                                        "control controlled controlling",
                                        "illness illnesses",
                                        "family families",
                                        "child children children's",
                                        "university universities",
                                        "activate activated activating",
                                        "organization organizations",
                                        "rapid rapidly",
                                        "committee committees",
                                        "add added adding",
                                        "survey surveys surveyed",
                                        "box boxes",
                                        "install installed installs",
                                        "die died dying",
                                        "approach approaches",
                                        "tomato tomatoes",
                                        NULL};
    compare_keys(&english, lines, TRUE);
}

static void british_and_american_spellings_share_a_key(void **state)
{
    static const char *const lines[] = {"tumour tumors",
                                        "behavioural behavioral",
                                        "oesophageal esophageal",
                                        "anaemia anemia",
                                        "foetus fetuses",
                                        "diarrhoea diarrhea",
                                        "paediatric pediatric",
                                        "faeces feces",
                                        "randomised randomize",
                                        "immunisation immunization",
                                        "analyse analyzed",
                                        "centre centers centred",
                                        "fibres fiber",
                                        "analogue analogs",
                                        "sulphate sulfate",
                                        "modelling modeled",
                                        "defences defense",
                                        "programme programs",
                                        "ageing aging",
                                        "fertiliser fertilizers",
                                        "haemorrhage hemorrhages",
                                        "litre liter",
                                        "favourite favorite",
                                        "oedema edema",
                                        NULL};
    compare_keys(&english, lines, TRUE);
}

static void different_words_have_different_keys(void **state)
{
    static const char *const lines[] = {"organ organic organism organization",
                                        "immune immunity immunization",
                                        "house housing",
                                        "universe university universal",
                                        "general generate generation generic generous",
                                        "community communism communication",
                                        "experiment experience",
                                        "animal animation",
                                        "police policy",
                                        "new news",
                                        "unit united",
                                        "market marketing",
                                        "hop hope",
                                        "poet pet",
                                        "tour tor",
                                        "basis base",
                                        "product production productive",
                                        "import important",
                                        "depart department",
                                        NULL};
    compare_keys(&english, lines, FALSE);
}

static void case_accents_hyphens_and_greek_letters_make_no_difference(void **state)
{
    static const char *const lines[] = {
        "Aβ42 Abeta42 abeta-42", "IL-6 il6",   "NF-κB NFkappaB",       "naïve nai\u0308ve Naive",
        "Sjögren's Sjogren",     "cafés cafe", "co-operate cooperate", NULL};
    compare_keys(&english, lines, TRUE);
}

/* The keys that models of format 1 hold. */
static void the_first_keys_are_snowballs_stems(void **state)
{
    const tp_spelling_rules old = {"english", TRUE, TP_KEYS_OF_FORMAT_1};
    assert_string_equal(key_of(&old, "organization"), "organ");
    assert_string_equal(key_of(&old, "housing"), "hous");
    assert_string_equal(key_of(&old, "tumours"), "tumour");
    assert_string_equal(key_of(&(tp_spelling_rules){"chinese", TRUE, TP_KEYS_OF_FORMAT_1}, "税"),
                        "_税");
    assert_string_equal(key_of(&(tp_spelling_rules){"chinese", TRUE, TP_KEYS_CURRENT}, "税"), "税");
}

static void a_key_shows_the_kind_of_its_word(void **state)
{
    tp_spelling_rules rules = english;
    tp_names_add_text(&rules.stop_words, "the");
    tp_names_add_text(&rules.kept, "cells");
    assert_string_equal(key_of(&rules, "The"), "_the");
    assert_string_equal(key_of(&rules, "Cells"), "=cells");
    assert_string_equal(key_of(&rules, "MSCs"), "MSC");
    assert_string_equal(key_of(&rules, "10mL"), "_10ml");
    assert_string_equal(key_of(&rules, "ML"), "ML");
    tp_names_clear(&rules.stop_words);
    tp_names_clear(&rules.kept);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(inflected_forms_share_a_key),
        cmocka_unit_test(british_and_american_spellings_share_a_key),
        cmocka_unit_test(different_words_have_different_keys),
        cmocka_unit_test(case_accents_hyphens_and_greek_letters_make_no_difference),
        cmocka_unit_test(the_first_keys_are_snowballs_stems),
        cmocka_unit_test(a_key_shows_the_kind_of_its_word),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
