#include "topics/describe/keywords.h"

#include <math.h>

#include "base/tuning.h"

enum {
    NAME_KEYWORDS = 3,
    NAME_WIDTH = 44,
};

void tp_add_frequencies(const tp_sparse *counts, const uint32_t *rows, size_t count,
                        uint32_t *frequencies)
{
    for (size_t i = 0; i < count; i++) {
        /* A group's rows lie far apart, so each would otherwise wait for memory. */
        const uint32_t ahead = rows[MIN(i + 4, count - 1)];
        __builtin_prefetch(counts->starts + rows[MIN(i + 8, count - 1)]);
        for (size_t cell = counts->starts[ahead]; cell < counts->starts[ahead + 1]; cell += 16)
            __builtin_prefetch(counts->indices + cell);
        for (size_t cell = counts->starts[rows[i]]; cell < counts->starts[rows[i] + 1]; cell++)
            frequencies[counts->indices[cell]]++;
    }
}

/* Terms no commoner inside than outside come last, so that a lone topic has keywords. */
static tp_keyword score_term(const tp_background *background, uint32_t term, size_t found,
                             size_t rows)
{
    const float p = (float)found / (float)rows;
    const float q = (float)background->frequencies[term] / (float)background->rows;
    const tp_term_weights *weights = &background->weighting->terms[term];
    const float lift =
        (MAX(logf(p / q), 0) + 1e-4F * p) * tp_term_readability(background->lexicon, term);
    return (tp_keyword){
        term, powf(p, tp_keyword_commonness) * lift * MIN(weights->favour, sqrtf(weights->favour)),
        p, q};
}

static size_t rank_terms(const tp_background *background, const uint32_t *frequencies, size_t rows,
                         size_t most, tp_keyword *best)
{
    size_t count = 0;
    for (uint32_t term = 0; term < tp_term_count(background->lexicon); term++) {
        if (!frequencies[term] || !tp_term_readability(background->lexicon, term))
            continue;
        const tp_keyword own = score_term(background, term, frequencies[term], rows);
        if (count == most && own.score <= best[most - 1].score)
            continue;
        size_t place = count < most ? count++ : most - 1;
        for (; place > 0 && best[place - 1].score < own.score; place--)
            best[place] = best[place - 1];
        best[place] = own;
    }
    return count;
}

gboolean tp_phrase_holds(const tp_lexicon *lexicon, uint32_t phrase, uint32_t part)
{
    if (!tp_term_at(lexicon, phrase)->is_phrase || phrase == part)
        return FALSE;
    const char *whole = tp_name(&lexicon->keys, phrase), *words = tp_name(&lexicon->keys, part);
    const size_t length = tp_name_length(&lexicon->keys, part);
    for (const char *at = whole; (at = strstr(at, words)); at++)
        if ((at == whole || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return TRUE;
    return FALSE;
}

/* Such as "microglia" and "microglial", or "bash" and "BASH", which the stemmer leaves apart. */
static gboolean are_variants(const char *one, const char *other)
{
    glong shared = 0;
    for (; *one &&
           g_unichar_tolower(g_utf8_get_char(one)) == g_unichar_tolower(g_utf8_get_char(other));
         shared++) {
        one = g_utf8_next_char(one);
        other = g_utf8_next_char(other);
    }
    if (shared < TP_KEYWORD_SHORTEST_ROOT)
        return !*one && !*other;
    const glong rests[2] = {g_utf8_strlen(one, -1), g_utf8_strlen(other, -1)};
    return MIN(rests[0], rests[1]) <= (shared - TP_KEYWORD_SHORTEST_ROOT + 1) / 2 &&
           MAX(rests[0], rests[1]) <=
               MAX(shared - 1, TP_KEYWORD_LONGEST_ENDING) - (shared == TP_KEYWORD_SHORTEST_ROOT) &&
           !strpbrk(one, "0123456789- ") && !strpbrk(other, "0123456789- ");
}

static gboolean repeats(const tp_lexicon *lexicon, uint32_t term, const tp_keyword *chosen,
                        size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (term == chosen[i].term || tp_phrase_holds(lexicon, term, chosen[i].term) ||
            tp_phrase_holds(lexicon, chosen[i].term, term) ||
            (!tp_term_at(lexicon, term)->is_weighted &&
             are_variants(tp_name(&lexicon->keys, term), tp_name(&lexicon->keys, chosen[i].term))))
            return TRUE;
    return FALSE;
}

/* The longest phrase that the candidate mostly comes in, at the candidate's score. */
static tp_keyword widen(const tp_lexicon *lexicon, tp_keyword own, const tp_keyword *candidates,
                        size_t count)
{
    tp_keyword widest = own;
    for (size_t i = 0; i < count && !tp_term_at(lexicon, own.term)->is_weighted; i++)
        if ((candidates[i].inside >= tp_keyword_phrase_rows * own.inside ||
             candidates[i].score >= tp_keyword_phrase_score * own.score) &&
            tp_phrase_holds(lexicon, candidates[i].term, widest.term))
            widest = candidates[i];
    widest.score = own.score;
    return widest;
}

size_t tp_choose_keywords(const tp_background *background, const uint32_t *frequencies, size_t rows,
                          size_t most, tp_keyword *keywords)
{
    const tp_lexicon *lexicon = background->lexicon;
    const size_t room = 2 * most + TP_SPARE_CANDIDATES;
    g_autofree tp_keyword *candidates = g_new(tp_keyword, room);
    const size_t found = rank_terms(background, frequencies, rows, room, candidates);
    size_t count = 0;
    for (size_t i = 0; i < found && count < most; i++) {
        const tp_keyword own = widen(lexicon, candidates[i], candidates, found);
        if (!repeats(lexicon, own.term, keywords, count))
            keywords[count++] = own;
    }
    return count;
}

char *tp_name_from_keywords(const tp_lexicon *lexicon, const tp_keyword *keywords, size_t count)
{
    GString *name = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) {
        const char *label = tp_term_label(lexicon, keywords[i].term);
        const glong width = g_utf8_strlen(name->str, -1) + 2 + g_utf8_strlen(label, -1);
        if (i && (i >= NAME_KEYWORDS || width > NAME_WIDTH))
            break;
        g_string_append_printf(name, "%s%s", i ? ", " : "", label);
    }
    return g_string_free(name, FALSE);
}
