/* The part of a corpus from which phrases, abbreviations and notices are learned. Its size is
 * bounded, and neither its content nor its order depends on the input's order. */
#ifndef TP_TEXT_PHRASES_TOKEN_SAMPLE_H
#define TP_TEXT_PHRASES_TOKEN_SAMPLE_H

#include "text/terms/word_index.h"

typedef struct {
    const tp_names *spellings;
    const tp_word_index *word_index;
    tp_token *tokens;
    uint32_t *words; /* each token's, in the word index */
    size_t *starts;  /* document i's tokens are starts[i] to starts[i + 1] - 1 */
    uint32_t *title_lengths;
    size_t documents;
} tp_token_sample;

static inline const char *tp_spelling_at(const tp_token_sample *sample, size_t place)
{
    const char *spelling = tp_name(sample->spellings, tp_spelling_of(sample->tokens[place]));
    return spelling + (*spelling == TP_ALL_CAPS);
}

static inline tp_word_kind tp_kind_at(const tp_token_sample *sample, size_t place)
{
    return sample->word_index->words[sample->words[place]].kind;
}

/* Without the mark of a stop word or a kept one. */
static inline const char *tp_key_at(const tp_token_sample *sample, size_t place)
{
    const char *key = tp_name(&sample->word_index->keys, sample->words[place]);
    return key + (*key == '_' || *key == '=');
}

/* A run of the sample's tokens. */
typedef struct {
    uint32_t place, length;
} tp_token_range;

/* Finds the usual spelling of a run of words by Boyer and Moore's majority vote. */
typedef struct {
    uint32_t place; /* of the leader */
    uint32_t form, lead;
} tp_spelling_vote;

static inline void tp_vote(tp_spelling_vote *vote, const tp_token_sample *sample,
                           tp_token_range span)
{
    uint32_t form = 0;
    for (uint32_t i = 0; i < span.length; i++)
        form = form * 0x9e3779b1U +
               (sample->tokens[span.place + i] & (TP_SPELLING_MASK | (i ? TP_AFTER_HYPHEN : 0)));
    if (!vote->lead)
        *vote = (tp_spelling_vote){span.place, form, 0};
    /* A sentence's first word is capitalised, so it casts no vote. */
    if (!(sample->tokens[span.place] & TP_STARTS_SENTENCE))
        vote->lead += vote->form == form ? 1 : -1;
}

/* Leaves out near duplicates. */
tp_token_sample *tp_token_sample_new(tp_context *context, const tp_corpus *corpus,
                                     const tp_word_index *word_index, GError **error);
void tp_token_sample_free(tp_token_sample *sample);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_token_sample, tp_token_sample_free)

#endif
