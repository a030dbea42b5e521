#include "text/language/spelling_rules.h"

#include "text/language/detection.h"
#include "text/language/fold.h"
#include "text/language/korean_nouns.h"
#include "text/language/normaliser.h"
#include "text/language/stemmer.h"
#include "text/lists/wordlist.h"

enum {
    LOWER_CASE_ODDS = 8,
    SINGULAR_ODDS = 10,
};

gboolean tp_acronym_fact(char kind, const char *folded, char fact[TP_LONGEST_ACRONYM + 2])
{
    size_t length = 0;
    fact[0] = kind;
    for (; length < TP_LONGEST_ACRONYM && g_ascii_islower(folded[length]); length++)
        fact[length + 1] = g_ascii_toupper(folded[length]);
    fact[length + 1] = '\0';
    return length >= 2 && !folded[length];
}

static uint64_t count_of(const char *spelling, const tp_names *spellings, const uint64_t *counts)
{
    uint32_t number = tp_names_find_text(spellings, spelling);
    return number == TP_NONE ? 0 : counts[number];
}

/* "SVN" and "svn" are one word, but "AGE" and "age" are two. The lower-case form is taken for the
 * acronym if it is not much commoner, and neither has a plural nor is one. */
static void learn_acronym(tp_spelling_rules *rules, tp_stemmer *stemmer, const char *acronym,
                          const tp_names *spellings, const uint64_t *counts)
{
    g_autofree char *lower = g_ascii_strdown(acronym, -1);
    g_autofree char *titled = g_strconcat((char[]){*acronym, '\0'}, lower + 1, NULL);
    g_autofree char *plural = g_strconcat(lower, "s", NULL);
    uint64_t large = count_of(acronym, spellings, counts);
    uint64_t small = count_of(lower, spellings, counts) + count_of(titled, spellings, counts);
    char fact[TP_LONGEST_ACRONYM + 2];
    if (tp_is_listed(&rules->stop_words, lower))
        return;
    if (large > small && tp_acronym_fact(TP_ACRONYM_IN_ALL_CAPS, lower, fact))
        tp_names_add_text(&rules->learned, fact);
    if (!acronym[2] && !count_of(lower, spellings, counts))
        return; /* CU is not Cu, the element */
    g_auto(tp_buffer) stem = {0};
    tp_stem(stemmer, lower, &stem);
    if (small && LOWER_CASE_ODDS * large >= small &&
        SINGULAR_ODDS * count_of(plural, spellings, counts) < small &&
        (!g_str_has_suffix(lower, "s") || g_str_equal(tp_buffer_text(&stem), lower)) &&
        tp_acronym_fact(TP_ACRONYM_IN_ANY_CASE, lower, fact))
        tp_names_add_text(&rules->learned, fact);
}

static void add_folded(const tp_names *entries, tp_names *words)
{
    g_auto(tp_buffer) folded = {0};
    for (uint32_t i = 0; i < entries->count; i++) {
        folded.length = 0;
        tp_fold(tp_name(entries, i), tp_name_length(entries, i), &folded);
        tp_names_add_text(words, tp_buffer_text(&folded));
    }
}

static void add_stop_words(const tp_languages *languages, tp_names *words)
{
    for (size_t i = 0; i < languages->count; i++)
        tp_wordlist_folded(languages->items[i]->name, words);
    tp_wordlist_folded("borrowed", words);
    if (tp_latin_language(languages) == TP_ENGLISH) {
        tp_wordlist_folded("english", words);
        tp_wordlist_folded("abstracts", words);
        tp_wordlist_folded("fillers", words);
    }
}

gboolean tp_spelling_rules_learn(tp_context *context, const tp_corpus *corpus,
                                 const tp_text_options *options, tp_spelling_rules *rules,
                                 GError **error)
{
    const tp_names *spellings = &corpus->spellings;
    tp_languages languages;
    if (!tp_languages_parse(options->language, &languages, error))
        return FALSE;
    if (!languages.count)
        languages = tp_detect_languages(context, corpus);
    rules->language = tp_languages_text(&languages);
    rules->stem = !options->no_stem;
    rules->version = TP_KEYS_CURRENT;
    if (!options->no_default_stop_words)
        add_stop_words(&languages, &rules->stop_words);
    g_auto(tp_names) kept = {0};
    for (char **words = options->keep; words && *words; words++) {
        g_autofree char *list = g_utf8_make_valid(*words, -1);
        tp_wordlist_parse(g_strdelimit(list, " ", ','), &kept);
    }
    add_folded(&kept, &rules->kept);

    tp_stemmer stemmer = {0};
    if (rules->stem)
        tp_stemmer_init(&stemmer, tp_latin_language(&languages));
    for (uint32_t i = 0; i < spellings->count; i++) {
        const char *spelling = tp_name(spellings, i);
        size_t length = tp_name_length(spellings, i);
        if (length >= 2 && length <= TP_LONGEST_ACRONYM && g_ascii_isupper(spelling[1]) &&
            strspn(spelling, G_CSET_A_2_Z) == length)
            learn_acronym(rules, &stemmer, spelling, spellings, corpus->spelling_counts);
    }
    tp_stemmer_clear(&stemmer);
    return tp_learn_korean_nouns(spellings, corpus->spelling_counts, &rules->learned,
                                 &rules->stop_words, error) &&
           tp_names_ok(&rules->stop_words, error) && tp_names_ok(&rules->learned, error);
}

/* Adds to `kept` each fact whose word the rules would give one of the keys. */
static gboolean keep_facts(const tp_spelling_rules *rules, const tp_names *facts,
                           const tp_names *keys, tp_names *kept, GError **error)
{
    g_autoptr(tp_normaliser) normaliser = tp_normaliser_new(rules, error);
    g_auto(tp_buffer) key = {0};
    for (uint32_t i = 0; normaliser && i < facts->count; i++) {
        const char *fact = tp_name(facts, i);
        g_autofree char *word = g_ascii_strdown(fact, -1);
        if (*fact == TP_ACRONYM_IN_ALL_CAPS)
            *word = TP_ALL_CAPS;
        key.length = 0;
        tp_word_key(normaliser, word + (*fact == TP_ACRONYM_IN_ANY_CASE), &key);
        /* A fact of one letter is about the corpus as a whole. */
        if (!fact[1] || tp_is_listed(keys, fact) || tp_is_listed(keys, tp_buffer_text(&key)))
            tp_names_add_text(kept, fact);
    }
    return normaliser && tp_buffer_finish(&key, error) && tp_names_ok(kept, error);
}

/* A fact is needed if it leads a word to one of the keys, or else keeps it from one. */
gboolean tp_spelling_rules_narrow(tp_spelling_rules *rules, const tp_names *keys, GError **error)
{
    tp_spelling_rules fewer = *rules;
    fewer.learned = (tp_names){0};
    tp_names needed = {0};
    const gboolean done = keep_facts(rules, &rules->learned, keys, &fewer.learned, error) &&
                          keep_facts(rules, &fewer.learned, keys, &needed, error) &&
                          keep_facts(&fewer, &rules->learned, keys, &needed, error);
    tp_names_clear(&fewer.learned);
    tp_names_clear(&rules->learned);
    rules->learned = needed;
    return done && tp_names_sort(&rules->learned, error) &&
           tp_names_sort(&rules->stop_words, error);
}

void tp_spelling_rules_clear(tp_spelling_rules *rules)
{
    g_free(rules->language);
    tp_names_clear(&rules->stop_words);
    tp_names_clear(&rules->kept);
    tp_names_clear(&rules->learned);
}
