#include "text/phrases/phrases.h"

#include <math.h>

#include "base/memory.h"
#include "base/tuning.h"

/* A run of words. The first runs are the word index's words; each longer one is two shorter ones
 * that overlap in all but their ends. */
typedef struct {
    uint32_t head, tail; /* the run without its last word; without its first */
    uint32_t count, in_margin, last_document, documents;
    tp_spelling_vote usual;
    uint32_t continued;  /* its occurrences that run on into a content word */
    uint32_t chopped[2]; /* at each end: its occurrences that a hyphen ties to a further word */
    uint32_t extensions[2][2]; /* at each end: the counts of the two commonest phrases that go on */
    uint32_t length;
} ngram;

typedef struct {
    const tp_token_sample *sample;
    const tp_usage *usage;
    tp_buffer ngrams;
    tp_buffer places; /* occurrence: where each frequent run of the current length starts */
    uint32_t least;
} ngram_counts;

typedef struct {
    uint32_t place, ngram, document;
} occurrence;

static ngram *ngram_at(const ngram_counts *self, uint32_t number)
{
    return tp_items(&self->ngrams, ngram) + number;
}

/* Counts roughly, but never too low, the pairs that might be phrases. A stop word needs a hyphen.
 */
static gboolean sift(ngram_counts *self, guchar *sieve, unsigned bits, GError **error)
{
    const tp_token_sample *sample = self->sample;
    const tp_word_index *word_index = sample->word_index;
    g_autofree guchar *usable = tp_new(guchar, word_index->keys.count, error);
    size_t total = sample->starts[sample->documents], found = 0;
    uint32_t *pairs = (void *)tp_buffer_reserve(&self->places, total * sizeof *pairs);
    if (!usable || !tp_buffer_finish(&self->places, error))
        return FALSE;
    for (uint32_t i = 0; i < word_index->keys.count; i++)
        usable[i] =
            word_index->words[i].kind != TP_WORD_STOP && word_index->words[i].count >= self->least;
    const uint32_t *words = sample->words;
    const tp_token *tokens = sample->tokens;
    for (uint32_t place = 0, last_usable = 0; place < total; place++) {
        uint32_t own_usable = usable[words[place]];
        pairs[found] = place - 1;
        found += ((last_usable & own_usable) | !!(tokens[place] & TP_AFTER_HYPHEN)) &
                 !(tokens[place] & TP_AFTER_BREAK);
        last_usable = own_usable;
    }
    for (size_t i = 0; i < found; i++) {
        guchar *count = &sieve[tp_pair_hash(words[pairs[i]], words[pairs[i] + 1], bits)];
        *count += *count < TP_PHRASE_MOST_DEMANDED;
    }
    self->places.length = found * sizeof *pairs;
    for (uint32_t i = 0; i < word_index->keys.count; i++)
        tp_push(&self->ngrams, ngram, .count = self->usage->words[i].count, .length = 1);
    return tp_buffer_finish(&self->ngrams, error);
}

/* Lists, in `places`, each occurrence of a word that starts a pair frequent enough to count. */
static gboolean count_words(ngram_counts *self, GError **error)
{
    const tp_token_sample *sample = self->sample;
    unsigned bits = MAX(g_bit_storage(sample->starts[sample->documents]), 3) - 2;
    g_autofree guchar *sieve = tp_new0(guchar, (size_t)1 << bits, error);
    if (!sieve || !sift(self, sieve, bits, error))
        return FALSE;
    g_auto(tp_buffer) sifted = self->places;
    uint32_t *pairs = tp_items(&sifted, uint32_t);
    const uint32_t *words = sample->words;
    size_t kept = 0;
    for (size_t i = 0, count = tp_count(&sifted, uint32_t); i < count; i++) {
        uint32_t place = pairs[kept] = pairs[i];
        kept += sieve[tp_pair_hash(words[place], words[place + 1], bits)] >= self->least;
    }
    self->places = (tp_buffer){0};
    occurrence *places = (void *)tp_buffer_reserve(&self->places, kept * sizeof *places);
    for (uint32_t i = 0, document = 0; places && i < kept; i++) {
        while (sample->starts[document] <= pairs[i])
            document++;
        places[i] = (occurrence){pairs[i], words[pairs[i]], document};
    }
    self->places.length = places ? kept * sizeof *places : 0;
    return tp_buffer_finish(&self->places, error);
}

