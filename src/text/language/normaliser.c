#include "text/language/normaliser.h"

#include <errno.h>
#include <pthread.h>

#include "text/language/fold.h"
#include "text/language/korean.h"
#include "text/language/stemmer.h"
#include "text/lists/wordlist.h"

enum {
    FIRST_BYTE_PAST_LATIN = 0xCA,
};

struct tp_normaliser {
    const tp_spelling_rules *rules;
    tp_stemmer latin, other; /* by the word's script */
    int traits;              /* of all the languages */
    tp_buffer folded;
};

typedef struct {
    tp_names links, elisions, inflections;
    tp_names exact_stop_words; /* in their own letter case */
} word_lists;

static word_lists lists;

static void read_lists(void)
{
    tp_wordlist_built_in("links", &lists.links);
    tp_wordlist_built_in("elisions", &lists.elisions);
    tp_wordlist_built_in("japanese-inflections", &lists.inflections);
    tp_wordlist_built_in("units", &lists.exact_stop_words);
    tp_wordlist_built_in("section-labels", &lists.exact_stop_words);
}

static const word_lists *built_in_lists(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_lists);
    return &lists;
}

tp_normaliser *tp_normaliser_new(const tp_spelling_rules *rules, GError **error)
{
    tp_languages languages;
    if (!tp_languages_parse(rules->language, &languages, error))
        return NULL;
    tp_normaliser *normaliser = g_new0(tp_normaliser, 1);
    normaliser->rules = rules;
    for (size_t i = 0; i < languages.count; i++)
        normaliser->traits |= languages.items[i]->traits;
    const tp_language *other = tp_non_latin_language(&languages);
    if (rules->stem)
        tp_stemmer_init(&normaliser->latin, tp_latin_language(&languages));
    if (rules->stem && other)
        tp_stemmer_init(&normaliser->other, other);
    if (rules->version == TP_KEYS_OF_FORMAT_1)
        normaliser->traits &= ~TP_HAN_WORDS;
    else
        normaliser->latin.keeps_derivations = tp_latin_language(&languages) == TP_ENGLISH;
    return normaliser;
}

