#include "text/terms/candidates.h"

#include "text/language/compounds.h"
#include "text/language/language.h"
#include "text/lists/wordlist.h"
#include "text/terms/abbreviations.h"
#include "text/terms/draft.h"
#include "text/terms/keyword.h"
#include "text/terms/notices.h"
#include "text/terms/phrases.h"

typedef struct {
    const tp_corpus *corpus;
    const tp_glossary *glossary;
    const tp_text_options *options;
    const tp_excerpt *excerpt;
    size_t least_count;
    tp_draft draft;
    tp_buffer phrases, abbreviations;
    tp_speller *speller;
    tp_keyword_reader *reader;
    tp_buffer pattern, label;
} gathering;

static uint32_t add_tokens(gathering *self, const tp_token *tokens, size_t count)
{
    self->label.length = 0;
    tp_speller_show(self->speller, &self->corpus->spellings, tokens, count, &self->label);
    return tp_draft_add(&self->draft, tp_pattern_of(self->glossary, tokens, count, &self->pattern),
                        tp_buffer_text(&self->label));
}

static uint32_t add_word(gathering *self, uint32_t word)
{
    return add_tokens(self, &self->glossary->words[word].spelling, 1);
}

static void add_compound(gathering *self, uint32_t word)
{
    uint32_t parts[2];
    if (!tp_split_compound(self->glossary, word, self->least_count, parts))
        return;
    uint32_t number = add_word(self, word);
    uint32_t first = add_word(self, parts[0]), second = add_word(self, parts[1]);
    if (number == TP_NONE || first == TP_NONE || second == TP_NONE)
        return;
    tp_candidate *compound = tp_candidate_at(&self->draft, number);
    compound->is_compound = TRUE;
    compound->parts[0] = first;
    compound->parts[1] = second;
}

static gboolean add_words(gathering *self, GError **error)
{
    const tp_spelling_rules *rules = &self->draft.lexicon->spelling;
    gboolean has_compounds = rules->stem && tp_language_has(rules->language, TP_COMPOUNDS);
    for (uint32_t i = 0; i < self->glossary->keys.count; i++) {
        const tp_word *word = &self->glossary->words[i];
        if (word->kind == TP_WORD_CONTENT && word->count >= self->least_count)
            add_word(self, i);
        if (has_compounds && word->kind == TP_WORD_CONTENT &&
            *tp_name(&self->glossary->keys, i) != '=')
            add_compound(self, i);
    }
    self->reader = tp_keyword_reader_new(
        &self->draft.lexicon->spelling, self->options->token_pattern, &self->glossary->keys, error);
    return self->reader != NULL;
}

/* These four do not touch each other's data. */
static gboolean study(void *data, size_t part, int worker, GError **error)
{
    gathering *self = data;
    const tp_text_options *options = self->options;
    switch (part) {
    case 0:
        return options->no_phrases || tp_find_phrases(self->excerpt, &self->phrases, error);
    case 1:
        return options->keep_boilerplate ||
               tp_find_notices(self->excerpt, &self->draft.lexicon->notices, error);
    case 2:
        return add_words(self, error);
    default:
        return options->no_phrases || tp_find_abbreviations(self->excerpt, &self->corpus->spellings,
                                                            &self->abbreviations, error);
    }
}

static uint32_t add_span(gathering *self, tp_token_range span)
{
    return span.length == 1
               ? add_word(self, tp_word_of(self->glossary, self->excerpt->tokens[span.place]))
               : add_tokens(self, self->excerpt->tokens + span.place, span.length);
}

static void add_abbreviation(gathering *self, const tp_abbreviation *found)
{
    tp_draft *draft = &self->draft;
    uint32_t alias = add_word(self, found->word), head = add_span(self, found->long_form);
    if (alias == TP_NONE || head == TP_NONE)
        return;
    tp_candidate *brief = tp_candidate_at(draft, alias), *full = tp_candidate_at(draft, head);
    const char *usual = tp_name(&draft->lexicon->labels, brief->term.label);
    if (!usual[strspn(usual, "abcdefghijklmnopqrstuvwxyz")])
        return; /* "fat" is mostly just that, whoever defines FAT */
    tp_draft_join(draft, alias, head);
    brief->is_abbreviation = TRUE;
    if (found->is_usual && full->term.abbreviation == TP_NONE)
        full->term.abbreviation = brief->term.label;
    /* "background (BG)" is no more a term than "background" is. */
    const tp_token *first = self->excerpt->tokens + found->long_form.place;
    full->removed |=
        found->long_form.length == 1 &&
        self->glossary->words[tp_word_of(self->glossary, *first)].kind != TP_WORD_CONTENT;
}

/* The keyword's candidate, or TP_NONE if the text lacks one of its words. */
static uint32_t add_keyword(gathering *self, const char *keyword)
{
    uint32_t words[TP_LONGEST_PATTERN];
    const char *pattern = tp_keyword_pattern(self->reader, keyword);
    size_t length = *pattern ? tp_pattern_words(self->glossary, pattern, words) : 0;
    if (length == 1)
        return add_word(self, words[0]);
    return length ? tp_draft_add(&self->draft, pattern, keyword) : TP_NONE;
}

static void remove_keyword(gathering *self, const char *keyword)
{
    uint32_t number = tp_draft_resolve(&self->draft, add_keyword(self, keyword));
    if (number != TP_NONE)
        tp_candidate_at(&self->draft, number)->removed = TRUE;
}

