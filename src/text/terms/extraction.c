#include "text/terms/extraction.h"

#include "text/language/compounds.h"
#include "text/language/language.h"
#include "text/phrases/abbreviations.h"
#include "text/phrases/notices.h"
#include "text/phrases/variants.h"
#include "text/terms/apply_lists.h"

enum {
    LONGEST_PARTICLE = 3, /* letters: up, out, off */
};

enum {
    FIND_PHRASES,
    FIND_TIED_PAIRS,
    FIND_NOTICES,
    ADD_WORDS,
    FIND_ABBREVIATIONS,
    SEARCHES
};

typedef struct {
    const tp_text_options *options;
    const tp_token_sample *sample;
    size_t least_count;
    tp_candidates *candidates;
    tp_usage usage;
    tp_buffer phrases, tied_pairs, variants, abbreviations;
} job;

/* Only in Chinese, Japanese and Korean: elsewhere, what opens every abstract may be its subject. */
static gboolean drops_byline(const job *self, const char *key)
{
    return !self->options->keep_boilerplate && tp_is_cjk(key);
}

static void add_word(job *self, uint32_t word)
{
    const char *key = tp_name(&self->sample->word_index->keys, word);
    const tp_word_usage *usage = &self->usage.words[word];
    const uint32_t number = tp_candidates_add_word(self->candidates, word);
    if (number == TP_NONE || *key == '=')
        return;
    tp_candidate *candidate = tp_candidate_at(self->candidates, number);
    candidate->term.is_bound =
        tp_is_unit(usage) || (!self->options->no_phrases && tp_is_suffix(usage));
    candidate->removed =
        drops_byline(self, key) && tp_is_byline(usage->documents, usage->count, usage->in_margin);
    /* A lone kanji before kana is the stem of a verb. */
    candidate->removed |= 2 * usage->before_kana > usage->count && !*g_utf8_next_char(key);
}

static void add_compound(job *self, uint32_t word)
{
    tp_candidates *candidates = self->candidates;
    uint32_t parts[2];
    if (!tp_split_compound(candidates->word_index, word, self->least_count, parts))
        return;
    uint32_t number = tp_candidates_add_word(candidates, word);
    uint32_t first = tp_candidates_add_word(candidates, parts[0]),
             second = tp_candidates_add_word(candidates, parts[1]);
    if (number == TP_NONE || first == TP_NONE || second == TP_NONE)
        return;
    tp_candidate *compound = tp_candidate_at(candidates, number);
    compound->is_compound = TRUE;
    compound->parts[0] = first;
    compound->parts[1] = second;
}

static void add_words(job *self)
{
    const tp_word_index *word_index = self->sample->word_index;
    const tp_spelling_rules *rules = &self->candidates->lexicon->spelling;
    gboolean has_compounds = rules->stem && tp_language_has(rules->language, TP_COMPOUNDS);
    for (uint32_t i = 0; i < word_index->keys.count; i++) {
        if (word_index->words[i].kind != TP_WORD_CONTENT)
            continue;
        if (word_index->words[i].count >= self->least_count)
            add_word(self, i);
        if (has_compounds && *tp_name(&word_index->keys, i) != '=')
            add_compound(self, i);
    }
}

/* The searches do not touch each other's data, so they run in parallel. */
static gboolean run_search(void *data, size_t search, int worker, GError **error)
{
    job *self = data;
    const tp_token_sample *sample = self->sample;
    switch (search) {
    case FIND_PHRASES:
        return self->options->no_phrases ||
               tp_find_phrases(sample, &self->usage, &self->phrases, error);
    case FIND_TIED_PAIRS:
        return self->options->no_phrases ||
               tp_find_tied_pairs(sample, &self->usage, &self->tied_pairs, error);
    case FIND_NOTICES:
        return self->options->keep_boilerplate ||
               tp_find_notices(sample, &self->candidates->lexicon->notices, error);
    case FIND_ABBREVIATIONS:
        return self->options->no_phrases ||
               tp_find_abbreviations(sample, &self->usage, &self->abbreviations, error);
    default:
        add_words(self);
        return TRUE;
    }
}

static uint32_t add_span(job *self, tp_token_range span)
{
    return span.length == 1
               ? tp_candidates_add_word(self->candidates, self->sample->words[span.place])
               : tp_candidates_add_tokens(self->candidates, self->sample->tokens + span.place,
                                          span.length);
}

/* A phrase takes the place, as a keyword, of a word of its own that mostly has a hyphen. */
static void bind_hyphenated_word(job *self, uint32_t word)
{
    if (!tp_is_mostly_hyphenated(&self->usage.words[word]))
        return;
    const char *key = tp_name(&self->sample->word_index->keys, word);
    const uint32_t number = tp_candidates_find(self->candidates, key, strlen(key));
    if (number != TP_NONE && *key != '=')
        tp_candidate_at(self->candidates, number)->term.is_bound = TRUE;
}