/* Besides hyphens, a number or an initial ties a run on: "ataxia type 1", "H. pylori infection". */
static void count_chops(const tp_token_sample *sample, tp_token_range span, ngram *own)
{
    size_t end = span.place + span.length;
    tp_token next = end < sample->starts[sample->documents] ? sample->tokens[end] : TP_AFTER_BREAK;
    tp_token first = sample->tokens[span.place];
    gboolean after_initial = (first & TP_STARTS_SENTENCE) && span.place &&
                             tp_kind_at(sample, span.place - 1) == TP_WORD_LETTER &&
                             g_ascii_islower(*tp_spelling_at(sample, span.place));
    own->chopped[0] += (first & TP_AFTER_HYPHEN) || after_initial;
    own->continued += !(next & TP_AFTER_BREAK) && tp_kind_at(sample, end) == TP_WORD_CONTENT;
    own->chopped[1] += !(next & TP_AFTER_BREAK) &&
                       ((next & TP_AFTER_HYPHEN) || tp_kind_at(sample, end) == TP_WORD_NUMBER);
}

/* Counts the runs of `length` words, and leaves their occurrences in place of the shorter ones'. */
static gboolean count_longer(ngram_counts *self, uint32_t length, GError **error)
{
    g_auto(tp_names) pairs = {0};
    occurrence *places = tp_items(&self->places, occurrence);
    size_t count = tp_count(&self->places, occurrence), kept = 0;
    uint32_t first = tp_count(&self->ngrams, ngram), document = 0;
    tp_margins margins = {0};
    for (size_t i = 0; i < count; i++) {
        occurrence here = places[i];
        if (length > 2 && (i + 1 == count || places[i + 1].place != here.place + 1))
            continue;
        uint32_t pair[2] = {here.ngram,
                            length > 2 ? places[i + 1].ngram : self->sample->words[here.place + 1]};
        if (ngram_at(self, pair[0])->count < self->least ||
            ngram_at(self, pair[1])->count < self->least)
            continue;
        here.ngram = first + tp_names_add(&pairs, (const char *)pair, sizeof pair);
        if (here.ngram == tp_count(&self->ngrams, ngram))
            tp_push(&self->ngrams, ngram, pair[0], pair[1], .length = length);
        if (self->ngrams.failure || here.ngram < first)
            return tp_fail_memory(error);
        ngram *longer = ngram_at(self, here.ngram);
        longer->count++;
        tp_vote(&longer->usual, self->sample, (tp_token_range){here.place, length});
        count_chops(self->sample, (tp_token_range){here.place, length}, longer);
        if (here.document != document)
            margins = tp_margins_of(self->sample, (document = here.document) - 1);
        longer->in_margin += tp_is_in_margin(&margins, here.place);
        longer->documents += longer->last_document != here.document;
        longer->last_document = here.document;
        places[kept++] = here;
    }
    self->places.length = kept * sizeof *places;
    return TRUE;
}

static gboolean is_well_formed(const ngram_counts *self, const ngram *candidate)
{
    const tp_token_sample *sample = self->sample;
    size_t first = candidate->usual.place, last = first + candidate->length - 1, content = 0,
           tied = 0;
    for (size_t place = first; place <= last; place++) {
        tp_word_kind kind = tp_kind_at(sample, place);
        gboolean is_tied = (place > first && (sample->tokens[place] & TP_AFTER_HYPHEN)) ||
                           (place < last && (sample->tokens[place + 1] & TP_AFTER_HYPHEN));
        gboolean is_end = place == first || place == last;
        /* "type 2 diabetes" is a name; other numbers part the cells of a table. */
        if (kind == TP_WORD_NUMBER
                ? place != first + 1 || is_end || tp_key_at(sample, place)[1]
                : !is_tied && (kind == TP_WORD_STOP || (is_end && kind == TP_WORD_LINK)))
            return FALSE;
        content += kind == TP_WORD_CONTENT;
        tied += kind != TP_WORD_CONTENT && is_tied;
    }
    return candidate->head != candidate->tail && content && 2 * content + tied >= candidate->length;
}

