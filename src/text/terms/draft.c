#include "text/terms/draft.h"

enum {
    DEEPEST_ALIAS = 3, /* limits abbreviations within the long forms of others */
};

void tp_draft_clear(tp_draft *draft)
{
    tp_names_clear(&draft->patterns);
    tp_buffer_clear(&draft->candidates);
    tp_buffer_clear(&draft->pattern);
    tp_buffer_clear(&draft->label);
}

uint32_t tp_draft_add(tp_draft *draft, const char *pattern, const char *label)
{
    uint32_t number = tp_names_add_text(&draft->patterns, pattern);
    if (number == tp_count(&draft->candidates, tp_candidate)) {
        tp_term term = {tp_names_add_text(&draft->lexicon->labels, label), TP_NONE, 1,
                        .is_phrase = strchr(pattern, ' ') != NULL};
        if (term.label != TP_NONE)
            tp_push(&draft->candidates, tp_candidate, term, .same_as = TP_NONE);
    }
    return number < tp_count(&draft->candidates, tp_candidate) ? number : TP_NONE;
}

uint32_t tp_draft_add_tokens(tp_draft *draft, const tp_token *tokens, size_t count)
{
    draft->label.length = 0;
    tp_speller_show(draft->speller, draft->spellings, tokens, count, &draft->label);
    return tp_draft_add(draft, tp_pattern_of(draft->glossary, tokens, count, &draft->pattern),
                        tp_buffer_text(&draft->label));
}

uint32_t tp_draft_add_word(tp_draft *draft, uint32_t word)
{
    return tp_draft_add_tokens(draft, &draft->glossary->words[word].spelling, 1);
}

uint32_t tp_draft_resolve(const tp_draft *draft, uint32_t number)
{
    while (number != TP_NONE && tp_candidate_at(draft, number)->same_as != TP_NONE)
        number = tp_candidate_at(draft, number)->same_as;
    return number;
}

void tp_draft_join(tp_draft *draft, uint32_t alias, uint32_t head)
{
    alias = tp_draft_resolve(draft, alias);
    head = tp_draft_resolve(draft, head);
    if (alias != TP_NONE && head != TP_NONE && alias != head)
        tp_candidate_at(draft, alias)->same_as = head;
}

uint32_t tp_draft_find(const tp_draft *draft, const char *pattern, size_t length)
{
    uint32_t number = tp_names_find(&draft->patterns, pattern, length);
    return number < tp_count(&draft->candidates, tp_candidate) ? number : TP_NONE;
}

static void settle_phrase(tp_draft *draft, uint32_t number, tp_buffer *plain)
{
    tp_candidate *phrase = tp_candidate_at(draft, number);
    size_t content = 0, methods = 0;
    plain->length = 0;
    for (const char *key = tp_name(&draft->patterns, number); *key; key += *key == ' ') {
        size_t length = strcspn(key, " ");
        uint32_t own = tp_draft_find(draft, key, length), head = tp_draft_resolve(draft, own);
        const tp_candidate *word = head == TP_NONE ? NULL : tp_candidate_at(draft, head);
        if (word && !phrase->term.is_weighted && !phrase->removed) {
            phrase->term.weight = MIN(phrase->term.weight, word->removed ? 0 : word->term.weight);
            content++;
            methods += word->term.is_method;
        }
        if (own != head && !tp_candidate_at(draft, own)->is_abbreviation)
            tp_put(plain, tp_name(&draft->patterns, head));
        else
            tp_put_bytes(plain, key, length);
        key += length;
        tp_put_bytes(plain, " ", *key == ' ');
    }
    phrase->term.is_method |= 2 * methods > content;
    if (phrase->same_as == TP_NONE && !phrase->removed && !phrase->term.is_weighted &&
        !g_str_equal(tp_buffer_text(plain), tp_name(&draft->patterns, number))) {
        g_autofree char *label = g_strdup(tp_name(&draft->lexicon->labels, phrase->term.label));
        tp_draft_join(draft, number, tp_draft_add(draft, tp_buffer_text(plain), label));
    }
}

/* Makes phrases agree with their words: one that holds a synonym joins the phrase with its head,
 * and one that holds a removed word goes too. */
static void settle_phrases(tp_draft *draft)
{
    g_auto(tp_buffer) plain = {0};
    for (uint32_t i = 0, count = tp_count(&draft->candidates, tp_candidate); i < count; i++)
        if (tp_candidate_at(draft, i)->term.is_phrase)
            settle_phrase(draft, i, &plain);
}

static void yield_once(uint32_t term, tp_buffer *terms)
{
    for (size_t i = 0; i < tp_count(terms, uint32_t); i++)
        if (tp_items(terms, uint32_t)[i] == term)
            return;
    tp_push(terms, uint32_t, term);
}

/* Yields the terms that the candidate's own words would give in the text, itself first. */
static void expand(const tp_draft *draft, uint32_t number, int depth, tp_buffer *terms)
{
    number = tp_draft_resolve(draft, number);
    const tp_candidate *candidate = tp_candidate_at(draft, number);
    if (candidate->removed)
        return;
    if (candidate->term.weight > 0)
        yield_once(number, terms);
    for (size_t i = 0; candidate->is_compound && depth <= DEEPEST_ALIAS && i < 2; i++)
        expand(draft, candidate->parts[i], depth + 1, terms);
    if (depth >= DEEPEST_ALIAS || !candidate->term.is_phrase)
        return;
    for (const char *begin = tp_name(&draft->patterns, number); *begin;) {
        for (const char *end = begin; *end;) {
            end += 1 + strcspn(end + 1, " ");
            uint32_t part = tp_draft_find(draft, begin, (size_t)(end - begin));
            if (part != TP_NONE && tp_draft_resolve(draft, part) != number)
                expand(draft, part,
                       tp_candidate_at(draft, part)->same_as == TP_NONE ? DEEPEST_ALIAS : depth + 1,
                       terms);
        }
        begin += strcspn(begin, " ");
        begin += *begin == ' ';
    }
}

gboolean tp_draft_finish(tp_draft *draft, GError **error)
{
    settle_phrases(draft);
    if (!tp_buffer_finish(&draft->pattern, error) || !tp_buffer_finish(&draft->label, error) ||
        !tp_names_ok(&draft->patterns, error) || !tp_buffer_finish(&draft->candidates, error) ||
        !tp_lexicon_ok(draft->lexicon, error))
        return FALSE;
    g_auto(tp_buffer) terms = {0};
    for (uint32_t i = 0; i < draft->patterns.count; i++) {
        const tp_candidate *candidate = tp_candidate_at(draft, i);
        gboolean is_alias = candidate->same_as != TP_NONE;
        terms.length = 0;
        expand(draft, i, is_alias ? 0 : DEEPEST_ALIAS, &terms);
        tp_lexicon_add_entry(draft->lexicon, tp_name(&draft->patterns, i),
                             tp_items(&terms, uint32_t), tp_count(&terms, uint32_t),
                             is_alias || candidate->removed || candidate->is_one_word);
        tp_put_bytes(&draft->lexicon->terms, &candidate->term, sizeof candidate->term);
    }
    draft->lexicon->keys = draft->patterns;
    draft->patterns = (tp_names){0};
    return tp_buffer_finish(&terms, error) && tp_lexicon_ok(draft->lexicon, error);
}
