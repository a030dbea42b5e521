/* A spelling to its word's key, which all forms of the word share: "Cells" and "cell" give "cell".
 * An acronym's key is in capitals, a stop word's starts with _, and a kept word's with =. */
#ifndef TP_TEXT_LANGUAGE_SPELLER_H
#define TP_TEXT_LANGUAGE_SPELLER_H

#include "text/corpus/corpus.h"
#include "text/options.h"

/* What a speller goes by. A model saves it, so that later text is read the same way. */
typedef struct {
    char *language; /* as tp_languages_parse reads it */
    gboolean stem;
    tp_names stop_words; /* in lower case; one in capitals stops that acronym */
    tp_names kept;       /* in lower case */
    tp_names
        learned; /* from the corpus: Korean nouns, and acronyms after a letter for their kind */
} tp_spelling_rules;

/* Fills the rules from the options and from how often each spelling occurs. */
gboolean tp_spelling_rules_learn(tp_context *context, const tp_corpus *corpus,
                                 const tp_text_options *options, tp_spelling_rules *rules,
                                 GError **error);
/* Forgets what was learned of words that have nothing to do with these keys, and sorts the rest. */
gboolean tp_spelling_rules_narrow(tp_spelling_rules *rules, const tp_names *keys, GError **error);
void tp_spelling_rules_clear(tp_spelling_rules *rules);

typedef enum {
    TP_WORD_CONTENT, /* can be a term */
    TP_WORD_STOP,
    TP_WORD_LETTER, /* these three count only in phrases: "vitamin D", */
    TP_WORD_NUMBER, /* "type 2 diabetes", */
    TP_WORD_LINK,   /* "quality of life" */
} tp_word_kind;

/* For one thread at a time. */
typedef struct tp_speller tp_speller;

/* The rules must outlive it. */
tp_speller *tp_speller_new(const tp_spelling_rules *rules, GError **error);
void tp_speller_free(tp_speller *speller);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_speller, tp_speller_free)

/* Appends the key, which holds no space, without a NUL. */
tp_word_kind tp_speller_key(tp_speller *speller, const char *spelling, tp_buffer *key);

/* Appends the tokens as a keyword should show them: without what belongs to the sentence, such as a
 * Korean particle, the l' before the first word or the 's after the last. */
void tp_speller_show(tp_speller *speller, const tp_names *spellings, const tp_token *tokens,
                     size_t count, tp_buffer *label);

#endif