static void apply_built_in_lists(gathering *self)
{
    const tp_names *stop_words = &self->draft.lexicon->spelling.stop_words;
    for (uint32_t i = 0; i < stop_words->count; i++)
        if (strchr(tp_name(stop_words, i), ' '))
            remove_keyword(self, tp_name(stop_words, i));
    g_auto(tp_names) methods = {0};
    tp_wordlist_built_in("methods", &methods);
    for (uint32_t i = 0; i < methods.count; i++) {
        const char *pattern = tp_keyword_pattern(self->reader, tp_name(&methods, i));
        uint32_t number = tp_names_find_text(&self->draft.patterns, pattern);
        /* An abbreviation is judged by what it stands for here. */
        if (number < tp_count(&self->draft.candidates, tp_candidate))
            tp_candidate_at(&self->draft, number)->term.is_method = TRUE;
    }
}

static void join_synonyms(gathering *self, char **group)
{
    tp_draft *draft = &self->draft;
    uint32_t head = add_keyword(self, group[0]);
    for (char **synonym = group + 1; *synonym; synonym++) {
        uint32_t alias = add_keyword(self, *synonym);
        if (head == TP_NONE && alias != TP_NONE)
            head = tp_draft_add(draft, tp_keyword_pattern(self->reader, group[0]), group[0]);
        tp_draft_join(draft, alias, head);
    }
    /* Documents that are assigned later may hold a synonym that these lack. */
    for (char **synonym = group + 1; head != TP_NONE && *synonym; synonym++) {
        const char *pattern = tp_keyword_pattern(self->reader, *synonym);
        if (*pattern && tp_names_find_text(&draft->patterns, pattern) == TP_NONE)
            tp_draft_join(draft, tp_draft_add(draft, pattern, *synonym), head);
    }
    uint32_t label = group[1] ? tp_names_add_text(&draft->lexicon->labels, group[0]) : TP_NONE;
    if (head != TP_NONE && label != TP_NONE)
        tp_candidate_at(draft, tp_draft_resolve(draft, head))->term.label = label;
}

static gboolean set_weight(gathering *self, const tp_weight_line *line, GError **error)
{
    uint32_t number = add_keyword(self, line->keyword);
    if (number == TP_NONE) /* it may be the head of synonyms, and not in the text itself */
        number = tp_names_find_text(&self->draft.patterns,
                                    tp_keyword_pattern(self->reader, line->keyword));
    if (number >= tp_count(&self->draft.candidates, tp_candidate))
        return TRUE;
    tp_candidate *candidate = tp_candidate_at(&self->draft, tp_draft_resolve(&self->draft, number));
    if (candidate->weighted_in == line->path && candidate->term.weight != (float)line->weight)
        return tp_fail(error, TP_ERROR_INPUT,
                       "%s:%zu: \"%s\" is the term \"%s\", to which an earlier line gives another "
                       "weight; remove one, or tell them apart with --keep",
                       line->path, line->line, line->keyword,
                       tp_name(&self->draft.lexicon->labels, candidate->term.label));
    candidate->weighted_in = line->path;
    candidate->term.is_weighted = TRUE;
    candidate->term.weight = (float)line->weight;
    candidate->removed = line->weight == 0;
    return TRUE;
}

static gboolean amend(gathering *self, const tp_steering *steering, GError **error)
{
    for (size_t i = 0; i < tp_count(&self->phrases, tp_token_range); i++)
        add_span(self, tp_items(&self->phrases, tp_token_range)[i]);
    for (size_t i = 0; i < tp_count(&self->abbreviations, tp_abbreviation); i++)
        add_abbreviation(self, tp_items(&self->abbreviations, tp_abbreviation) + i);
    apply_built_in_lists(self);
    for (guint i = 0; i < steering->synonyms->len; i++)
        join_synonyms(self, steering->synonyms->pdata[i]);
    for (guint i = 0; i < steering->stop_words->len; i++)
        remove_keyword(self, steering->stop_words->pdata[i]);
    for (guint i = 0; i < steering->weights->len; i++)
        if (!set_weight(self, &g_array_index(steering->weights, tp_weight_line, i), error))
            return FALSE;
    tp_draft_settle_phrases(&self->draft);
    return tp_buffer_finish(&self->pattern, error) && tp_buffer_finish(&self->label, error);
}

gboolean tp_gather_candidates(tp_context *context, const tp_corpus *corpus,
                              const tp_glossary *glossary, const tp_text_options *options,
                              const tp_steering *steering, size_t least_count, tp_lexicon *lexicon,
                              GError **error)
{
    g_autoptr(tp_excerpt) excerpt = tp_excerpt_new(context, corpus, glossary, error);
    g_autoptr(tp_speller) speller = tp_speller_new(&lexicon->spelling, error);
    gathering self = {corpus,      glossary,           options,           excerpt,
                      least_count, .draft = {lexicon}, .speller = speller};
    gboolean done = excerpt && speller && tp_parallel(context, 4, study, &self, error) &&
                    amend(&self, steering, error) && tp_draft_finish(&self.draft, error);
    tp_draft_clear(&self.draft);
    tp_buffer_clear(&self.phrases);
    tp_buffer_clear(&self.abbreviations);
    tp_keyword_reader_free(self.reader);
    tp_buffer_clear(&self.pattern);
    tp_buffer_clear(&self.label);
    return done;
}
