#include "text/terms/phrases.h"

#include <math.h>

#include "base/memory.h"

enum {
    LONGEST_PHRASE = 4,
    TOKENS_PER_OCCURRENCE = 125000, /* a phrase must recur more in a larger excerpt */
    LEAST_OCCURRENCES = 3,
    MOST_DEMANDED = 12,
};

static const double least_npmi = 0.45;
static const double fragment_share = 0.75; /* of "mild cognitive" within the whole phrase */

/* A run of words. The first runs are the glossary's words; each longer one is two shorter ones that
 * overlap in all but their ends. */
typedef struct {
    uint32_t head, tail; /* the run without its last word; without its first */
    uint32_t count, last_document, documents;
    tp_spelling_vote usual;
    uint32_t best_extension; /* the count of the commonest phrase that holds it */
    uint32_t length;
} run;

typedef struct {
    const tp_excerpt *excerpt;
    tp_buffer runs;
    tp_buffer places; /* occurrence: where each frequent run of the current length starts */
    uint32_t least;
} census;

typedef struct {
    uint32_t place, run, document;
} occurrence;

static run *run_at(const census *self, uint32_t number)
{
    return tp_items(&self->runs, run) + number;
}

/* Counts the words, and roughly the pairs that might be phrases: the sieve never counts too few. */
static gboolean sift(census *self, guchar *sieve, unsigned bits, GError **error)
{
    const tp_excerpt *excerpt = self->excerpt;
    const tp_glossary *glossary = excerpt->glossary;
    g_autofree guchar *usable = tp_new(guchar, glossary->keys.count, error);
    g_autofree uint32_t *counts = tp_new0(uint32_t, glossary->keys.count, error);
    size_t total = excerpt->starts[excerpt->documents], found = 0;
    uint32_t *pairs = (void *)tp_buffer_reserve(&self->places, total * sizeof *pairs);
    if (!usable || !counts || !tp_buffer_finish(&self->places, error))
        return FALSE;
    for (uint32_t i = 0; i < glossary->keys.count; i++)
        usable[i] =
            glossary->words[i].kind != TP_WORD_STOP && glossary->words[i].count >= self->least;
    const uint32_t *words = excerpt->words;
    const tp_token *tokens = excerpt->tokens;
    for (uint32_t place = 0, last_usable = 0; place < total; place++) {
        uint32_t own_usable = usable[words[place]];
        counts[words[place]]++;
        pairs[found] = place - 1;
        found += last_usable & own_usable & !(tokens[place] & TP_AFTER_BREAK);
        last_usable = own_usable;
    }
    for (size_t i = 0; i < found; i++) {
        guchar *count = &sieve[tp_pair_hash(words[pairs[i]], words[pairs[i] + 1], bits)];
        *count += *count < MOST_DEMANDED;
    }
    self->places.length = found * sizeof *pairs;
    for (uint32_t i = 0; i < glossary->keys.count; i++)
        tp_push(&self->runs, run, .count = counts[i], .length = 1);
    return tp_buffer_finish(&self->runs, error);
}

/* Leaves the occurrences of the words that start a pair which the sieve lets through. */
static gboolean count_words(census *self, GError **error)
{
    const tp_excerpt *excerpt = self->excerpt;
    unsigned bits = MAX(g_bit_storage(excerpt->starts[excerpt->documents]), 3) - 2;
    g_autofree guchar *sieve = tp_new0(guchar, (size_t)1 << bits, error);
    if (!sieve || !sift(self, sieve, bits, error))
        return FALSE;
    g_auto(tp_buffer) sifted = self->places;
    uint32_t *pairs = tp_items(&sifted, uint32_t);
    const uint32_t *words = excerpt->words;
    size_t kept = 0;
    for (size_t i = 0, count = tp_count(&sifted, uint32_t); i < count; i++) {
        uint32_t place = pairs[kept] = pairs[i];
        kept += sieve[tp_pair_hash(words[place], words[place + 1], bits)] >= self->least;
    }
    self->places = (tp_buffer){0};
    occurrence *places = (void *)tp_buffer_reserve(&self->places, kept * sizeof *places);
    for (uint32_t i = 0, document = 0; places && i < kept; i++) {
        while (excerpt->starts[document] <= pairs[i])
            document++;
        places[i] = (occurrence){pairs[i], words[pairs[i]], document};
    }
    self->places.length = places ? kept * sizeof *places : 0;
    return tp_buffer_finish(&self->places, error);
}

