/* The candidate terms: words and phrases of the corpus, which lists may join, remove or weight. */
#ifndef TP_TEXT_TERMS_DRAFT_H
#define TP_TEXT_TERMS_DRAFT_H

#include "text/terms/glossary.h"
#include "text/terms/lexicon.h"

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
    const tp_glossary *glossary;
    tp_speller *speller;
    tp_names patterns;
    tp_buffer candidates;
    tp_buffer pattern, label; /* scratch */
} tp_draft;

void tp_draft_clear(tp_draft *draft);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_draft, tp_draft_clear)

/* The pattern's candidate, added with this label if it is new. TP_NONE when out of memory, which
 * tp_draft_finish reports. */
uint32_t tp_draft_add(tp_draft *draft, const char *pattern, const char *label);

/* Likewise for a run of tokens, and for a word of the glossary, labelled as they are spelled. */
uint32_t tp_draft_add_tokens(tp_draft *draft, const tp_token *tokens, size_t count);
uint32_t tp_draft_add_word(tp_draft *draft, uint32_t word);

/* The pattern's candidate, or TP_NONE. */
uint32_t tp_draft_find(const tp_draft *draft, const char *pattern, size_t length);

static inline tp_candidate *tp_candidate_at(const tp_draft *draft, uint32_t number)
{
    return tp_items(&draft->candidates, tp_candidate) + number;
}

/* The candidate that this one counts as. */
uint32_t tp_draft_resolve(const tp_draft *draft, uint32_t number);

/* Makes `alias` count as `head`. */
void tp_draft_join(tp_draft *draft, uint32_t alias, uint32_t head);

/* Writes the lexicon's terms and entries. Term numbers are candidate numbers. */
gboolean tp_draft_finish(tp_draft *draft, GError **error);

#endif
