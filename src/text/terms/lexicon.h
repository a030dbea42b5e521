/* The terms, and all that is needed to count them in any text. A model saves it. */
#ifndef TP_TEXT_TERMS_LEXICON_H
#define TP_TEXT_TERMS_LEXICON_H

#include "text/corpus/passages.h"
#include "text/language/normaliser.h"

typedef struct {
    uint32_t label;        /* in the lexicon's labels */
    uint32_t abbreviation; /* likewise, or TP_NONE */
    float weight;          /* the user's, or 1 */
    uint8_t is_weighted, is_phrase;
    uint8_t is_method; /* it names a research method, not a subject */
    uint8_t
        is_bound; /* it seldom stands alone, so it is no keyword: the "double" of double-blind */
} tp_term;

/* The terms that a pattern counts as. A phrase counts beside its words, or if it `consumes`
 * them, in their place. */
typedef struct {
    uint32_t first, count; /* its terms, in the lexicon's yields */
    gboolean consumes;
} tp_lexicon_entry;

typedef struct {
    tp_spelling_rules spelling;
    tp_split split;
    tp_names keys;   /* each term's pattern, by its column: in byte order, update by update */
    tp_buffer terms; /* tp_term */
    tp_names labels;
    tp_names patterns;
    tp_buffer entries;   /* tp_lexicon_entry, one for each pattern */
    tp_buffer yields;    /* uint32_t */
    tp_names notices;    /* shingles' patterns */
    tp_names too_common; /* labels of the terms dropped for that */
    char *struck;        /* the keywords that a weight of 0 removed, one a line; or NULL */
} tp_lexicon;

/* The caller owns the result. */
tp_lexicon *tp_lexicon_copy(const tp_lexicon *lexicon, GError **error);
void tp_lexicon_free(tp_lexicon *lexicon);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_lexicon, tp_lexicon_free)

static inline size_t tp_term_count(const tp_lexicon *lexicon)
{
    return lexicon->keys.count;
}

static inline const tp_term *tp_term_at(const tp_lexicon *lexicon, size_t term)
{
    return tp_items(&lexicon->terms, tp_term) + term;
}

static inline const char *tp_term_label(const tp_lexicon *lexicon, size_t term)
{
    return tp_name(&lexicon->labels, tp_term_at(lexicon, term)->label);
}

/* From 0 to 1: how well the term reads on its own, as a keyword must. */
float tp_term_readability(const tp_lexicon *lexicon, size_t term);

void tp_lexicon_add_entry(tp_lexicon *lexicon, const char *pattern, const uint32_t *terms,
                          size_t count, gboolean consumes);

/* Reports any failure to allocate so far. */
gboolean tp_lexicon_ok(tp_lexicon *lexicon, GError **error);

/* Keeps only the terms with a new number, which must follow their keys' order. */
gboolean tp_lexicon_renumber(tp_lexicon *lexicon, const uint32_t *numbers, size_t count,
                             GError **error);

/* The term that a pattern names, or that it is a synonym or abbreviation of; else TP_NONE. */
uint32_t tp_lexicon_term(const tp_lexicon *lexicon, const char *pattern);

#endif
