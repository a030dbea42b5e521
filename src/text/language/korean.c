#include "text/language/korean.h"

#include <pthread.h>

#include "text/language/fold.h"
#include "text/lists/wordlist.h"

enum {
    SYLLABLE = 3, /* bytes */
    FIRST_SYLLABLE = 0xAC00,
    SYLLABLES = 11172,
    LONGEST_WORD = 31,  /* syllables */
    LONGEST_ENDING = 4, /* likewise */
    /* In this many words, a noun that matters has been seen with a particle. */
    AMPLE_WORDS = 50000,
    /* A word that could be a noun with an ending is its own noun, unless that is far commoner. */
    RIVAL_ODDS = 5,
    SHORT_RIVAL_ODDS = 100, /* for a noun of one syllable */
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

/* The marks of korean-particles.txt, in the order of these bits. */
static const char marks[] = "!*.+?=";
enum {
    SURE = 1,
    OPEN = 2,
    LAST = 4,
    PROOF = 8,
    HINT = 16,
    ENDS_NO_NOUN = 32,
    LISTED = 64,
};

/* What a syllable may be. */
enum {
    STARTS_ENDING = 1,
    ENDS_VERB = 2,
    MAY_END_VERB = 4,
    MAY_END_SHORT_VERB = 8,
};

static const char ample_fact[] = "k";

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
        guint8 traits = LISTED;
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
    unsigned last = syllable_at(ending - SYLLABLE), final = last % FINALS;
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

typedef struct {
    size_t count; /* of syllables; 0 if the word holds anything else */
    /* Before each syllable: the traits of the first ending, if the rest is a chain of endings. */
    guchar cuts[LONGEST_WORD + 1];
} analysis;

static guchar cut_before(const grammar *rules, const char *word, const analysis *parts, size_t cut)
{
    const char *ending = word + cut * SYLLABLE;
    guchar found = 0;
    for (size_t length = 1; length <= MIN(LONGEST_ENDING, parts->count - cut); length++) {
        uint32_t number = tp_names_find(&rules->endings, ending, length * SYLLABLE);
        if (number == TP_NONE || (cut && !agrees(ending, length)))
            continue;
        guchar traits = rules->traits->data[number];
        if (cut + length == parts->count)
            found |= traits;
        else if ((traits & OPEN) || (parts->cuts[cut + length] && !(traits & LAST)))
            found |= traits & ~HINT;
    }
    return found & OPEN ? found | SURE : found;
}

static analysis analyse(const char *word, size_t length)
{
    const grammar *rules = the_grammar();
    analysis parts = {length / SYLLABLE};
    if (length % SYLLABLE || parts.count > LONGEST_WORD)
        return (analysis){0};
    for (size_t i = 0; i < parts.count; i++)
        if (!tp_is_hangul(word + i * SYLLABLE))
            return (analysis){0};
    for (size_t i = parts.count; i-- > 0;)
        if (rules->roles[syllable_at(word + i * SYLLABLE)] & STARTS_ENDING)
            parts.cuts[i] = cut_before(rules, word, &parts, i);
    return parts;
}

/* Whether it has a syllable that no noun has, such as the past tense's. */
static gboolean is_inflected(const char *word, size_t syllables)
{
    for (size_t i = 0; i < syllables; i++) {
        unsigned final = syllable_at(word + i * SYLLABLE) % FINALS;
        if (final == FINAL_SS || final == FINAL_NH || final == FINAL_BS)
            return TRUE;
    }
    return FALSE;
}

/* For a word in which no known noun is found. */
static size_t guess_noun(const char *word, const analysis *parts, gboolean ample)
{
    size_t kept = 0;
    while (kept < parts->count && !(parts->cuts[kept] & SURE))
        kept++;
    if (!kept || is_inflected(word, kept))
        return 0;
    if (kept < parts->count) /* the 훌륭 of 훌륭하다 never takes a particle, and is no noun */
        return ample && (parts->cuts[kept] & OPEN) ? 0 : kept * SYLLABLE;
    guchar role = the_grammar()->roles[syllable_at(word + (kept - 1) * SYLLABLE)];
    if ((role & ENDS_VERB) ||
        (ample && (role & (MAY_END_VERB | (kept > 2 ? 0 : MAY_END_SHORT_VERB)))))
        return 0;
    return (kept - (kept > 2 && (parts->cuts[kept - 1] & HINT) && (role & MAY_END_VERB))) *
           SYLLABLE;
}

size_t tp_korean_noun(const tp_names *facts, const char *word, size_t length)
{
    if (tp_names_find(facts, word, length) != TP_NONE)
        return length;
    analysis parts = analyse(word, length);
    if (!parts.count)
        return length;
    for (size_t cut = parts.count; --cut > 0;)
        if (parts.cuts[cut] && tp_names_find(facts, word, cut * SYLLABLE) != TP_NONE)
            return cut * SYLLABLE;
    return guess_noun(word, &parts, tp_names_find_text(facts, ample_fact) != TP_NONE);
}

/* How a possible noun has been seen. */
typedef struct {
    uint64_t count; /* before an ending that proves or hints at a noun */
    uint64_t alone; /* as a whole word */
    uint32_t hints; /* the number of different ones */
    gboolean proven;
    gboolean is_cut; /* it stood before an ending that is cut from any word */
} usage;

typedef struct {
    tp_names stems;
    tp_buffer usages;
} survey;

static usage *usage_of(const survey *self, const char *word, size_t length)
{
    uint32_t number = tp_names_find(&self->stems, word, length);
    return number < tp_count(&self->usages, usage) ? tp_items(&self->usages, usage) + number : NULL;
}

static usage *add_usage(survey *self, const char *word, size_t length)
{
    uint32_t number = tp_names_add(&self->stems, word, length);
    if (number == tp_count(&self->usages, usage))
        tp_push(&self->usages, usage, 0);
    return number < tp_count(&self->usages, usage) ? tp_items(&self->usages, usage) + number : NULL;
}

static void observe(survey *self, const char *word, size_t length, uint64_t count)
{
    analysis parts = analyse(word, length);
    usage *use = NULL;
    for (size_t cut = 1; cut < parts.count; cut++) {
        if (!(parts.cuts[cut] & (PROOF | HINT | SURE)) || is_inflected(word, cut) ||
            !(use = add_usage(self, word, cut * SYLLABLE)))
            continue;
        use->count += parts.cuts[cut] & (PROOF | HINT) ? count : 0;
        use->is_cut |= (parts.cuts[cut] & SURE) != 0;
        use->proven |= (parts.cuts[cut] & PROOF) != 0;
        use->hints += (parts.cuts[cut] & (PROOF | HINT)) != 0;
    }
}

static gboolean is_attested(const usage *use, gboolean ample)
{
    return use->proven ||
           (ample ? use->hints >= 4 : use->is_cut || use->hints + (use->alone > 0) >= 2);
}

/* 국민들 takes particles too, but is 국민 and an ending; 한반도 and 김정은 only look like that. */
static gboolean is_noun(const survey *self, uint32_t number, gboolean ample)
{
    const usage *use = tp_items(&self->usages, usage) + number;
    if (!is_attested(use, ample))
        return FALSE;
    const char *stem = tp_name(&self->stems, number);
    analysis parts = analyse(stem, tp_name_length(&self->stems, number));
    for (size_t cut = 1; cut < parts.count; cut++) {
        const usage *rival = parts.cuts[cut] ? usage_of(self, stem, cut * SYLLABLE) : NULL;
        if (!rival || !is_attested(rival, ample))
            continue;
        uint64_t shared = parts.cuts[cut] & (PROOF | HINT) ? use->alone : 0;
        if ((parts.cuts[cut] & (cut > 1 ? PROOF | ENDS_NO_NOUN : PROOF)) ||
            rival->count > shared + (cut > 1 ? RIVAL_ODDS : SHORT_RIVAL_ODDS) * use->count)
            return FALSE;
    }
    return TRUE;
}

/* Lends the spelling, composed, if it may be Korean; else "". */
static const char *composed(const tp_names *spellings, uint32_t number, tp_buffer *scratch)
{
    const char *spelling = tp_name(spellings, number);
    if ((guchar)*spelling < 0xE1)
        return "";
    if (!strchr(spelling, 0xE1)) /* separate letters start with this byte */
        return tp_is_hangul(spelling) ? spelling : "";
    scratch->length = 0;
    tp_compose(spelling, strlen(spelling), scratch);
    return tp_buffer_text(scratch);
}

gboolean tp_learn_korean(const tp_corpus *corpus, tp_names *facts, GError **error)
{
    survey self = {0};
    g_auto(tp_buffer) scratch = {0};
    uint64_t total = 0;
    for (uint32_t i = 0; i < corpus->spellings.count; i++) {
        const char *word = composed(&corpus->spellings, i, &scratch);
        if (!tp_is_hangul(word))
            continue;
        observe(&self, word, strlen(word), corpus->spelling_counts[i]);
        total += corpus->spelling_counts[i];
    }
    for (uint32_t i = 0; total && i < corpus->spellings.count; i++) {
        const char *word = composed(&corpus->spellings, i, &scratch);
        usage *use = usage_of(&self, word, strlen(word));
        if (use)
            use->alone += corpus->spelling_counts[i];
    }
    if (total >= AMPLE_WORDS)
        tp_names_add_text(facts, ample_fact);
    for (uint32_t i = 0; i < tp_count(&self.usages, usage); i++)
        if (is_noun(&self, i, total >= AMPLE_WORDS))
            tp_names_add_text(facts, tp_name(&self.stems, i));
    gboolean done = tp_names_ok(&self.stems, error) && tp_buffer_finish(&self.usages, error) &&
                    tp_buffer_finish(&scratch, error);
    tp_names_clear(&self.stems);
    tp_buffer_clear(&self.usages);
    return done;
}
