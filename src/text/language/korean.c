#include "text/language/korean.h"

#include <pthread.h>

#include "text/lists/wordlist.h"

enum {
    FIRST_SYLLABLE = 0xAC00,
    SYLLABLES = 11172,
};

/* A syllable's last consonant, by Unicode's numbering. */
enum {
    FINALS = 28,
    NO_FINAL = 0,
    FINAL_NH = 6,
    FINAL_L = 8,
    FINAL_BS = 18,
    FINAL_SS = 20,
};

/* The marks of korean-particles.txt, in the order of the TP_ENDING bits. */
static const char marks[] = "!*.+?=";

/* What a syllable may be. */
enum {
    STARTS_ENDING = 1,
    ENDS_VERB = 2,
    MAY_END_VERB = 4,
    MAY_END_SHORT_VERB = 8,
};

typedef struct {
    tp_names endings;
    GByteArray *traits; /* by ending */
    guchar roles[SYLLABLES];
} grammar;

static unsigned syllable_at(const char *at)
{
    const guchar *bytes = (const guchar *)at;
    return ((bytes[0] & 0xFU) << 12 | (bytes[1] & 0x3FU) << 6 | (bytes[2] & 0x3FU)) -
           FIRST_SYLLABLE;
}

static grammar built_in_grammar;

static void read_grammar(void)
{
    grammar *rules = &built_in_grammar;
    g_auto(tp_names) entries = {0};
    tp_wordlist_built_in("korean-particles", &entries);
    rules->traits = g_byte_array_new();
    for (uint32_t i = 0; i < entries.count; i++) {
        const char *entry = tp_name(&entries, i);
        if (*entry == '-') {
            rules->roles[syllable_at(entry + 1)] |= strchr(entry, '!')   ? ENDS_VERB
                                                    : strchr(entry, '?') ? MAY_END_SHORT_VERB
                                                                         : MAY_END_VERB;
            continue;
        }
        size_t length = strcspn(entry, marks);
        guint8 traits = TP_ENDING_LISTED;
        for (const char *mark = entry + length; *mark; mark++)
            traits |= 1 << (strchr(marks, *mark) - marks);
        rules->roles[syllable_at(entry)] |= STARTS_ENDING;
        if (tp_names_add(&rules->endings, entry, length) == rules->traits->len)
            g_byte_array_append(rules->traits, &traits, 1);
    }
}

static const grammar *the_grammar(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_grammar);
    return &built_in_grammar;
}

/* Many particles have one form after a vowel and another after a consonant. */
static gboolean agrees(const char *ending, size_t syllables)
{
    unsigned last = syllable_at(ending - TP_SYLLABLE), final = last % FINALS;
    switch (syllable_at(ending) + FIRST_SYLLABLE) {
    case U'이':
        return final != NO_FINAL || syllables > 1;
    case U'을':
    case U'은':
    case U'과':
    case U'으':
        return final != NO_FINAL;
    case U'로':
        return (final == NO_FINAL || final == FINAL_L) && last + FIRST_SYLLABLE != U'으';
    case U'를':
    case U'는':
    case U'가':
    case U'와':
    case U'다':
    case U'라':
    case U'나':
    case U'며':
    case U'였':
        return final == NO_FINAL;
    default:
        return TRUE;
    }
}

static guchar cut_before(const grammar *rules, const char *word, const tp_korean_word *parts,
                         size_t cut)
{
    const char *ending = word + cut * TP_SYLLABLE;
    guchar found = 0;
    for (size_t length = 1; length <= MIN(TP_LONGEST_KOREAN_ENDING, parts->count - cut); length++) {
        uint32_t number = tp_names_find(&rules->endings, ending, length * TP_SYLLABLE);
        if (number == TP_NONE || (cut && !agrees(ending, length)))
            continue;
        guchar traits = rules->traits->data[number];
        if (cut + length == parts->count)
            found |= traits;
        else if ((traits & TP_ENDING_OPEN) ||
                 (parts->cuts[cut + length] && !(traits & TP_ENDING_LAST)))
            found |= traits & ~TP_ENDING_HINT;
    }
    return found & TP_ENDING_OPEN ? found | TP_ENDING_SURE : found;
}

tp_korean_word tp_korean_analyse(const char *word, size_t length)
{
    const grammar *rules = the_grammar();
    tp_korean_word parts = {length / TP_SYLLABLE};
    if (length % TP_SYLLABLE || parts.count > TP_LONGEST_KOREAN_WORD)
        return (tp_korean_word){0};
    for (size_t i = 0; i < parts.count; i++)
        if (!tp_is_hangul(word + i * TP_SYLLABLE))
            return (tp_korean_word){0};
    for (size_t i = parts.count; i-- > 0;)
        if (rules->roles[syllable_at(word + i * TP_SYLLABLE)] & STARTS_ENDING)
            parts.cuts[i] = cut_before(rules, word, &parts, i);
    return parts;
}

gboolean tp_korean_is_inflected(const char *word, size_t syllables)
{
    for (size_t i = 0; i < syllables; i++) {
        unsigned final = syllable_at(word + i * TP_SYLLABLE) % FINALS;
        if (final == FINAL_SS || final == FINAL_NH || final == FINAL_BS)
            return TRUE;
    }
    return FALSE;
}

gboolean tp_korean_may_end_verb(const char *syllable)
{
    return (the_grammar()->roles[syllable_at(syllable)] & (ENDS_VERB | MAY_END_VERB)) != 0;
}

gboolean tp_korean_ends_in_vowel(const char *syllable)
{
    return syllable_at(syllable) % FINALS == NO_FINAL;
}

/* For a word in which no known noun is found. */
static size_t guess_noun(const char *word, const tp_korean_word *parts, gboolean ample)
{
    size_t kept = 0;
    while (kept < parts->count && !(parts->cuts[kept] & TP_ENDING_SURE))
        kept++;
    if (!kept || tp_korean_is_inflected(word, kept))
        return 0;
    if (kept < parts->count) /* the 훌륭 of 훌륭하다 never takes a particle, and is no noun */
        return ample && (parts->cuts[kept] & TP_ENDING_OPEN) ? 0 : kept * TP_SYLLABLE;
    guchar role = the_grammar()->roles[syllable_at(word + (kept - 1) * TP_SYLLABLE)];
    if ((role & ENDS_VERB) ||
        (ample && (role & (MAY_END_VERB | (kept > 2 ? 0 : MAY_END_SHORT_VERB)))))
        return 0;
    return (kept -
            (kept > 2 && (parts->cuts[kept - 1] & TP_ENDING_HINT) && (role & MAY_END_VERB))) *
           TP_SYLLABLE;
}

size_t tp_korean_noun(const tp_names *nouns, const char *word, size_t length)
{
    if (tp_names_find(nouns, word, length) != TP_NONE)
        return length;
    tp_korean_word parts = tp_korean_analyse(word, length);
    if (!parts.count)
        return length;
    for (size_t cut = parts.count; --cut > 0;)
        if (parts.cuts[cut] && tp_names_find(nouns, word, cut * TP_SYLLABLE) != TP_NONE)
            return cut * TP_SYLLABLE;
    return guess_noun(word, &parts, tp_names_find_text(nouns, TP_KOREAN_AMPLE) != TP_NONE);
}
