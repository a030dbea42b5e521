/* The inflected forms of a word, by the rules of stopwords/inflections.txt. They come from the word
 * alone, so a report can carry the rules and find the same forms. All words are in normal form. */
#ifndef TP_MODEL_SEARCH_FORMS_H
#define TP_MODEL_SEARCH_FORMS_H

#include "base/names.h"

/* A stem that fits can take any of the endings. */
typedef struct {
    GRegex *stem;
    GPtrArray *endings;
} tp_paradigm;

typedef struct {
    GArray *paradigms;  /* tp_paradigm */
    GPtrArray *pairs;   /* an irregular form and then its base, in turn */
    tp_names own_words; /* they only look like forms of shorter words, as "goods" does */
} tp_inflections;

/* `languages` are as tp_languages_parse reads them. The caller owns the result. */
tp_inflections *tp_inflections_new(const char *languages);
void tp_inflections_free(tp_inflections *inflections);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_inflections, tp_inflections_free)

/* Fills the empty set with the word and its other forms. */
void tp_inflect(const tp_inflections *inflections, const char *word, tp_names *forms);

#endif