/* Counts the runs of `length` words, and leaves their occurrences in place of the shorter ones'. */
static gboolean count_longer(census *self, uint32_t length, GError **error)
{
    g_auto(tp_names) pairs = {0};
    occurrence *places = tp_items(&self->places, occurrence);
    size_t count = tp_count(&self->places, occurrence), kept = 0;
    uint32_t first = tp_count(&self->runs, run);
    for (size_t i = 0; i < count; i++) {
        occurrence here = places[i];
        if (length > 2 && (i + 1 == count || places[i + 1].place != here.place + 1))
            continue;
        uint32_t pair[2] = {here.run,
                            length > 2 ? places[i + 1].run : self->excerpt->words[here.place + 1]};
        if (run_at(self, pair[0])->count < self->least ||
            run_at(self, pair[1])->count < self->least)
            continue;
        here.run = first + tp_names_add(&pairs, (const char *)pair, sizeof pair);
        if (here.run == tp_count(&self->runs, run))
            tp_push(&self->runs, run, pair[0], pair[1], .length = length);
        if (self->runs.failure || here.run < first)
            return tp_fail_memory(error);
        run *longer = run_at(self, here.run);
        longer->count++;
        tp_vote(&longer->usual, self->excerpt, (tp_token_range){here.place, length});
        longer->documents += longer->last_document != here.document;
        longer->last_document = here.document;
        places[kept++] = here;
    }
    self->places.length = kept * sizeof *places;
    return TRUE;
}

static tp_word_kind kind_at(const census *self, uint32_t place)
{
    return self->excerpt->glossary->words[self->excerpt->words[place]].kind;
}

static gboolean is_well_formed(const census *self, const run *candidate)
{
    size_t content = 0;
    for (uint32_t i = 0; i < candidate->length; i++) {
        tp_word_kind kind = kind_at(self, candidate->usual.place + i);
        if ((i == 0 || i + 1 == candidate->length) && kind != TP_WORD_CONTENT &&
            kind != TP_WORD_LETTER)
            return FALSE;
        /* "type 2 diabetes" is a name; other numbers part the cells of a table. */
        const uint32_t word = self->excerpt->words[candidate->usual.place + i];
        if (kind == TP_WORD_NUMBER &&
            (i > 1 || tp_name_length(&self->excerpt->glossary->keys, word) > strlen("_2")))
            return FALSE;
        content += kind == TP_WORD_CONTENT;
    }
    return candidate->head != candidate->tail && 2 * content >= candidate->length;
}

/* The normalised pointwise mutual information of its two parts, at its weakest joint. */
static double cohesion(const census *self, const run *candidate)
{
    double total = (double)self->excerpt->starts[self->excerpt->documents], weakest = 1;
    for (uint32_t cut = 1; cut < candidate->length; cut++) {
        const run *left = candidate, *right = candidate;
        while (left->length > cut)
            left = run_at(self, left->head);
        while (right->length > candidate->length - cut)
            right = run_at(self, right->tail);
        double npmi = log(candidate->count * total / left->count / right->count) /
                      log(total / candidate->count);
        weakest = MIN(weakest, npmi);
    }
    return weakest;
}

gboolean tp_find_phrases(const tp_excerpt *excerpt, tp_buffer *phrases, GError **error)
{
    size_t least = LEAST_OCCURRENCES + excerpt->starts[excerpt->documents] / TOKENS_PER_OCCURRENCE;
    census self = {excerpt, .least = MIN(least, MOST_DEMANDED)};
    gboolean done = count_words(&self, error);
    for (uint32_t length = 2; done && length <= LONGEST_PHRASE; length++)
        done = count_longer(&self, length, error);

    /* Longest first, so that a phrase is known before its fragments are judged. */
    uint32_t least_documents = MIN(LEAST_OCCURRENCES, (excerpt->documents + 9) / 10);
    for (size_t i = tp_count(&self.runs, run); done && i-- > excerpt->glossary->keys.count;) {
        const run *candidate = run_at(&self, i);
        uint32_t covered = candidate->best_extension;
        if (candidate->count >= self.least && candidate->documents >= least_documents &&
            covered < fragment_share * candidate->count && is_well_formed(&self, candidate) &&
            cohesion(&self, candidate) >= least_npmi) {
            tp_push(phrases, tp_token_range, candidate->usual.place, candidate->length);
            covered = candidate->count;
        }
        run *head = run_at(&self, candidate->head), *tail = run_at(&self, candidate->tail);
        head->best_extension = MAX(head->best_extension, covered);
        tail->best_extension = MAX(tail->best_extension, covered);
    }
    tp_buffer_clear(&self.runs);
    tp_buffer_clear(&self.places);
    return done && tp_buffer_finish(phrases, error);
}
