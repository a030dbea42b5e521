#include "text/phrases/variants.h"

#include "base/memory.h"
#include "text/language/fold.h"

enum {
    LEAST_NUMBERED_USES = 3,
};

typedef struct {
    uint32_t place, word; /* the word that it spells when closed up, or TP_NONE */
    gboolean has_greek;
} tied_pair;

typedef struct {
    const tp_token_sample *sample;
    tp_wording *open_forms; /* by word: the pair of words that spells it */
    tp_names bags;          /* of the wordings whose order is free: their words, sorted */
    tp_buffer orders;       /* tp_wording: the commonest order of each bag */
    tp_buffer paired;       /* uint32_t: the words with an open form, in the sample's order */
    tp_buffer closed, *variants;
} search;

/* The word that the two tokens spell when they are written as one, or TP_NONE. */
static uint32_t closed_form(const tp_token_sample *sample, size_t place, tp_buffer *closed)
{
    const tp_word_index *word_index = sample->word_index;
    const char *first = tp_spelling_at(sample, place);
    const char *second = tp_key_at(sample, place + 1);
    closed->length = 0;
    tp_fold(first, strlen(first), closed);
    tp_fold(second, strlen(second), closed);
    if (!closed->length)
        return TP_NONE;
    uint32_t word = tp_names_find(&word_index->keys, closed->data, closed->length);
    if (word == TP_NONE && strlen(second) > 1 &&
        g_str_has_suffix(second, "e")) /* only short keys keep it */
        word = tp_names_find(&word_index->keys, closed->data, closed->length - 1);
    return word != TP_NONE && word_index->words[word].kind == TP_WORD_CONTENT ? word : TP_NONE;
}

static void push_variant(search *self, tp_wording one, tp_wording other)
{
    gboolean swap = other.count > one.count;
    tp_push(self->variants, tp_variant, swap ? other : one, swap ? one : other);
}