/* It mostly stands within longer phrases, or within a longer hyphenated word. */
static gboolean is_fragment(const ngram *candidate)
{
    for (size_t end = 0; end < 2; end++)
        if (candidate->extensions[end][0] + candidate->extensions[end][1] >=
                tp_phrase_fragment_share * candidate->count ||
            candidate->chopped[end] >= tp_phrase_chopped_shares[end] * candidate->count)
            return TRUE;
    return FALSE;
}

static void note_extension(uint32_t commonest[2], uint32_t count)
{
    commonest[1] = MAX(commonest[1], MIN(commonest[0], count));
    commonest[0] = MAX(commonest[0], count);
}

/* The normalised pointwise mutual information of its two parts, at its weakest joint. */
static double cohesion(const ngram_counts *self, const ngram *candidate)
{
    double total = (double)self->sample->starts[self->sample->documents], weakest = 1;
    for (uint32_t cut = 1; cut < candidate->length; cut++) {
        const ngram *left = candidate, *right = candidate;
        while (left->length > cut)
            left = ngram_at(self, left->head);
        while (right->length > candidate->length - cut)
            right = ngram_at(self, right->tail);
        double npmi = log(candidate->count * total / left->count / right->count) /
                      log(total / candidate->count);
        weakest = MIN(weakest, npmi);
    }
    return weakest;
}

static gboolean is_unfinished(const ngram_counts *self, const ngram *candidate)
{
    const size_t last = candidate->usual.place + candidate->length - 1;
    return candidate->continued >= tp_phrase_unfinished_share * candidate->count &&
           !(self->sample->tokens[last] & TP_AFTER_HYPHEN) &&
           g_str_has_suffix(tp_spelling_at(self->sample, last), "ing");
}

static gboolean is_phrase(const ngram_counts *self, const ngram *candidate)
{
    uint32_t least_documents = MIN(TP_PHRASE_LEAST_OCCURRENCES, (self->sample->documents + 9) / 10);
    uint32_t rarer_part =
        MIN(ngram_at(self, candidate->head)->count, ngram_at(self, candidate->tail)->count);
    return candidate->count >= self->least && candidate->documents >= least_documents &&
           (candidate->length <= TP_PHRASE_LONGEST_FREE ||
            candidate->count >= tp_phrase_fragment_share * rarer_part) &&
           !is_fragment(candidate) && is_well_formed(self, candidate) &&
           cohesion(self, candidate) >= tp_phrase_least_npmi;
}

gboolean tp_find_phrases(const tp_token_sample *sample, const tp_usage *usage, tp_buffer *phrases,
                         GError **error)
{
    size_t least = TP_PHRASE_LEAST_OCCURRENCES +
                   sample->starts[sample->documents] / TP_PHRASE_TOKENS_PER_OCCURRENCE;
    ngram_counts self = {sample, usage, .least = MIN(least, TP_PHRASE_MOST_DEMANDED)};
    gboolean done = count_words(&self, error);
    for (uint32_t length = 2; done && length <= TP_PHRASE_LONGEST; length++)
        done = count_longer(&self, length, error);

    /* Longest first, so that a phrase is known before its fragments are judged. */
    for (size_t i = tp_count(&self.ngrams, ngram); done && i-- > sample->word_index->keys.count;) {
        const ngram *candidate = ngram_at(&self, i);
        uint32_t covered = MAX(candidate->extensions[0][0], candidate->extensions[1][0]);
        if (is_phrase(&self, candidate)) {
            tp_push(phrases, tp_phrase, {candidate->usual.place, candidate->length},
                    candidate->count, is_unfinished(&self, candidate),
                    tp_is_byline(candidate->documents, candidate->count, candidate->in_margin));
            covered = candidate->count;
        } else if (candidate->count >= self.least && is_fragment(candidate) &&
                   is_well_formed(&self, candidate)) {
            covered = candidate->count; /* a piece of a fragment is one too */
        }
        note_extension(ngram_at(&self, candidate->tail)->extensions[0], covered);
        note_extension(ngram_at(&self, candidate->head)->extensions[1], covered);
    }
    tp_buffer_clear(&self.ngrams);
    tp_buffer_clear(&self.places);
    return done && tp_buffer_finish(phrases, error);
}
