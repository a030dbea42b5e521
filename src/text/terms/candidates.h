/* The candidate terms: words and phrases of the corpus, which lists may join, remove or weight. */
#ifndef TP_TEXT_TERMS_CANDIDATES_H
#define TP_TEXT_TERMS_CANDIDATES_H

#include "text/terms/lexicon.h"
#include "text/terms/word_index.h"

typedef struct {
    tp_term term;
    uint32_t same_as;  /* the candidate that it is a synonym or abbreviation of, or TP_NONE */
    uint32_t parts[2]; /* if it is a compound, the candidates that count beside it */
    gboolean is_compound;
    gboolean is_one_word; /* though of two tokens, which do not count apart: "follow-up" */
    gboolean removed;
    gboolean is_abbreviation;
    const char *weighted_in; /* the file that last gave it a weight */
} tp_candidate;

/* Start one with its first four members. Labels go straight into the lexicon. */
typedef struct {
    tp_lexicon *lexicon;
    const tp_names *spellings;
    const tp_word_index *word_index;
    tp_normaliser *normaliser;
    tp_names patterns;
    tp_buffer items;          /* tp_candidate */
    tp_buffer pattern, label; /* scratch */
} tp_candidates;

void tp_candidates_clear(tp_candidates *candidates);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_candidates, tp_candidates_clear)

/* The pattern's candidate, added with this label if it is new. TP_NONE when out of memory, which
 * tp_candidates_finish reports. */
uint32_t tp_candidates_add(tp_candidates *candidates, const char *pattern, const char *label);

/* Likewise for a run of tokens, and for a word of the word index, labelled as they are spelled. */
uint32_t tp_candidates_add_tokens(tp_candidates *candidates, const tp_token *tokens, size_t count);
uint32_t tp_candidates_add_word(tp_candidates *candidates, uint32_t word);

/* The pattern's candidate, or TP_NONE. */
uint32_t tp_candidates_find(const tp_candidates *candidates, const char *pattern, size_t length);

static inline tp_candidate *tp_candidate_at(const tp_candidates *candidates, uint32_t number)
{
    return tp_items(&candidates->items, tp_candidate) + number;
}

/* The candidate that this one counts as. */
uint32_t tp_candidates_resolve(const tp_candidates *candidates, uint32_t number);

/* Makes `alias` count as `head`. */
void tp_candidates_join(tp_candidates *candidates, uint32_t alias, uint32_t head);

/* Writes the lexicon's terms and entries. Term numbers are candidate numbers. */
gboolean tp_candidates_finish(tp_candidates *candidates, GError **error);

#endif
