/* A corpus's words: its spellings, grouped by key. Word numbers follow the input's order, so
 * nothing that shapes a result may depend on them. */
#ifndef TP_TEXT_TERMS_WORD_INDEX_H
#define TP_TEXT_TERMS_WORD_INDEX_H

#include "text/corpus/corpus.h"
#include "text/language/normaliser.h"

typedef struct {
    uint64_t hash; /* of its key */
    uint64_t count;
    uint32_t spelling; /* the one to show */
    tp_word_kind kind;
} tp_word;

typedef struct {
    tp_names keys;
    tp_word *words;
    uint32_t *word_of_spelling;
} tp_word_index;

tp_word_index *tp_word_index_new(tp_context *context, const tp_corpus *corpus,
                                 const tp_spelling_rules *rules, GError **error);
void tp_word_index_free(tp_word_index *word_index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_word_index, tp_word_index_free)

static inline uint32_t tp_word_of(const tp_word_index *word_index, tp_token token)
{
    return word_index->word_of_spelling[tp_spelling_of(token)];
}

/* A number of `bits` bits for two words in a row. */
static inline uint32_t tp_pair_hash(uint32_t first, uint32_t second, unsigned bits)
{
    return (first * 0x85ebca6bU + second) * 0x9e3779b1U >> (32 - bits);
}

/* A pattern names a run of words, by their keys with a space between. */
enum {
    TP_LONGEST_PATTERN = 12,
};

/* Replaces the buffer's content with the tokens' pattern, and lends it. */
const char *tp_pattern_of(const tp_word_index *word_index, const tp_token *tokens, size_t count,
                          tp_buffer *pattern);

/* Returns the number of words: 0 if the corpus lacks one, or if there are too many. */
size_t tp_pattern_words(const tp_word_index *word_index, const char *pattern,
                        uint32_t words[TP_LONGEST_PATTERN]);

#endif
