/* Reads a query in PubMed's language, which docs/reference/search.md describes.
 * src/page/search/query.ts does the same for a report, and tests/search_queries.py holds both to
 * one table. */
#ifndef TP_MODEL_SEARCH_QUERY_H
#define TP_MODEL_SEARCH_QUERY_H

#include "model/search/pattern.h"

/* A word, phrase or range, and where to look for it. */
typedef struct {
    char *field;       /* in lower case and without punctuation; "" for the title and text */
    const char *usual; /* the field that this name usually stands for, or else the same */
    char *text;        /* as typed */
    tp_search_pattern pattern; /* a range has none */
    double low, high;          /* of a range or a number; else NAN */
    gboolean is_negated;       /* it counts against a document, and so not in its score */
    size_t place;              /* in the query, in bytes */
} tp_query_term;

typedef enum {
    TP_STEP_TERM, /* the next one */
    TP_STEP_AND,
    TP_STEP_OR,
    TP_STEP_NOT,
} tp_query_step;

enum {
    TP_MOST_QUERY_TERMS = 1000,
};

typedef struct {
    const char *text;
    GArray *terms; /* tp_query_term */
    GArray *steps; /* tp_query_step, in postfix order */
} tp_query;

/* The text must outlive the result, which the caller owns. */
tp_query *tp_query_new(const char *text, const tp_inflections *inflections, GError **error);
void tp_query_free(tp_query *query);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_query, tp_query_free)

/* Whether a document matches, given how often it holds each term. */
gboolean tp_query_holds(const tp_query *query, const uint32_t *counts);

/* Fails with the problem and the place in the query. */
gboolean tp_refuse_query(const tp_query *query, size_t place, const char *problem, GError **error);

/* The regular expression that cuts a query into tokens. */
extern const char tp_query_token_pattern[];

typedef struct {
    const char *usual, *others; /* with | between */
} tp_field_alias;

/* Ends with {0}. */
extern const tp_field_alias tp_field_aliases[];

#endif