static void add_phrase(job *self, const tp_phrase *found)
{
    const tp_token_sample *sample = self->sample;
    const size_t first = found->span.place, last = first + found->span.length - 1;
    const uint32_t number = add_span(self, found->span);
    if (number == TP_NONE)
        return;
    tp_candidate *phrase = tp_candidate_at(self->candidates, number);
    phrase->term.is_bound = found->is_unfinished;
    for (size_t place = first; place <= last; place++) {
        phrase->term.is_bound |= tp_is_unit(&self->usage.words[sample->words[place]]);
        bind_hyphenated_word(self, sample->words[place]);
    }
    phrase->removed = found->is_byline && drops_byline(self, tp_key_at(sample, first));
    /* "follow-up" is no case of following, but "insulin-like" is about insulin. */
    phrase->is_one_word = last == first + 1 && tp_kind_at(sample, last) == TP_WORD_STOP &&
                          strlen(tp_key_at(sample, last)) <= LONGEST_PARTICLE;
    phrase->term.is_phrase = !phrase->is_one_word;
}

static uint32_t add_wording(job *self, tp_wording wording)
{
    return wording.span.length ? add_span(self, wording.span)
                               : tp_candidates_add_word(self->candidates, wording.word);
}

static void add_variant(job *self, const tp_variant *found)
{
    const uint32_t known = self->candidates->patterns.count, head = add_wording(self, found->usual);
    /* If the pair is new, it was not cohesive enough for a phrase: "protein 43". */
    if (head == known && found->usual.span.length)
        tp_candidate_at(self->candidates, head)->term.is_bound = TRUE;
    tp_candidates_join(self->candidates, add_wording(self, found->rare), head);
}

static void add_abbreviation(job *self, const tp_abbreviation *found)
{
    tp_candidates *candidates = self->candidates;
    uint32_t alias = add_span(self, found->short_form), head = add_span(self, found->long_form);
    if (alias == TP_NONE || head == TP_NONE)
        return;
    tp_candidate *brief = tp_candidate_at(candidates, alias);
    const char *usual = tp_name(&candidates->lexicon->labels, brief->term.label);
    if (!usual[strspn(usual, G_CSET_a_2_z)])
        return; /* "fat" is mostly just that, whoever defines FAT */
    tp_candidates_join(candidates, alias, head);
    brief->is_abbreviation = TRUE;
    tp_candidate *full = tp_candidate_at(candidates, tp_candidates_resolve(candidates, head));
    if (found->is_usual && full->term.abbreviation == TP_NONE) {
        full->term.abbreviation = brief->term.label;
        full->term.is_bound = FALSE;
    }
    /* "background (BG)" is no more a term than "background" is. */
    full->removed |= found->long_form.length == 1 &&
                     tp_kind_at(self->sample, found->long_form.place) != TP_WORD_CONTENT;
}

static gboolean add_corpus_terms(tp_context *context, job *self, GError **error)
{
    if (!tp_count_usage(self->sample, &self->usage, error))
        return FALSE;
    if (tp_language_has(self->candidates->lexicon->spelling.language, TP_KANA_ENDINGS))
        tp_count_kana_endings(self->sample, &self->usage);
    if (!tp_parallel(context, SEARCHES, run_search, self, error) ||
        !tp_find_variants(self->sample, &self->usage, &self->phrases, &self->tied_pairs,
                          &self->variants, error))
        return FALSE;
    for (size_t i = 0; i < tp_count(&self->phrases, tp_phrase); i++)
        add_phrase(self, tp_items(&self->phrases, tp_phrase) + i);
    for (size_t i = 0; i < tp_count(&self->variants, tp_variant); i++)
        add_variant(self, tp_items(&self->variants, tp_variant) + i);
    for (size_t i = 0; i < tp_count(&self->abbreviations, tp_abbreviation); i++)
        add_abbreviation(self, tp_items(&self->abbreviations, tp_abbreviation) + i);
    return TRUE;
}

gboolean tp_extract_terms(tp_context *context, const tp_corpus *corpus,
                          const tp_word_index *word_index, const tp_text_options *options,
                          const tp_steering *steering, size_t least_count, tp_lexicon *lexicon,
                          GError **error)
{
    g_autoptr(tp_token_sample) sample = tp_token_sample_new(context, corpus, word_index, error);
    g_autoptr(tp_normaliser) normaliser = tp_normaliser_new(&lexicon->spelling, error);
    g_auto(tp_candidates) candidates = {lexicon, &corpus->spellings, word_index, normaliser};
    job self = {options, sample, least_count, &candidates};
    gboolean done = sample && normaliser && add_corpus_terms(context, &self, error) &&
                    tp_apply_word_lists(&candidates, options, steering, error) &&
                    tp_candidates_finish(&candidates, error);
    tp_usage_clear(&self.usage);
    tp_buffer_clear(&self.phrases);
    tp_buffer_clear(&self.tied_pairs);
    tp_buffer_clear(&self.variants);
    tp_buffer_clear(&self.abbreviations);
    return done;
}
