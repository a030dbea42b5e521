/* The candidate terms, while the corpus, the built-in lists and the user each have their say. */
#ifndef TP_TEXT_TERMS_DRAFT_H
#define TP_TEXT_TERMS_DRAFT_H

#include "text/terms/lexicon.h"

typedef struct {
    tp_term term;
    uint32_t same_as;  /* the candidate that it is a synonym or abbreviation of, or TP_NONE */
    uint32_t parts[2]; /* if it is a compound, the candidates that count beside it */
    gboolean is_compound;
    gboolean removed;
    gboolean is_abbreviation;
    const char *weighted_in; /* the file that last gave it a weight */
} tp_candidate;

/* Start one with {lexicon}; labels go straight into that. */
typedef struct {
    tp_lexicon *lexicon;
    tp_names patterns;
    tp_buffer candidates;
} tp_draft;

void tp_draft_clear(tp_draft *draft);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_draft, tp_draft_clear)

/* The pattern's candidate, added with this label if it is new. TP_NONE when out of memory, which
 * tp_draft_finish reports. */
uint32_t tp_draft_add(tp_draft *draft, const char *pattern, const char *label);

static inline tp_candidate *tp_candidate_at(const tp_draft *draft, uint32_t number)
{
    return tp_items(&draft->candidates, tp_candidate) + number;
}

/* The candidate that this one counts as. */
uint32_t tp_draft_resolve(const tp_draft *draft, uint32_t number);

/* Makes `alias` count as `head`. */
void tp_draft_join(tp_draft *draft, uint32_t alias, uint32_t head);

/* Makes phrases agree with their words: one that holds a synonym joins the phrase with its head,
 * one that holds a removed word goes too, and so on. */
void tp_draft_settle_phrases(tp_draft *draft);

/* Writes the lexicon's terms and entries. Term numbers are candidate numbers. */
gboolean tp_draft_finish(tp_draft *draft, GError **error);

#endif
