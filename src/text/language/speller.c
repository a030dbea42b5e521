#include "text/language/speller.h"

#include <errno.h>

#include "text/language/detection.h"
#include "text/language/fold.h"
#include "text/language/korean.h"
#include "text/language/stemmer.h"
#include "text/lists/wordlist.h"

enum {
    LONGEST_ACRONYM = 4, /* longer runs of capitals are mostly headings and emphasis */
    FIRST_BYTE_PAST_LATIN = 0xCA,
    /* Kinds of learned fact: */
    ACRONYM_IN_ANY_CASE = 'a',  /* "svn" is "SVN" */
    ACRONYM_WHEN_SHOUTED = 's', /* "AIDS" in a title in capitals */
};

struct tp_speller {
    const tp_spelling_rules *rules;
    tp_stemmer latin, other; /* by the word's script */
    int traits;              /* of all the languages */
    tp_names links, elisions, inflections;
    tp_buffer folded;
};

/* The language of the words in Latin letters: English, within text of another script. */
static const tp_language *latin_language(const tp_languages *languages)
{
    for (size_t i = 0; i < languages->count; i++)
        if (tp_is_written_in(languages->items[i], G_UNICODE_SCRIPT_LATIN))
            return languages->items[i];
    return TP_ENGLISH;
}

static const tp_language *other_language(const tp_languages *languages)
{
    for (size_t i = 0; i < languages->count; i++)
        if (languages->items[i]->script != G_UNICODE_SCRIPT_LATIN)
            return languages->items[i];
    return NULL;
}

tp_speller *tp_speller_new(const tp_spelling_rules *rules, GError **error)
{
    tp_languages languages;
    if (!tp_languages_parse(rules->language, &languages, error))
        return NULL;
    tp_speller *speller = g_new0(tp_speller, 1);
    speller->rules = rules;
    for (size_t i = 0; i < languages.count; i++)
        speller->traits |= languages.items[i]->traits;
    tp_wordlist_built_in("links", &speller->links);
    tp_wordlist_built_in("elisions", &speller->elisions);
    if (rules->stop_words.count)
        tp_wordlist_built_in("japanese-inflections", &speller->inflections);
    const tp_language *other = other_language(&languages);
    if (rules->stem)
        tp_stemmer_init(&speller->latin, latin_language(&languages));
    if (rules->stem && other)
        tp_stemmer_init(&speller->other, other);
    return speller;
}

void tp_speller_free(tp_speller *speller)
{
    if (!speller)
        return;
    tp_stemmer_clear(&speller->latin);
    tp_stemmer_clear(&speller->other);
    tp_names_clear(&speller->links);
    tp_names_clear(&speller->elisions);
    tp_names_clear(&speller->inflections);
    tp_buffer_clear(&speller->folded);
    g_free(speller);
}

/* The first apostrophe, or NULL; *after gets what follows it. */
static const char *find_apostrophe(const char *text, const char **after)
{
    for (; *text; text++) {
        if (*text == '\'' || (*text == '\xE2' && g_str_has_prefix(text, "’"))) {
            *after = g_utf8_next_char(text);
            return text;
        }
    }
    return NULL;
}

static const char *without_elision(const tp_speller *speller, const char *spelling)
{
    const char *after = NULL;
    const char *apostrophe = speller->traits & TP_ELIDES ? find_apostrophe(spelling, &after) : NULL;
    if (!apostrophe || !*after)
        return spelling;
    g_autofree char *before = g_ascii_strdown(spelling, apostrophe - spelling);
    return tp_names_find_text(&speller->elisions, before) == TP_NONE ? spelling : after;
}

/* The length without 's, or without a Turkish name's ending. */
static size_t without_possessive(const tp_speller *speller, const char *spelling)
{
    const char *after = spelling, *apostrophe = NULL;
    while ((apostrophe = find_apostrophe(after, &after)))
        if (apostrophe > spelling && ((speller->traits & TP_QUOTES_ENDINGS) ||
                                      (g_ascii_tolower(*after) == 's' && !after[1])))
            return (size_t)(apostrophe - spelling);
    return strlen(spelling);
}

/* Whether it has a capital past its first letter. */
static gboolean has_inner_capital(const char *spelling, size_t length)
{
    for (const char *at = g_utf8_next_char(spelling); at < spelling + length;
         at = g_utf8_next_char(at))
        if ((guchar)*at < 0x80 ? g_ascii_isupper(*at) : g_unichar_isupper(g_utf8_get_char(at)))
            return TRUE;
    return FALSE;
}

/* If the folded word is a few plain letters, writes the learned fact of that kind about it. */
static gboolean spell_fact(char kind, const char *folded, char fact[LONGEST_ACRONYM + 2])
{
    size_t length = 0;
    fact[0] = kind;
    for (; length < LONGEST_ACRONYM && g_ascii_islower(folded[length]); length++)
        fact[length + 1] = g_ascii_toupper(folded[length]);
    fact[length + 1] = '\0';
    return length >= 2 && !folded[length];
}

static tp_word_kind put_marked(char mark, const char *word, tp_word_kind kind, tp_buffer *key)
{
    tp_put_char(key, mark);
    tp_put(key, word);
    return kind;
}

