#include "unit.h"

#include "text/corpus/spelling_table.h"

enum {
    BATCH = 1 << 16,
    BATCHES = 48,
};

/* Offers a batch of the word, if any, and `rare` more that never come again. Returns its number. */
static uint32_t offer(tp_spelling_table *table, const char *word, size_t rare)
{
    static uint64_t next = G_MAXUINT32;
    g_auto(tp_names) spellings = {0};
    g_auto(tp_buffer) tokens = {0};
    g_autofree uint32_t *counts = g_new0(uint32_t, rare + 1);
    tp_push(&tokens, tp_token, tp_names_add_text(&spellings, word) | TP_AFTER_BREAK);
    counts[0] = 1;
    for (size_t i = 0; i < rare; i++, next++)
        tp_names_add(&spellings, (const char *)&next, sizeof next);
    assert_true(tp_spelling_table_add_batch(table, &spellings, counts, &tokens, NULL));
    assert_true(*tp_items(&tokens, tp_token) & TP_AFTER_BREAK);
    return tp_spelling_of(*tp_items(&tokens, tp_token));
}

static void rare_words_stop_coming_in_but_new_common_ones_do_not(void **state)
{
    g_auto(tp_spelling_table) table = {0};
    for (int i = 0; i < BATCHES; i++)
        assert_int_equal(offer(&table, "early", BATCH), 1);
    assert_in_range(table.spellings.count, 1000000, 1200000);
    assert_int_equal(tp_items(&table.counts, uint64_t)[1], BATCHES);

    assert_int_equal(offer(&table, "late", 0), 0);
    const uint32_t number = offer(&table, "late", 0);
    assert_string_equal(tp_name(&table.spellings, number), "late");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rare_words_stop_coming_in_but_new_common_ones_do_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
