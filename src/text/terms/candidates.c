#include "text/terms/candidates.h"

#include "text/amendments.h"
#include "text/language/compounds.h"
#include "text/language/language.h"
#include "text/terms/abbreviations.h"
#include "text/terms/notices.h"
#include "text/variants.h"

enum {
    LONGEST_PARTICLE = 3, /* letters: up, out, off */
};

enum {
    FIND_PHRASES,
    FIND_NOTICES,
    ADD_WORDS,
    FIND_ABBREVIATIONS,
    SEARCHES
};

typedef struct {
    const tp_text_options *options;
    const tp_excerpt *excerpt;
    size_t least_count;
    tp_draft *draft;
    tp_usage usage;
    tp_buffer phrases, variants, abbreviations;
} gathering;

/* Only in Chinese, Japanese and Korean: elsewhere, what opens every abstract may be its subject. */
static gboolean drops_byline(const gathering *self, const char *key)
{
    return !self->options->keep_boilerplate && tp_is_cjk(key);
}

static void add_word(gathering *self, uint32_t word)
{
    const char *key = tp_name(&self->excerpt->glossary->keys, word);
    const tp_word_usage *usage = &self->usage.words[word];
    const uint32_t number = tp_draft_add_word(self->draft, word);
    if (number == TP_NONE || *key == '=')
        return;
    tp_candidate *candidate = tp_candidate_at(self->draft, number);
    candidate->term.is_bound =
        tp_is_unit(usage) || (!self->options->no_phrases && tp_is_suffix(usage));
    candidate->removed =
        drops_byline(self, key) && tp_is_byline(usage->documents, usage->count, usage->in_margin);
    /* A lone kanji before kana is the stem of a verb. */
    candidate->removed |= 2 * usage->before_kana > usage->count && !*g_utf8_next_char(key);
}

static void add_compound(gathering *self, uint32_t word)
{
    tp_draft *draft = self->draft;
    uint32_t parts[2];
    if (!tp_split_compound(draft->glossary, word, self->least_count, parts))
        return;
    uint32_t number = tp_draft_add_word(draft, word);
    uint32_t first = tp_draft_add_word(draft, parts[0]),
             second = tp_draft_add_word(draft, parts[1]);
    if (number == TP_NONE || first == TP_NONE || second == TP_NONE)
        return;
    tp_candidate *compound = tp_candidate_at(draft, number);
    compound->is_compound = TRUE;
    compound->parts[0] = first;
    compound->parts[1] = second;
}

static void add_words(gathering *self)
{
    const tp_glossary *glossary = self->excerpt->glossary;
    const tp_spelling_rules *rules = &self->draft->lexicon->spelling;
    gboolean has_compounds = rules->stem && tp_language_has(rules->language, TP_COMPOUNDS);
    for (uint32_t i = 0; i < glossary->keys.count; i++) {
        if (glossary->words[i].kind != TP_WORD_CONTENT)
            continue;
        if (glossary->words[i].count >= self->least_count)
            add_word(self, i);
        if (has_compounds && *tp_name(&glossary->keys, i) != '=')
            add_compound(self, i);
    }
}

/* The searches do not touch each other's data, so they run in parallel. */
static gboolean run_search(void *data, size_t search, int worker, GError **error)
{
    gathering *self = data;
    const tp_excerpt *excerpt = self->excerpt;
    switch (search) {
    case FIND_PHRASES:
        return self->options->no_phrases ||
               (tp_find_phrases(excerpt, &self->usage, &self->phrases, error) &&
                tp_find_variants(excerpt, &self->usage, &self->phrases, &self->variants, error));
    case FIND_NOTICES:
        return self->options->keep_boilerplate ||
               tp_find_notices(excerpt, &self->draft->lexicon->notices, error);
    case FIND_ABBREVIATIONS:
        return self->options->no_phrases ||
               tp_find_abbreviations(excerpt, &self->usage, &self->abbreviations, error);
    default:
        add_words(self);
        return TRUE;
    }
}

static uint32_t add_span(gathering *self, tp_token_range span)
{
    return span.length == 1
               ? tp_draft_add_word(self->draft, self->excerpt->words[span.place])
               : tp_draft_add_tokens(self->draft, self->excerpt->tokens + span.place, span.length);
}

/* A phrase takes the place, as a keyword, of a word of its own that mostly has a hyphen. */
static void bind_hyphenated_word(gathering *self, uint32_t word)
{
    if (!tp_is_mostly_hyphenated(&self->usage.words[word]))
        return;
    const char *key = tp_name(&self->excerpt->glossary->keys, word);
    const uint32_t number = tp_draft_find(self->draft, key, strlen(key));
    if (number != TP_NONE && *key != '=')
        tp_candidate_at(self->draft, number)->term.is_bound = TRUE;
}