static const char *fold(tp_speller *speller, const char *word, size_t length)
{
    speller->folded.length = 0;
    const char *capital = NULL;
    /* Before a dot of its own, I is part of İ. */
    while ((speller->traits & TP_DOTLESS_I) && (capital = memchr(word, 'I', length)) &&
           !g_str_has_prefix(capital, "I\u0307")) {
        tp_fold(word, (size_t)(capital - word), &speller->folded);
        tp_put(&speller->folded, "ı");
        length -= (size_t)(capital + 1 - word);
        word = capital + 1;
    }
    tp_fold(word, length, &speller->folded);
    return tp_buffer_text(&speller->folded);
}

static gboolean is_listed(const tp_names *list, const char *word)
{
    return tp_names_find_text(list, word) != TP_NONE;
}

/* Cuts the folded word down to its noun. Says whether it had one of two syllables or more. */
static gboolean keep_korean_noun(tp_speller *speller)
{
    tp_buffer *word = &speller->folded;
    size_t length = tp_korean_noun(&speller->rules->learned, word->data, word->length);
    word->length = length ? length : word->length;
    return length && *g_utf8_next_char(tp_buffer_text(word));
}

/* ICU cuts Japanese verbs into a stem and pieces of hiragana. */
static gboolean is_japanese_inflection(const tp_speller *speller, const char *word)
{
    const char *last = g_utf8_prev_char(word + strlen(word));
    if (*last != '\xE3' || !is_listed(&speller->inflections, last))
        return FALSE;
    while (g_unichar_get_script(g_utf8_get_char(word)) == G_UNICODE_SCRIPT_HIRAGANA)
        word = g_utf8_next_char(word);
    return !*word || g_str_equal(last, "っ");
}

static gboolean has_letter(const char *word)
{
    while (*word && !g_unichar_isalpha(g_utf8_get_char(word)))
        word = g_utf8_next_char(word);
    return *word != '\0';
}

tp_word_kind tp_speller_key(tp_speller *speller, const char *spelling, tp_buffer *key)
{
    const tp_spelling_rules *rules = speller->rules;
    gboolean shouted = *spelling == TP_SHOUTED;
    spelling += shouted;
    spelling = without_elision(speller, spelling);
    size_t length = without_possessive(speller, spelling);
    gboolean capitals = !shouted && length && has_inner_capital(spelling, length);
    if (capitals && rules->stem && length > 2 && spelling[length - 1] == 's' &&
        g_ascii_isupper(spelling[length - 2]))
        length--; /* MSCs */
    const char *folded = fold(speller, spelling, length);
    if (speller->folded.failure)
        key->failure = ENOMEM;

    gboolean kept = is_listed(&rules->kept, folded), stop = is_listed(&rules->stop_words, folded);
    if (!kept && !stop && rules->stem && tp_is_hangul(folded)) {
        stop = !keep_korean_noun(speller) || is_listed(&rules->stop_words, folded);
        kept = is_listed(&rules->kept, folded);
    }
    if (kept)
        return put_marked('=', folded, TP_WORD_CONTENT, key);
    char fact[LONGEST_ACRONYM + 2];
    if (spell_fact(shouted ? ACRONYM_WHEN_SHOUTED : ACRONYM_IN_ANY_CASE, folded, fact) &&
        (capitals ? !stop || strlen(folded) < LONGEST_ACRONYM : is_listed(&rules->learned, fact))) {
        if (is_listed(&rules->stop_words, fact + 1))
            return put_marked('_', fact + 1, TP_WORD_STOP, key);
        tp_put(key, fact + 1);
        return TP_WORD_CONTENT;
    }
    if (stop) {
        gboolean link = is_listed(&speller->links, folded);
        return put_marked('_', folded, link ? TP_WORD_LINK : TP_WORD_STOP, key);
    }
    if (!has_letter(folded))
        return put_marked('_', folded, *folded ? TP_WORD_NUMBER : TP_WORD_STOP, key);
    if (is_japanese_inflection(speller, folded))
        return put_marked('_', folded, TP_WORD_STOP, key);
    if (!*g_utf8_next_char(folded))
        return put_marked('_', folded, TP_WORD_LETTER, key);
    tp_stem((guchar)*folded < FIRST_BYTE_PAST_LATIN ? &speller->latin : &speller->other, folded,
            key);
    return TP_WORD_CONTENT;
}

static void show_word(tp_speller *speller, const char *spelling, gboolean first, gboolean last,
                      tp_buffer *label)
{
    gboolean shouted = *spelling == TP_SHOUTED;
    spelling += shouted;
    spelling = first ? without_elision(speller, spelling) : spelling;
    size_t length = last ? without_possessive(speller, spelling) : strlen(spelling);
    g_autofree char *lower =
        shouted && !strpbrk(spelling + strspn(spelling, G_CSET_DIGITS), G_CSET_DIGITS)
            ? g_utf8_strdown(spelling, (gssize)length)
            : NULL;
    size_t start = label->length;
    tp_compose(lower ? lower : spelling, lower ? strlen(lower) : length, label);
    const char *word = label->length > start ? tp_buffer_text(label) + start : "";
    if (!label->failure && speller->rules->stem && tp_is_hangul(word) &&
        !is_listed(&speller->rules->kept, word)) {
        size_t noun = tp_korean_noun(&speller->rules->learned, word, label->length - start);
        label->length = noun ? start + noun : label->length;
    }
}

