#include "text/terms/candidates.h"

enum {
    DEEPEST_ALIAS = 3, /* limits abbreviations within the long forms of others */
};

void tp_candidates_clear(tp_candidates *candidates)
{
    tp_names_clear(&candidates->patterns);
    tp_buffer_clear(&candidates->items);
    tp_buffer_clear(&candidates->pattern);
    tp_buffer_clear(&candidates->label);
}

uint32_t tp_candidates_add(tp_candidates *candidates, const char *pattern, const char *label)
{
    uint32_t number = tp_names_add_text(&candidates->patterns, pattern);
    if (number == tp_count(&candidates->items, tp_candidate)) {
        tp_term term = {tp_names_add_text(&candidates->lexicon->labels, label), TP_NONE, 1,
                        .is_phrase = strchr(pattern, ' ') != NULL};
        if (term.label != TP_NONE)
            tp_push(&candidates->items, tp_candidate, term, .same_as = TP_NONE);
    }
    return number < tp_count(&candidates->items, tp_candidate) ? number : TP_NONE;
}

uint32_t tp_candidates_add_tokens(tp_candidates *candidates, const tp_token *tokens, size_t count)
{
    candidates->label.length = 0;
    tp_put_label(candidates->normaliser, candidates->spellings, tokens, count, &candidates->label);
    return tp_candidates_add(
        candidates, tp_pattern_of(candidates->word_index, tokens, count, &candidates->pattern),
        tp_buffer_text(&candidates->label));
}

uint32_t tp_candidates_add_word(tp_candidates *candidates, uint32_t word)
{
    return tp_candidates_add_tokens(candidates, &candidates->word_index->words[word].spelling, 1);
}

uint32_t tp_candidates_resolve(const tp_candidates *candidates, uint32_t number)
{
    while (number != TP_NONE && tp_candidate_at(candidates, number)->same_as != TP_NONE)
        number = tp_candidate_at(candidates, number)->same_as;
    return number;
}

void tp_candidates_join(tp_candidates *candidates, uint32_t alias, uint32_t head)
{
    alias = tp_candidates_resolve(candidates, alias);
    head = tp_candidates_resolve(candidates, head);
    if (alias != TP_NONE && head != TP_NONE && alias != head)
        tp_candidate_at(candidates, alias)->same_as = head;
}

uint32_t tp_candidates_find(const tp_candidates *candidates, const char *pattern, size_t length)
{
    uint32_t number = tp_names_find(&candidates->patterns, pattern, length);
    return number < tp_count(&candidates->items, tp_candidate) ? number : TP_NONE;
}

static void settle_phrase(tp_candidates *candidates, uint32_t number, tp_buffer *plain)
{
    tp_candidate *phrase = tp_candidate_at(candidates, number);
    size_t content = 0, methods = 0;
    plain->length = 0;
    for (const char *key = tp_name(&candidates->patterns, number); *key; key += *key == ' ') {
        size_t length = strcspn(key, " ");
        uint32_t own = tp_candidates_find(candidates, key, length),
                 head = tp_candidates_resolve(candidates, own);
        const tp_candidate *word = head == TP_NONE ? NULL : tp_candidate_at(candidates, head);
        if (word && !phrase->term.is_weighted && !phrase->removed) {
            phrase->term.weight = MIN(phrase->term.weight, word->removed ? 0 : word->term.weight);
            content++;
            methods += word->term.is_method;
        }
        if (own != head && !tp_candidate_at(candidates, own)->is_abbreviation)
            tp_put(plain, tp_name(&candidates->patterns, head));
        else
            tp_put_bytes(plain, key, length);
        key += length;
        tp_put_bytes(plain, " ", *key == ' ');
    }
    phrase->term.is_method |= 2 * methods > content;
    if (phrase->same_as == TP_NONE && !phrase->removed && !phrase->term.is_weighted &&
        !g_str_equal(tp_buffer_text(plain), tp_name(&candidates->patterns, number))) {
        g_autofree char *label =
            g_strdup(tp_name(&candidates->lexicon->labels, phrase->term.label));
        tp_candidates_join(candidates, number,
                           tp_candidates_add(candidates, tp_buffer_text(plain), label));
    }
}

/* Makes phrases agree with their words: one that holds a synonym joins the phrase with its head,
 * and one that holds a removed word goes too. */
static void settle_phrases(tp_candidates *candidates)
{
    g_auto(tp_buffer) plain = {0};
    for (uint32_t i = 0, count = tp_count(&candidates->items, tp_candidate); i < count; i++)
        if (tp_candidate_at(candidates, i)->term.is_phrase)
            settle_phrase(candidates, i, &plain);
}

static void yield_once(uint32_t term, tp_buffer *terms)
{
    for (size_t i = 0; i < tp_count(terms, uint32_t); i++)
        if (tp_items(terms, uint32_t)[i] == term)
            return;
    tp_push(terms, uint32_t, term);
}

/* Yields the terms that the candidate's own words would give in the text, itself first. */
static void expand(const tp_candidates *candidates, uint32_t number, int depth, tp_buffer *terms)
{
    number = tp_candidates_resolve(candidates, number);
    const tp_candidate *candidate = tp_candidate_at(candidates, number);
    if (candidate->removed)
        return;
    if (candidate->term.weight > 0)
        yield_once(number, terms);
    for (size_t i = 0; candidate->is_compound && depth <= DEEPEST_ALIAS && i < 2; i++)
        expand(candidates, candidate->parts[i], depth + 1, terms);
    if (depth >= DEEPEST_ALIAS || !candidate->term.is_phrase)
        return;
    for (const char *begin = tp_name(&candidates->patterns, number); *begin;) {
        for (const char *end = begin; *end;) {
            end += 1 + strcspn(end + 1, " ");
            uint32_t part = tp_candidates_find(candidates, begin, (size_t)(end - begin));
            if (part != TP_NONE && tp_candidates_resolve(candidates, part) != number)
                expand(candidates, part,
                       tp_candidate_at(candidates, part)->same_as == TP_NONE ? DEEPEST_ALIAS
                                                                             : depth + 1,
                       terms);
        }
        begin += strcspn(begin, " ");
        begin += *begin == ' ';
    }
}

gboolean tp_candidates_finish(tp_candidates *candidates, GError **error)
{
    settle_phrases(candidates);
    if (!tp_buffer_finish(&candidates->pattern, error) ||
        !tp_buffer_finish(&candidates->label, error) ||
        !tp_names_ok(&candidates->patterns, error) ||
        !tp_buffer_finish(&candidates->items, error) || !tp_lexicon_ok(candidates->lexicon, error))
        return FALSE;
    g_auto(tp_buffer) terms = {0};
    for (uint32_t i = 0; i < candidates->patterns.count; i++) {
        const tp_candidate *candidate = tp_candidate_at(candidates, i);
        gboolean is_alias = candidate->same_as != TP_NONE;
        terms.length = 0;
        expand(candidates, i, is_alias ? 0 : DEEPEST_ALIAS, &terms);
        tp_lexicon_add_entry(candidates->lexicon, tp_name(&candidates->patterns, i),
                             tp_items(&terms, uint32_t), tp_count(&terms, uint32_t),
                             is_alias || candidate->removed || candidate->is_one_word);
        tp_put_bytes(&candidates->lexicon->terms, &candidate->term, sizeof candidate->term);
    }
    candidates->lexicon->keys = candidates->patterns;
    candidates->patterns = (tp_names){0};
    return tp_buffer_finish(&terms, error) && tp_lexicon_ok(candidates->lexicon, error);
}
