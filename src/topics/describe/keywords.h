/* The terms that tell a group of rows from the rest. */
#ifndef TP_TOPICS_DESCRIBE_KEYWORDS_H
#define TP_TOPICS_DESCRIBE_KEYWORDS_H

#include "topics/describe/topics.h"
#include "topics/weights/weighting.h"

/* What every group is compared with. Threads may share one. */
typedef struct {
    const tp_lexicon *lexicon;
    const tp_weighting *weighting;
    const uint32_t *frequencies; /* by term: the rows that hold it */
    size_t rows;
} tp_background;

/* Adds one to a term's frequency for each of the rows that holds it. */
void tp_add_frequencies(const tp_sparse *counts, const uint32_t *rows, size_t count,
                        uint32_t *frequencies);

/* Fills in up to `most` keywords, best first, for a group of `rows` rows with those frequencies,
 * and returns their number. A phrase and its parts never stand together. */
size_t tp_choose_keywords(const tp_background *background, const uint32_t *frequencies, size_t rows,
                          size_t most, tp_keyword *keywords);

/* Whether the phrase has the term among its words. */
gboolean tp_phrase_holds(const tp_lexicon *lexicon, uint32_t phrase, uint32_t part);

/* The first keywords, parted by commas. The caller frees it. */
char *tp_name_from_keywords(const tp_lexicon *lexicon, const tp_keyword *keywords, size_t count);

#endif
