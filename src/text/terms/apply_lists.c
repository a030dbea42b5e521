#include "text/terms/apply_lists.h"

#include "text/lists/wordlist.h"
#include "text/terms/keyword.h"

typedef struct {
    tp_candidates *candidates;
    tp_keyword_reader *reader;
} lists;

/* The keyword's candidate, or TP_NONE if the text lacks one of its words. */
static uint32_t add_keyword(lists *self, const char *keyword)
{
    uint32_t words[TP_LONGEST_PATTERN];
    const char *pattern = tp_keyword_pattern(self->reader, keyword);
    size_t length = *pattern ? tp_pattern_words(self->candidates->word_index, pattern, words) : 0;
    if (length == 1)
        return tp_candidates_add_word(self->candidates, words[0]);
    return length ? tp_candidates_add(self->candidates, pattern, keyword) : TP_NONE;
}

static void remove_keyword(lists *self, const char *keyword)
{
    uint32_t number = tp_candidates_resolve(self->candidates, add_keyword(self, keyword));
    if (number != TP_NONE)
        tp_candidate_at(self->candidates, number)->removed = TRUE;
}

static void add_fixed_phrases(lists *self)
{
    g_auto(tp_names) phrases = {0};
    tp_wordlist_built_in("fixed-phrases", &phrases);
    for (uint32_t i = 0; i < phrases.count; i++) {
        uint32_t number = add_keyword(self, tp_name(&phrases, i));
        if (number == TP_NONE)
            continue;
        tp_candidate *phrase = tp_candidate_at(self->candidates, number);
        phrase->is_one_word = TRUE;
        phrase->term.is_phrase = phrase->term.is_bound = FALSE;
        g_auto(GStrv) parts = g_strsplit_set(tp_name(&phrases, i), " -", -1);
        g_autofree char *closed = g_strjoinv("", parts);
        tp_candidates_join(self->candidates, add_keyword(self, closed), number);
    }
}

static void apply_built_in_lists(lists *self)
{
    const tp_names *stop_words = &self->candidates->lexicon->spelling.stop_words;
    for (uint32_t i = 0; i < stop_words->count; i++)
        if (strchr(tp_name(stop_words, i), ' '))
            remove_keyword(self, tp_name(stop_words, i));
    g_auto(tp_names) methods = {0};
    tp_wordlist_built_in("methods", &methods);
    for (uint32_t i = 0; i < methods.count; i++) {
        const char *pattern = tp_keyword_pattern(self->reader, tp_name(&methods, i));
        uint32_t number = tp_names_find_text(&self->candidates->patterns, pattern);
        /* An abbreviation is judged by what it stands for here. */
        if (number < tp_count(&self->candidates->items, tp_candidate))
            tp_candidate_at(self->candidates, number)->term.is_method = TRUE;
    }
}

static void join_synonyms(lists *self, char **group)
{
    tp_candidates *candidates = self->candidates;
    uint32_t head = add_keyword(self, group[0]);
    for (char **synonym = group + 1; *synonym; synonym++) {
        uint32_t alias = add_keyword(self, *synonym);
        if (head == TP_NONE && alias != TP_NONE)
            head =
                tp_candidates_add(candidates, tp_keyword_pattern(self->reader, group[0]), group[0]);
        tp_candidates_join(candidates, alias, head);
    }
    /* Documents that are assigned later may hold a synonym that these lack. */
    for (char **synonym = group + 1; head != TP_NONE && *synonym; synonym++) {
        const char *pattern = tp_keyword_pattern(self->reader, *synonym);
        if (*pattern && tp_names_find_text(&candidates->patterns, pattern) == TP_NONE)
            tp_candidates_join(candidates, tp_candidates_add(candidates, pattern, *synonym), head);
    }
    uint32_t label = group[1] ? tp_names_add_text(&candidates->lexicon->labels, group[0]) : TP_NONE;
    if (head != TP_NONE && label != TP_NONE)
        tp_candidate_at(candidates, tp_candidates_resolve(candidates, head))->term.label = label;
}

static gboolean set_weight(lists *self, const tp_weight_line *line, GError **error)
{
    uint32_t number = add_keyword(self, line->keyword);
    if (number == TP_NONE) /* it may be the head of synonyms, and not in the text itself */
        number = tp_names_find_text(&self->candidates->patterns,
                                    tp_keyword_pattern(self->reader, line->keyword));
    if (number >= tp_count(&self->candidates->items, tp_candidate))
        return TRUE;
    tp_candidate *candidate =
        tp_candidate_at(self->candidates, tp_candidates_resolve(self->candidates, number));
    if (candidate->weighted_in == line->path && candidate->term.weight != (float)line->weight)
        return tp_fail(error, TP_ERROR_INPUT,
                       "%s:%zu: \"%s\" is the term \"%s\", to which an earlier line gives another "
                       "weight; remove one, or tell them apart with --keep",
                       line->path, line->line, line->keyword,
                       tp_name(&self->candidates->lexicon->labels, candidate->term.label));
    candidate->weighted_in = line->path;
    candidate->term.is_weighted = TRUE;
    candidate->term.weight = (float)line->weight;
    candidate->removed = line->weight == 0;
    return TRUE;
}

gboolean tp_apply_word_lists(tp_candidates *candidates, const tp_text_options *options,
                             const tp_steering *steering, GError **error)
{
    g_autoptr(tp_keyword_reader) reader =
        tp_keyword_reader_new(&candidates->lexicon->spelling, options->token_pattern,
                              &candidates->word_index->keys, error);
    if (!reader)
        return FALSE;
    lists self = {candidates, reader};
    if (!options->no_phrases)
        add_fixed_phrases(&self);
    apply_built_in_lists(&self);
    for (guint i = 0; i < steering->synonyms->len; i++)
        join_synonyms(&self, steering->synonyms->pdata[i]);
    for (guint i = 0; i < steering->stop_words->len; i++)
        remove_keyword(&self, steering->stop_words->pdata[i]);
    for (guint i = 0; i < steering->weights->len; i++)
        if (!set_weight(&self, &g_array_index(steering->weights, tp_weight_line, i), error))
            return FALSE;
    return TRUE;
}