void tp_speller_show(tp_speller *speller, const tp_names *spellings, const tp_token *tokens,
                     size_t count, tp_buffer *label)
{
    for (size_t i = 0; i < count; i++) {
        if (i && !(tokens[i] & TP_AFTER_NOTHING))
            tp_put_char(label, tokens[i] & TP_AFTER_HYPHEN ? '-' : ' ');
        show_word(speller, tp_name(spellings, tp_spelling_of(tokens[i])), i == 0, i + 1 == count,
                  label);
    }
}

static uint64_t count_of(const char *spelling, const tp_names *spellings, const uint64_t *counts)
{
    uint32_t number = tp_names_find_text(spellings, spelling);
    return number == TP_NONE ? 0 : counts[number];
}

/* Capitals alone cannot tell "AGE" and "age", two words, from "SVN" and "svn", one; their counts,
 * and whether the small one has a plural, can. */
static void learn_acronym(tp_spelling_rules *rules, tp_speller *speller, const char *acronym,
                          const tp_names *spellings, const uint64_t *counts)
{
    g_autofree char *lower = g_ascii_strdown(acronym, -1);
    g_autofree char *titled = g_strconcat((char[]){*acronym, '\0'}, lower + 1, NULL);
    g_autofree char *plural = g_strconcat(lower, "s", NULL);
    uint64_t large = count_of(acronym, spellings, counts);
    uint64_t small = count_of(lower, spellings, counts) + count_of(titled, spellings, counts);
    char fact[LONGEST_ACRONYM + 2];
    if (is_listed(&rules->stop_words, lower))
        return;
    if (large > small && spell_fact(ACRONYM_WHEN_SHOUTED, lower, fact))
        tp_names_add_text(&rules->learned, fact);
    g_auto(tp_buffer) stem = {0};
    tp_stem(&speller->latin, lower, &stem);
    if (small && 8 * large >= small && 10 * count_of(plural, spellings, counts) < small &&
        (!g_str_has_suffix(lower, "s") || g_str_equal(tp_buffer_text(&stem), lower)) &&
        spell_fact(ACRONYM_IN_ANY_CASE, lower, fact))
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
    if (latin_language(languages) == TP_ENGLISH) {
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
    if (!options->no_default_stop_words)
        add_stop_words(&languages, &rules->stop_words);
    g_auto(tp_names) kept = {0};
    for (char **words = options->keep; words && *words; words++) {
        g_autofree char *list = g_utf8_make_valid(*words, -1);
        tp_wordlist_parse(g_strdelimit(list, " ", ','), &kept);
    }
    add_folded(&kept, &rules->kept);

    g_autoptr(tp_speller) speller = tp_speller_new(rules, error);
    if (!speller)
        return FALSE;
    for (uint32_t i = 0; i < spellings->count; i++) {
        const char *spelling = tp_name(spellings, i);
        size_t length = tp_name_length(spellings, i);
        if (length >= 2 && length <= LONGEST_ACRONYM && g_ascii_isupper(spelling[1]) &&
            strspn(spelling, G_CSET_A_2_Z) == length)
            learn_acronym(rules, speller, spelling, spellings, corpus->spelling_counts);
    }
    return tp_learn_korean(corpus, &rules->learned, error) &&
           tp_names_ok(&rules->stop_words, error) && tp_names_ok(&rules->learned, error);
}

/* Adds to `kept` each fact whose word the rules would give one of the keys. */
static gboolean keep_facts(const tp_spelling_rules *rules, const tp_names *facts,
                           const tp_names *keys, tp_names *kept, GError **error)
{
    g_autoptr(tp_speller) speller = tp_speller_new(rules, error);
    g_auto(tp_buffer) key = {0};
    for (uint32_t i = 0; speller && i < facts->count; i++) {
        const char *fact = tp_name(facts, i);
        g_autofree char *word = g_ascii_strdown(fact, -1);
        if (*fact == ACRONYM_WHEN_SHOUTED)
            *word = TP_SHOUTED;
        key.length = 0;
        tp_speller_key(speller, word + (*fact == ACRONYM_IN_ANY_CASE), &key);
        /* A fact of one letter is about the corpus as a whole. */
        if (!fact[1] || is_listed(keys, fact) || is_listed(keys, tp_buffer_text(&key)))
            tp_names_add_text(kept, fact);
    }
    return speller && tp_buffer_finish(&key, error) && tp_names_ok(kept, error);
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
    return done && tp_names_sort(&rules->learned, error);
}

void tp_spelling_rules_clear(tp_spelling_rules *rules)
{
    g_free(rules->language);
    tp_names_clear(&rules->stop_words);
    tp_names_clear(&rules->kept);
    tp_names_clear(&rules->learned);
}
