/* A field's distinct values, whatever their letter case, and how many documents have each. */
#ifndef TP_TOPICS_TRENDS_DISTINCT_H
#define TP_TOPICS_TRENDS_DISTINCT_H

#include "base/names.h"

typedef struct {
    uint32_t spelling; /* the first in byte order, which favours capitals */
    uint32_t documents, last_document;
} tp_value;

/* Values are numbered from 0 in the order of their arrival. Start one with {0}. */
typedef struct {
    tp_names spellings, keys;
    tp_buffer value_of_spelling; /* uint32_t */
    tp_buffer values;            /* tp_value */
} tp_distinct;

/* The value's number, added if it is new. TP_NONE when out of memory. */
uint32_t tp_distinct_add(tp_distinct *distinct, const char *text, size_t length);

/* Counts the document for the value, and says so, unless it was the last to be counted. */
gboolean tp_distinct_see(tp_distinct *distinct, uint32_t value, uint32_t document);

void tp_distinct_clear(tp_distinct *distinct);

static inline size_t tp_distinct_count(const tp_distinct *distinct)
{
    return distinct->keys.count;
}

static inline uint32_t tp_distinct_documents(const tp_distinct *distinct, size_t value)
{
    return tp_items(&distinct->values, tp_value)[value].documents;
}

static inline const char *tp_distinct_label(const tp_distinct *distinct, size_t value)
{
    return tp_name(&distinct->spellings, tp_items(&distinct->values, tp_value)[value].spelling);
}

#endif
