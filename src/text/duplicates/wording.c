#include "text/duplicates/wording.h"

#include "base/span.h"
#include "base/tuning.h"

size_t tp_join_words(const char *words, char out[TP_CITED_CHARACTERS])
{
    size_t length = 0;
    for (; *words; words++) {
        out[length] = *words;
        length += *words != ' ';
    }
    out[length] = '\0';
    return length;
}

static tp_span next_word(const char **words)
{
    const tp_span word = {*words, *words + strcspn(*words, " ")};
    *words = word.end + (*word.end != '\0');
    return word;
}

/* Levenshtein's distance, or more than `most`. Only the band around the diagonal is worked out. */
static size_t distance(tp_span a, tp_span b, size_t most)
{
    const size_t a_length = tp_span_length(a), b_length = tp_span_length(b);
    size_t row[TP_CITED_CHARACTERS + 1];
    if (MAX(a_length, b_length) - MIN(a_length, b_length) > most)
        return most + 1;
    for (size_t j = 0; j <= b_length; j++)
        row[j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        const size_t first = i > most ? i - most : 1;
        size_t diagonal = row[first - 1], least = row[first - 1] = i;
        for (size_t j = first; j <= MIN(b_length, i + most); j++) {
            const size_t changed = diagonal + (a.at[i - 1] != b.at[j - 1]);
            diagonal = row[j];
            row[j] = MIN(changed, MIN(row[j], row[j - 1]) + 1);
            least = MIN(least, row[j]);
        }
        if (least > most)
            return most + 1;
    }
    return row[b_length];
}

/* A hash of the digits, with Roman numerals as theirs. */
static uint64_t numbers_in(const char *words)
{
    static const char *const numerals[] = {"i|one", "ii|two", "iii|three", "iv|four", "v|five",
                                           "vi",    "vii",    "viii",      "ix"};
    uint64_t hash = 0;
    while (*words) {
        const tp_span word = next_word(&words);
        for (size_t i = 0; i < G_N_ELEMENTS(numerals); i++)
            hash = tp_is_one_of(word, numerals[i]) ? hash * 131 + '1' + i : hash;
        for (const char *at = word.at; at < word.end; at++)
            hash = g_ascii_isdigit(*at) ? hash * 131 + (guchar)*at : hash;
    }
    return hash;
}

/* Unlike "men" and "women", "hypo" and "hyper", or "micro" and "macro". */
static gboolean is_slip(tp_span a, tp_span b)
{
    if (distance(a, b, 0) == 0 ||
        (numbers_in(a.at) == numbers_in(b.at) && tp_is_one_of(a, "1|2|3|4|i|ii|iii|iv") &&
         tp_is_one_of(b, "1|2|3|4|i|ii|iii|iv")))
        return TRUE;
    if (MAX(tp_span_length(a), tp_span_length(b)) < TP_SHORTEST_SLIPPED || *a.at != *b.at)
        return FALSE;
    static const char *const prefixes[] = {"hypo", "hyper", "micro", "macro", "intra", "inter"};
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++)
        if (tp_starts(a, prefixes[i]) ? tp_starts(b, prefixes[i ^ 1]) : FALSE)
            return FALSE;
    return distance(a, b, TP_MOST_SLIPS_A_WORD) <= TP_MOST_SLIPS_A_WORD;
}

static tp_span next_main_word(const char **words)
{
    static const char fillers[] =
        "the|of|and|for|in|on|de|la|le|des|du|et|fur|und|der|di|y|d|l|supplements";
    tp_span word = next_word(words);
    while (!tp_span_empty(word) && tp_is_one_of(word, fillers))
        word = next_word(words);
    return word;
}

static gboolean differ_by_slips(const char *a, const char *b)
{
    while (*a || *b)
        if (!is_slip(next_main_word(&a), next_main_word(&b)))
            return FALSE;
    return TRUE;
}

tp_likeness tp_compare_titles(const char *a, const char *b)
{
    char a_letters[TP_CITED_CHARACTERS] = "", b_letters[TP_CITED_CHARACTERS] = "";
    const size_t a_length = tp_join_words(a, a_letters), b_length = tp_join_words(b, b_letters);
    const size_t shorter = MIN(a_length, b_length), most = shorter / TP_LETTERS_A_CHANGE;
    if (strcmp(a_letters, b_letters) == 0)
        return TP_IDENTICAL;
    const size_t changes = distance(tp_span_of(a_letters), tp_span_of(b_letters), most);
    const gboolean has_same_numbers = numbers_in(a) == numbers_in(b);
    if (changes <= MIN(most, 2 + shorter / TP_LETTERS_A_SLIP) && has_same_numbers &&
        differ_by_slips(a, b))
        return TP_RESPELLED;
    if (shorter >= TP_SHORTEST_TITLE_PART && (strstr(a, b) || strstr(b, a)))
        return TP_SHORTENED;
    return changes > most ? TP_UNLIKE : has_same_numbers ? TP_REWORDED : TP_NUMBERED_APART;
}

/* As "natl" does "national". */
static gboolean abbreviates(tp_span brief, tp_span word)
{
    if (*brief.at != *word.at)
        return FALSE;
    for (; brief.at < brief.end && word.at < word.end; word.at++)
        brief.at += *brief.at == *word.at;
    return tp_span_empty(brief);
}

static gboolean is_acronym(const char *brief, const char *name)
{
    const tp_span letters = next_main_word(&brief);
    for (const char *at = letters.at; at < letters.end; at++)
        if (*next_main_word(&name).at != *at)
            return FALSE;
    return !*name && !*brief;
}

gboolean tp_is_same_journal(const char *a, const char *b)
{
    if (is_acronym(a, b) || is_acronym(b, a))
        return TRUE;
    for (size_t matched = 0;; matched++) {
        const tp_span one = next_main_word(&a), other = next_main_word(&b);
        /* A long name may go on with its society's, but "Lancet" is not "Lancet Oncology". */
        if (tp_span_empty(one) || tp_span_empty(other))
            return matched > 2 || (tp_span_empty(one) && tp_span_empty(other));
        if (!abbreviates(one, other) && !abbreviates(other, one))
            return FALSE;
    }
}
