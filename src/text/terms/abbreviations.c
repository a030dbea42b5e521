#include "text/terms/abbreviations.h"

#include "base/memory.h"

enum {
    LONGEST_ABBREVIATION = 10,
    /* "US" is not ultrasound everywhere because one paper in a hundred says so. */
    MOST_USERS_PER_DEFINITION = 12,
    MOST_USERS_OF_TWO_LETTERS = 4,
};

typedef struct {
    uint32_t word, length, count;
    tp_spelling_vote usual;
} meaning;

typedef struct {
    uint32_t definitions, users, last_user;
} usage;

/* Schwartz and Hearst's rule (2003), on keys: the letters occur in order in the words before the
 * bracket, and the first starts a word. Returns how many words that takes, or 0. */
static uint32_t long_form_length(const tp_glossary *glossary, const tp_token *tokens,
                                 size_t available)
{
    const char *letters = tp_name(&glossary->keys, tp_word_of(glossary, tokens[0]));
    size_t left = strlen(letters), most = MIN(MIN(left + 5, 2 * left), TP_LONGEST_PATTERN);
    if (left > LONGEST_ABBREVIATION)
        return 0;
    for (uint32_t taken = 1; taken <= MIN(most, available); taken++) {
        uint32_t word = tp_word_of(glossary, *(tokens - taken));
        gboolean content = glossary->words[word].kind == TP_WORD_CONTENT;
        const char *key = tp_name(&glossary->keys, word);
        key += *key == '_' || *key == '=';
        size_t unmatched = left;
        for (size_t i = strlen(key); left && i-- > 0;)
            left -=
                g_ascii_tolower(key[i]) == g_ascii_tolower(letters[left - 1]) && (left > 1 || !i);
        if (word == tp_word_of(glossary, tokens[0]) || (taken == 1 && left == unmatched))
            return 0;
        const gboolean all_initials = taken > 2 && taken == strlen(letters); /* "in vitro …" */
        if (!left && (content || all_initials || glossary->words[word].kind == TP_WORD_LETTER ||
                      strlen(key) > 4))
            return taken;
        left += !left; /* "and" does not start a long form; look further */
        if (*(tokens - taken) & TP_AFTER_BREAK)
            return 0;
    }
    return 0;
}

static gboolean looks_abbreviated(const char *spelling)
{
    size_t capitals = 0, small = 0;
    for (; *spelling; spelling++) {
        capitals += g_ascii_isupper(*spelling) != 0;
        small += g_ascii_islower(*spelling) != 0;
    }
    return capitals >= 2 || (capitals && small < 2);
}

/* The abbreviation is the token after its long form. */
static void count_meaning(const tp_excerpt *excerpt, tp_token_range long_form, tp_names *seen,
                          tp_buffer *meanings)
{
    uint32_t words[TP_LONGEST_PATTERN + 1], length = long_form.length;
    for (uint32_t i = 0; i <= length; i++)
        words[i] = excerpt->words[long_form.place + i];
    uint32_t number = tp_names_add(seen, (const char *)words, (length + 1) * sizeof *words);
    if (number == tp_count(meanings, meaning))
        tp_push(meanings, meaning, .word = words[length], .length = length);
    if (number < tp_count(meanings, meaning)) {
        meaning *own = tp_items(meanings, meaning) + number;
        own->count++;
        tp_vote(&own->usual, excerpt, long_form);
    }
}

gboolean tp_find_abbreviations(const tp_excerpt *excerpt, const tp_names *spellings,
                               tp_buffer *abbreviations, GError **error)
{
    const tp_glossary *glossary = excerpt->glossary;
    g_autofree usage *usages = tp_new0(usage, glossary->keys.count, error);
    g_auto(tp_names) seen = {0};
    g_auto(tp_buffer) meanings = {0};
    if (!usages)
        return FALSE;
    for (uint32_t d = 0; d < excerpt->documents; d++) {
        for (uint32_t place = excerpt->starts[d]; place < excerpt->starts[d + 1]; place++) {
            tp_token token = excerpt->tokens[place];
            uint32_t word = excerpt->words[place];
            usages[word].users += usages[word].last_user != d + 1;
            usages[word].last_user = d + 1;
            if ((token & (TP_BRACKETED | TP_STARTS_SENTENCE)) != TP_BRACKETED ||
                glossary->words[word].kind != TP_WORD_CONTENT ||
                !looks_abbreviated(tp_name(spellings, tp_spelling_of(token))))
                continue;
            uint32_t length =
                long_form_length(glossary, excerpt->tokens + place, place - excerpt->starts[d]);
            usages[word].definitions += length > 0;
            if (length)
                count_meaning(excerpt, (tp_token_range){place - length, length}, &seen, &meanings);
        }
    }
    for (size_t i = 0; i < tp_count(&meanings, meaning); i++) {
        const meaning *own = tp_items(&meanings, meaning) + i;
        const usage *use = &usages[own->word];
        const gboolean is_ambiguous = tp_name_length(&glossary->keys, own->word) <= 2;
        uint32_t rarest = UINT32_MAX;
        for (uint32_t w = 0; w < own->length; w++)
            rarest = MIN(rarest,
                         usages[tp_word_of(glossary, excerpt->tokens[own->usual.place + w])].users);
        if (5 * own->count > 3 * use->definitions &&
            own->count * (is_ambiguous ? MOST_USERS_OF_TWO_LETTERS : MOST_USERS_PER_DEFINITION) >=
                use->users)
            tp_push(abbreviations, tp_abbreviation, own->word, {own->usual.place, own->length},
                    own->count * MOST_USERS_PER_DEFINITION >= rarest);
    }
    return tp_names_ok(&seen, error) && tp_buffer_finish(&meanings, error) &&
           tp_buffer_finish(abbreviations, error);
}
