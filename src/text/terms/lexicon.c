#include "text/terms/lexicon.h"

#include "base/memory.h"
#include "text/language/language.h"

static const float lone_character_readability = 0.3F;

static void clear_terms(tp_lexicon *lexicon)
{
    tp_names_clear(&lexicon->keys);
    tp_buffer_clear(&lexicon->terms);
    tp_names_clear(&lexicon->patterns);
    tp_buffer_clear(&lexicon->entries);
    tp_buffer_clear(&lexicon->yields);
}

tp_lexicon *tp_lexicon_copy(const tp_lexicon *lexicon, GError **error)
{
    const tp_spelling_rules *rules = &lexicon->spelling;
    g_autoptr(tp_lexicon) copy = g_new(tp_lexicon, 1);
    *copy = (tp_lexicon){{g_strdup(rules->language), rules->stem, rules->version},
                         lexicon->split,
                         .struck = g_strdup(lexicon->struck)};
    tp_names_add_all(&copy->spelling.stop_words, &rules->stop_words);
    tp_names_add_all(&copy->spelling.kept, &rules->kept);
    tp_names_add_all(&copy->spelling.learned, &rules->learned);
    tp_names_add_all(&copy->keys, &lexicon->keys);
    tp_names_add_all(&copy->labels, &lexicon->labels);
    tp_names_add_all(&copy->patterns, &lexicon->patterns);
    tp_names_add_all(&copy->notices, &lexicon->notices);
    tp_names_add_all(&copy->too_common, &lexicon->too_common);
    tp_put_bytes(&copy->terms, lexicon->terms.data, lexicon->terms.length);
    tp_put_bytes(&copy->entries, lexicon->entries.data, lexicon->entries.length);
    tp_put_bytes(&copy->yields, lexicon->yields.data, lexicon->yields.length);
    return tp_names_ok(&copy->spelling.stop_words, error) &&
                   tp_names_ok(&copy->spelling.kept, error) &&
                   tp_names_ok(&copy->spelling.learned, error) && tp_lexicon_ok(copy, error)
               ? g_steal_pointer(&copy)
               : NULL;
}

void tp_lexicon_free(tp_lexicon *lexicon)
{
    if (!lexicon)
        return;
    clear_terms(lexicon);
    tp_spelling_rules_clear(&lexicon->spelling);
    tp_names_clear(&lexicon->labels);
    tp_names_clear(&lexicon->notices);
    tp_names_clear(&lexicon->too_common);
    g_free(lexicon->struck);
    g_free(lexicon);
}

float tp_term_readability(const tp_lexicon *lexicon, size_t term)
{
    const tp_term *own = tp_term_at(lexicon, term);
    const char *key = tp_name(&lexicon->keys, term);
    if (own->is_weighted)
        return 1;
    /* A lone Chinese character is as often a piece of a word that ICU does not know. */
    return own->is_bound                               ? 0
           : tp_is_cjk(key) && !*g_utf8_next_char(key) ? lone_character_readability
                                                       : 1;
}

void tp_lexicon_add_entry(tp_lexicon *lexicon, const char *pattern, const uint32_t *terms,
                          size_t count, gboolean consumes)
{
    consumes = consumes && strchr(pattern, ' '); /* a single word has no parts to consume */
    if (!count && !consumes)
        return;
    tp_names_add_text(&lexicon->patterns, pattern);
    tp_push(&lexicon->entries, tp_lexicon_entry, tp_count(&lexicon->yields, uint32_t), count,
            consumes);
    tp_put_bytes(&lexicon->yields, terms, count * sizeof *terms);
}

gboolean tp_lexicon_ok(tp_lexicon *lexicon, GError **error)
{
    return tp_names_ok(&lexicon->keys, error) && tp_buffer_finish(&lexicon->terms, error) &&
           tp_names_ok(&lexicon->labels, error) && tp_names_ok(&lexicon->patterns, error) &&
           tp_buffer_finish(&lexicon->entries, error) &&
           tp_buffer_finish(&lexicon->yields, error) && tp_names_ok(&lexicon->notices, error) &&
           tp_names_ok(&lexicon->too_common, error);
}

static gboolean copy_entry(tp_lexicon *lexicon, const tp_lexicon *old, uint32_t index,
                           const uint32_t *numbers, tp_buffer *kept, GError **error)
{
    const tp_lexicon_entry *entry = tp_items(&old->entries, tp_lexicon_entry) + index;
    kept->length = 0;
    for (size_t i = entry->first; i < entry->first + entry->count; i++) {
        uint32_t number = numbers[tp_items(&old->yields, uint32_t)[i]];
        if (number != TP_NONE)
            tp_push(kept, uint32_t, number);
    }
    tp_lexicon_add_entry(lexicon, tp_name(&old->patterns, index), tp_items(kept, uint32_t),
                         tp_count(kept, uint32_t), entry->consumes);
    return tp_buffer_finish(kept, error);
}

gboolean tp_lexicon_renumber(tp_lexicon *lexicon, const uint32_t *numbers, size_t count,
                             GError **error)
{
    g_autofree uint32_t *olds = tp_new0(uint32_t, count, error);
    if (!olds)
        return FALSE;
    tp_lexicon old = *lexicon;
    lexicon->keys = lexicon->patterns = (tp_names){0};
    lexicon->terms = lexicon->entries = lexicon->yields = (tp_buffer){0};
    for (uint32_t i = 0; i < old.keys.count; i++)
        if (numbers[i] != TP_NONE)
            olds[numbers[i]] = i;
    for (size_t i = 0; i < count; i++) {
        tp_names_add(&lexicon->keys, tp_name(&old.keys, olds[i]),
                     tp_name_length(&old.keys, olds[i]));
        tp_put_bytes(&lexicon->terms, tp_term_at(&old, olds[i]), sizeof(tp_term));
    }
    g_auto(tp_buffer) kept = {0};
    gboolean done = TRUE;
    for (uint32_t i = 0; done && i < old.patterns.count; i++)
        done = copy_entry(lexicon, &old, i, numbers, &kept, error);
    clear_terms(&old);
    return done && tp_lexicon_ok(lexicon, error);
}

uint32_t tp_lexicon_term(const tp_lexicon *lexicon, const char *pattern)
{
    uint32_t index = tp_names_find_text(&lexicon->patterns, pattern);
    const tp_lexicon_entry *entry =
        index == TP_NONE ? NULL : tp_items(&lexicon->entries, tp_lexicon_entry) + index;
    return entry && entry->count ? tp_items(&lexicon->yields, uint32_t)[entry->first] : TP_NONE;
}