static int compare_words(const void *a, const void *b)
{
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

static gboolean same_words(const tp_token_sample *sample, tp_token_range one, tp_token_range other)
{
    return one.length == other.length &&
           !memcmp(sample->words + one.place, sample->words + other.place,
                   one.length * sizeof *sample->words);
}

/* "Horse race" is not "race horse", but a Greek letter, a number or an "of" frees the order. */
static gboolean has_free_order(const tp_token_sample *sample, tp_token_range span)
{
    for (size_t place = span.place; place < span.place + span.length; place++)
        if (tp_kind_at(sample, place) != TP_WORD_CONTENT ||
            tp_is_greek_name(tp_key_at(sample, place)))
            return TRUE;
    return FALSE;
}

/* Pairs the wording with an earlier one of the same words. */
static void match_order(search *self, tp_wording own)
{
    const tp_token_sample *sample = self->sample;
    uint32_t bag[TP_LONGEST_PATTERN] = {0};
    size_t size = 0;
    for (size_t place = own.span.place; place < own.span.place + own.span.length; place++)
        if (tp_kind_at(sample, place) != TP_WORD_LINK)
            bag[size++] = sample->words[place];
    qsort(bag, size, sizeof *bag, compare_words);
    uint32_t number = tp_names_add(&self->bags, (const char *)bag, size * sizeof *bag);
    if (number == tp_count(&self->orders, tp_wording))
        tp_put_bytes(&self->orders, &own, sizeof own);
    if (number >= tp_count(&self->orders, tp_wording))
        return;
    tp_wording *known = tp_items(&self->orders, tp_wording) + number;
    if (same_words(sample, known->span, own.span) ||
        (!has_free_order(sample, known->span) && !has_free_order(sample, own.span)))
        return;
    push_variant(self, *known, own);
    if (own.count > known->count)
        *known = own;
}

static void note_open_form(search *self, uint32_t word, tp_wording own)
{
    if (!self->open_forms[word].count)
        tp_push(&self->paired, uint32_t, word);
    if (own.count > self->open_forms[word].count)
        self->open_forms[word] = own;
}

static void check_phrase(search *self, const tp_phrase *phrase)
{
    tp_wording own = {phrase->span, .count = phrase->count};
    match_order(self, own);
    /* Without a hyphen, a letter may be an initial: G Ross is not gross. */
    gboolean may_close =
        own.span.length == 2 && (tp_kind_at(self->sample, own.span.place) != TP_WORD_LETTER ||
                                 (self->sample->tokens[own.span.place + 1] & TP_AFTER_HYPHEN));
    uint32_t word = may_close ? closed_form(self->sample, own.span.place, &self->closed) : TP_NONE;
    if (word != TP_NONE)
        note_open_form(self, word, own);
}

static void check_pair(search *self, const tied_pair *pair, uint32_t *counts)
{
    const tp_token_range span = {pair->place, 2};
    if (pair->has_greek)
        match_order(self, (tp_wording){span, .count = 1});
    if (pair->word != TP_NONE)
        note_open_form(self, pair->word, (tp_wording){span, .count = ++counts[pair->word]});
}

static void add_pair(const tp_token_sample *sample, uint32_t place, tp_buffer *scratch,
                     tp_buffer *pairs)
{
    if (!tp_can_end_phrase(tp_kind_at(sample, place)) ||
        tp_kind_at(sample, place + 1) == TP_WORD_STOP)
        return;
    const uint32_t word = closed_form(sample, place, scratch);
    const gboolean has_greek = tp_is_greek_name(tp_key_at(sample, place)) ||
                               tp_is_greek_name(tp_key_at(sample, place + 1));
    if (word != TP_NONE || has_greek)
        tp_push(pairs, tied_pair, place, word, has_greek);
}

/* A hyphen shows that two words belong together, however rare they are; so does "IL 6". */
gboolean tp_find_tied_pairs(const tp_token_sample *sample, const tp_usage *usage, tp_buffer *pairs,
                            GError **error)
{
    g_auto(tp_buffer) scratch = {0};
    for (size_t i = 0; i < tp_count(&usage->marked, tp_place); i++) {
        const uint32_t place = tp_items(&usage->marked, tp_place)[i].place;
        const tp_token *token = sample->tokens + place;
        if ((*token & TP_AFTER_HYPHEN) && !(*token & TP_AFTER_BREAK))
            add_pair(sample, place - 1, &scratch, pairs);
        if ((*token & TP_AFTER_NUMBER) && place > 1 &&
            !(token[-1] & (TP_AFTER_BREAK | TP_AFTER_HYPHEN)) &&
            tp_kind_at(sample, place - 1) == TP_WORD_NUMBER)
            add_pair(sample, place - 2, &scratch, pairs);
    }
    return tp_buffer_finish(&scratch, error) && tp_buffer_finish(pairs, error);
}

gboolean tp_find_variants(const tp_token_sample *sample, const tp_usage *usage,
                          const tp_buffer *phrases, const tp_buffer *pairs, tp_buffer *variants,
                          GError **error)
{
    size_t words = sample->word_index->keys.count;
    g_autofree tp_wording *open_forms = tp_new0(tp_wording, words, error);
    g_autofree uint32_t *counts = tp_new0(uint32_t, words, error);
    if (!open_forms || !counts)
        return FALSE;
    search self = {sample, open_forms, .variants = variants};
    for (size_t i = 0; i < tp_count(phrases, tp_phrase); i++)
        check_phrase(&self, tp_items(phrases, tp_phrase) + i);
    for (size_t i = 0; i < tp_count(pairs, tied_pair); i++)
        check_pair(&self, tp_items(pairs, tied_pair) + i, counts);
    for (size_t i = 0; i < tp_count(&self.paired, uint32_t); i++) {
        uint32_t word = tp_items(&self.paired, uint32_t)[i];
        const tp_wording closed = {.word = word, .count = usage->words[word].count},
                         open = open_forms[word];
        /* One "dose-0" does not make a term of every "dose 0.5". */
        if (closed.count >= MIN(open.count, LEAST_NUMBERED_USES) ||
            tp_kind_at(sample, open.span.place + 1) != TP_WORD_NUMBER)
            push_variant(&self, closed, open);
    }
    gboolean done = tp_names_ok(&self.bags, error) && tp_buffer_finish(&self.orders, error) &&
                    tp_buffer_finish(&self.paired, error) &&
                    tp_buffer_finish(&self.closed, error) && tp_buffer_finish(variants, error);
    tp_names_clear(&self.bags);
    tp_buffer_clear(&self.orders);
    tp_buffer_clear(&self.paired);
    tp_buffer_clear(&self.closed);
    return done;
}