static void add_phrase(gathering *self, const tp_phrase *found)
{
    const tp_excerpt *excerpt = self->excerpt;
    const size_t first = found->span.place, last = first + found->span.length - 1;
    const uint32_t number = add_span(self, found->span);
    if (number == TP_NONE)
        return;
    tp_candidate *phrase = tp_candidate_at(self->draft, number);
    phrase->term.is_bound = found->is_unfinished;
    for (size_t place = first; place <= last; place++) {
        phrase->term.is_bound |= tp_is_unit(&self->usage.words[excerpt->words[place]]);
        bind_hyphenated_word(self, excerpt->words[place]);
    }
    phrase->removed = found->is_byline && drops_byline(self, tp_key_at(excerpt, first));
    /* "follow-up" is no case of following, but "insulin-like" is about insulin. */
    phrase->is_one_word = last == first + 1 && tp_kind_at(excerpt, last) == TP_WORD_STOP &&
                          strlen(tp_key_at(excerpt, last)) <= LONGEST_PARTICLE;
    phrase->term.is_phrase = !phrase->is_one_word;
}

static uint32_t add_wording(gathering *self, tp_wording wording)
{
    return wording.span.length ? add_span(self, wording.span)
                               : tp_draft_add_word(self->draft, wording.word);
}

static void add_variant(gathering *self, const tp_variant *found)
{
    const uint32_t known = self->draft->patterns.count, head = add_wording(self, found->usual);
    /* If the pair is new, it was not cohesive enough for a phrase: "protein 43". */
    if (head == known && found->usual.span.length)
        tp_candidate_at(self->draft, head)->term.is_bound = TRUE;
    tp_draft_join(self->draft, add_wording(self, found->rare), head);
}

static void add_abbreviation(gathering *self, const tp_abbreviation *found)
{
    tp_draft *draft = self->draft;
    uint32_t alias = add_span(self, found->short_form), head = add_span(self, found->long_form);
    if (alias == TP_NONE || head == TP_NONE)
        return;
    tp_candidate *brief = tp_candidate_at(draft, alias);
    const char *usual = tp_name(&draft->lexicon->labels, brief->term.label);
    if (!usual[strspn(usual, G_CSET_a_2_z)])
        return; /* "fat" is mostly just that, whoever defines FAT */
    tp_draft_join(draft, alias, head);
    brief->is_abbreviation = TRUE;
    tp_candidate *full = tp_candidate_at(draft, tp_draft_resolve(draft, head));
    if (found->is_usual && full->term.abbreviation == TP_NONE) {
        full->term.abbreviation = brief->term.label;
        full->term.is_bound = FALSE;
    }
    /* "background (BG)" is no more a term than "background" is. */
    full->removed |= found->long_form.length == 1 &&
                     tp_kind_at(self->excerpt, found->long_form.place) != TP_WORD_CONTENT;
}

static gboolean add_corpus_terms(tp_context *context, gathering *self, GError **error)
{
    if (!tp_count_usage(self->excerpt, &self->usage, error))
        return FALSE;
    if (tp_language_has(self->draft->lexicon->spelling.language, TP_KANA_ENDINGS))
        tp_count_kana_endings(self->excerpt, &self->usage);
    if (!tp_parallel(context, SEARCHES, run_search, self, error))
        return FALSE;
    for (size_t i = 0; i < tp_count(&self->phrases, tp_phrase); i++)
        add_phrase(self, tp_items(&self->phrases, tp_phrase) + i);
    for (size_t i = 0; i < tp_count(&self->variants, tp_variant); i++)
        add_variant(self, tp_items(&self->variants, tp_variant) + i);
    for (size_t i = 0; i < tp_count(&self->abbreviations, tp_abbreviation); i++)
        add_abbreviation(self, tp_items(&self->abbreviations, tp_abbreviation) + i);
    return TRUE;
}

gboolean tp_gather_candidates(tp_context *context, const tp_corpus *corpus,
                              const tp_glossary *glossary, const tp_text_options *options,
                              const tp_steering *steering, size_t least_count, tp_lexicon *lexicon,
                              GError **error)
{
    g_autoptr(tp_excerpt) excerpt = tp_excerpt_new(context, corpus, glossary, error);
    g_autoptr(tp_speller) speller = tp_speller_new(&lexicon->spelling, error);
    g_auto(tp_draft) draft = {lexicon, &corpus->spellings, glossary, speller};
    gathering self = {options, excerpt, least_count, &draft};
    gboolean done = excerpt && speller && add_corpus_terms(context, &self, error) &&
                    tp_apply_word_lists(&draft, options, steering, error) &&
                    tp_draft_finish(&draft, error);
    tp_usage_clear(&self.usage);
    tp_buffer_clear(&self.phrases);
    tp_buffer_clear(&self.variants);
    tp_buffer_clear(&self.abbreviations);
    return done;
}