void tp_normaliser_free(tp_normaliser *normaliser)
{
    if (!normaliser)
        return;
    tp_stemmer_clear(&normaliser->latin);
    tp_stemmer_clear(&normaliser->other);
    tp_buffer_clear(&normaliser->folded);
    g_free(normaliser);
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

static const char *without_elision(const tp_normaliser *normaliser, const char *spelling)
{
    const char *after = NULL;
    const char *apostrophe =
        normaliser->traits & TP_ELIDES ? find_apostrophe(spelling, &after) : NULL;
    if (!apostrophe || !*after)
        return spelling;
    g_autofree char *before = g_ascii_strdown(spelling, apostrophe - spelling);
    return tp_names_find_text(&built_in_lists()->elisions, before) == TP_NONE ? spelling : after;
}

/* The length without 's, or without a Turkish name's ending. */
static size_t without_possessive(const tp_normaliser *normaliser, const char *spelling)
{
    const char *after = spelling, *apostrophe = NULL;
    while ((apostrophe = find_apostrophe(after, &after)))
        if (apostrophe > spelling && ((normaliser->traits & TP_QUOTES_ENDINGS) ||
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

static tp_word_kind put_marked(char mark, const char *word, tp_word_kind kind, tp_buffer *key)
{
    tp_put_char(key, mark);
    tp_put(key, word);
    return kind;
}

static const char *fold(tp_normaliser *normaliser, const char *word, size_t length)
{
    normaliser->folded.length = 0;
    const char *capital = NULL;
    /* Before a dot of its own, I is part of İ. */
    while ((normaliser->traits & TP_DOTLESS_I) && (capital = memchr(word, 'I', length)) &&
           !g_str_has_prefix(capital, "I\u0307")) {
        tp_fold(word, (size_t)(capital - word), &normaliser->folded);
        tp_put(&normaliser->folded, "ı");
        length -= (size_t)(capital + 1 - word);
        word = capital + 1;
    }
    tp_fold(word, length, &normaliser->folded);
    return tp_buffer_text(&normaliser->folded);
}

/* Cuts the folded word down to its noun. Says whether it had one of two syllables or more. */
static gboolean keep_korean_noun(tp_normaliser *normaliser)
{
    tp_buffer *word = &normaliser->folded;
    size_t length = tp_korean_noun(&normaliser->rules->learned, word->data, word->length);
    word->length = length ? length : word->length;
    return length && *g_utf8_next_char(tp_buffer_text(word));
}

/* ICU cuts Japanese verbs into a stem and pieces of hiragana. */
static gboolean is_japanese_inflection(const tp_normaliser *normaliser, const char *word)
{
    const char *last = g_utf8_prev_char(word + strlen(word));
    if (*last != '\xE3' || !normaliser->rules->stop_words.count ||
        !tp_is_listed(&built_in_lists()->inflections, last))
        return FALSE;
    while (g_unichar_get_script(g_utf8_get_char(word)) == G_UNICODE_SCRIPT_HIRAGANA)
        word = g_utf8_next_char(word);
    return !*word || g_str_equal(last, "っ");
}

static gboolean has_letter(const char *word)
{
    if (g_ascii_isalpha(*word) || tp_is_hangul(word))
        return TRUE;
    while (*word && !g_unichar_isalpha(g_utf8_get_char(word)))
        word = g_utf8_next_char(word);
    return *word != '\0';
}

/* Whether it starts with a Chinese character or a Hangul syllable. Such words have no letter case
 * and no apostrophes. */
static gboolean is_caseless(const char *spelling)
{
    return (guchar)*spelling >= 0xE4 && (guchar)*spelling <= 0xED;
}

/* Whether it is a unit, perhaps after its number, or the word of a section label. */
static gboolean is_exact_stop_word(const tp_normaliser *normaliser, const char *spelling)
{
    if (!normaliser->rules->stop_words.count || normaliser->rules->version == TP_KEYS_OF_FORMAT_1 ||
        !*spelling || !spelling[1])
        return FALSE;
    while (g_ascii_isdigit(*spelling))
        spelling++;
    return tp_is_listed(&built_in_lists()->exact_stop_words, spelling);
}

/* For a folded word that is neither kept nor an acronym. */
static tp_word_kind put_plain_key(tp_normaliser *normaliser, const char *folded, gboolean stop,
                                  tp_buffer *key)
{
    if (stop) {
        gboolean link = tp_is_listed(&built_in_lists()->links, folded);
        return put_marked('_', folded, link ? TP_WORD_LINK : TP_WORD_STOP, key);
    }
    if (!has_letter(folded))
        return put_marked('_', folded, *folded ? TP_WORD_NUMBER : TP_WORD_STOP, key);
    if (is_japanese_inflection(normaliser, folded))
        return put_marked('_', folded, TP_WORD_STOP, key);
    if (!*g_utf8_next_char(folded) && !((normaliser->traits & TP_HAN_WORDS) && tp_is_han(folded)))
        return put_marked('_', folded, TP_WORD_LETTER, key);
    tp_stem((guchar)*folded < FIRST_BYTE_PAST_LATIN ? &normaliser->latin : &normaliser->other,
            folded, key);
    return TP_WORD_CONTENT;
}

tp_word_kind tp_word_key(tp_normaliser *normaliser, const char *spelling, tp_buffer *key)
{
    const tp_spelling_rules *rules = normaliser->rules;
    const gboolean all_caps = *spelling == TP_ALL_CAPS, cased = !is_caseless(spelling);
    spelling = without_elision(normaliser, spelling + all_caps);
    size_t length = cased ? without_possessive(normaliser, spelling) : strlen(spelling);
    gboolean capitals = cased && !all_caps && length && has_inner_capital(spelling, length);
    if (capitals && rules->stem && length > 2 && spelling[length - 1] == 's' &&
        g_ascii_isupper(spelling[length - 2]))
        length--; /* MSCs */
    const char *folded = fold(normaliser, spelling, length);
    if (normaliser->folded.failure)
        key->failure = ENOMEM;

    gboolean kept = tp_is_listed(&rules->kept, folded),
             stop = tp_is_listed(&rules->stop_words, folded);
    if (!kept && !stop && rules->stem && tp_is_hangul(folded)) {
        stop = !keep_korean_noun(normaliser) || tp_is_listed(&rules->stop_words, folded);
        kept = tp_is_listed(&rules->kept, folded);
    }
    if (kept)
        return put_marked('=', folded, TP_WORD_CONTENT, key);
    if (cased && !all_caps && (capitals || !stop) && is_exact_stop_word(normaliser, spelling))
        return put_marked('_', folded, TP_WORD_STOP, key);
    char fact[TP_LONGEST_ACRONYM + 2];
    if (!tp_acronym_fact(all_caps ? TP_ACRONYM_IN_ALL_CAPS : TP_ACRONYM_IN_ANY_CASE, folded,
                         fact) ||
        !(capitals ? !stop || strlen(folded) < TP_LONGEST_ACRONYM
                   : tp_is_listed(&rules->learned, fact)))
        return put_plain_key(normaliser, folded, stop, key);
    if (tp_is_listed(&rules->stop_words, fact + 1))
        return put_marked('_', fact + 1, TP_WORD_STOP, key);
    tp_put(key, fact + 1);
    return TP_WORD_CONTENT;
}

static void show_word(tp_normaliser *normaliser, const char *spelling, gboolean first,
                      gboolean last, tp_buffer *label)
{
    gboolean all_caps = *spelling == TP_ALL_CAPS;
    spelling += all_caps;
    spelling = first ? without_elision(normaliser, spelling) : spelling;
    size_t length = last ? without_possessive(normaliser, spelling) : strlen(spelling);
    g_autofree char *lower =
        all_caps && !strpbrk(spelling + strspn(spelling, G_CSET_DIGITS), G_CSET_DIGITS)
            ? g_utf8_strdown(spelling, (gssize)length)
            : NULL;
    size_t start = label->length;
    tp_compose(lower ? lower : spelling, lower ? strlen(lower) : length, label);
    const char *word = label->length > start ? tp_buffer_text(label) + start : "";
    if (!label->failure && normaliser->rules->stem && tp_is_hangul(word) &&
        !tp_is_listed(&normaliser->rules->kept, word)) {
        size_t noun = tp_korean_noun(&normaliser->rules->learned, word, label->length - start);
        label->length = noun ? start + noun : label->length;
    }
}

void tp_put_label(tp_normaliser *normaliser, const tp_names *spellings, const tp_token *tokens,
                  size_t count, tp_buffer *label)
{
    for (size_t i = 0; i < count; i++) {
        if (i && !(tokens[i] & TP_AFTER_NOTHING))
            tp_put_char(label, tokens[i] & TP_AFTER_HYPHEN ? '-' : ' ');
        show_word(normaliser, tp_name(spellings, tp_spelling_of(tokens[i])), i == 0, i + 1 == count,
                  label);
    }
}
