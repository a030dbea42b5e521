/* The part of a corpus from which phrases, abbreviations and notices are learned. Its size is
 * bounded, and neither its content nor its order depends on the input's order. */
#ifndef TP_TEXT_TERMS_EXCERPT_H
#define TP_TEXT_TERMS_EXCERPT_H

#include "text/terms/glossary.h"

typedef struct {
    const tp_names *spellings;
    const tp_glossary *glossary;
    tp_token *tokens;
    uint32_t *words; /* each token's, in the glossary */
    size_t *starts;  /* document i's tokens are starts[i] to starts[i + 1] - 1 */
    uint32_t *title_lengths;
    size_t documents;
} tp_excerpt;

static inline const char *tp_spelling_at(const tp_excerpt *excerpt, size_t place)
{
    const char *spelling = tp_name(excerpt->spellings, tp_spelling_of(excerpt->tokens[place]));
    return spelling + (*spelling == TP_SHOUTED);
}

static inline tp_word_kind tp_kind_at(const tp_excerpt *excerpt, size_t place)
{
    return excerpt->glossary->words[excerpt->words[place]].kind;
}

/* Without the mark of a stop word or a kept one. */
static inline const char *tp_key_at(const tp_excerpt *excerpt, size_t place)
{
    const char *key = tp_name(&excerpt->glossary->keys, excerpt->words[place]);
    return key + (*key == '_' || *key == '=');
}

/* A run of the excerpt's tokens. */
typedef struct {
    uint32_t place, length;
} tp_token_range;

/* Finds the usual spelling of a run of words by Boyer and Moore's majority vote. */
typedef struct {
    uint32_t place; /* of the leader */
    uint32_t form, lead;
} tp_spelling_vote;

static inline void tp_vote(tp_spelling_vote *vote, const tp_excerpt *excerpt, tp_token_range span)
{
    uint32_t form = 0;
    for (uint32_t i = 0; i < span.length; i++)
        form = form * 0x9e3779b1U +
               (excerpt->tokens[span.place + i] & (TP_SPELLING_MASK | (i ? TP_AFTER_HYPHEN : 0)));
    if (!vote->lead)
        *vote = (tp_spelling_vote){span.place, form, 0};
    /* A sentence's first word is capitalised, so it casts no vote. */
    if (!(excerpt->tokens[span.place] & TP_STARTS_SENTENCE))
        vote->lead += vote->form == form ? 1 : -1;
}

/* Leaves out near duplicates. */
tp_excerpt *tp_excerpt_new(tp_context *context, const tp_corpus *corpus,
                           const tp_glossary *glossary, GError **error);
void tp_excerpt_free(tp_excerpt *excerpt);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_excerpt, tp_excerpt_free)

#endif
