/* What decides each word's key in one corpus: its language, its stop words, and what was learned
 * from it. A model saves these rules, so that later text is read the same way. */
#ifndef TP_TEXT_LANGUAGE_SPELLING_RULES_H
#define TP_TEXT_LANGUAGE_SPELLING_RULES_H

#include "text/corpus/corpus.h"
#include "text/options.h"

/* How keys are made. A model keeps the version that made its terms, and reads all text by it. */
typedef enum {
    TP_KEYS_OF_FORMAT_1, /* whole Snowball stems in English; no list of units; no lone Han words */
    TP_KEYS_CURRENT,
} tp_key_version;

typedef struct {
    char *language; /* as tp_languages_parse reads it */
    gboolean stem;
    uint32_t version;    /* a tp_key_version */
    tp_names stop_words; /* in lower case; one in capitals stops that acronym */
    tp_names kept;       /* in lower case */
    tp_names learned;    /* facts from the corpus: Korean nouns, and acronyms as below */
} tp_spelling_rules;

/* Fills the rules from the options and from how often each spelling occurs. */
gboolean tp_spelling_rules_learn(tp_context *context, const tp_corpus *corpus,
                                 const tp_text_options *options, tp_spelling_rules *rules,
                                 GError **error);
/* Forgets what was learned of words that have nothing to do with these keys, and sorts the rest. */
gboolean tp_spelling_rules_narrow(tp_spelling_rules *rules, const tp_names *keys, GError **error);
void tp_spelling_rules_clear(tp_spelling_rules *rules);

/* A fact about an acronym is one of these letters, and then the acronym. */
enum {
    TP_ACRONYM_IN_ANY_CASE = 'a', /* "svn" is "SVN" */
    TP_ACRONYM_IN_ALL_CAPS = 's', /* "AIDS" is one even in a title in capitals */
    TP_LONGEST_ACRONYM = 4,       /* longer runs of capitals are mostly headings and emphasis */
};

/* Writes that kind of fact about the folded word. Says whether the word could be an acronym. */
gboolean tp_acronym_fact(char kind, const char *folded, char fact[TP_LONGEST_ACRONYM + 2]);

#endif
