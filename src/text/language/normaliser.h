/* Gives a spelling its word's key, which all forms of the word share: "Cells" and "cell" give
 * "cell". An acronym's key is in capitals, a stop word's starts with _, and a kept word's with =.
 */
#ifndef TP_TEXT_LANGUAGE_NORMALISER_H
#define TP_TEXT_LANGUAGE_NORMALISER_H

#include "text/language/spelling_rules.h"

typedef enum {
    TP_WORD_CONTENT, /* can be a term */
    TP_WORD_STOP,
    TP_WORD_LETTER, /* these three count only in phrases: "vitamin D", */
    TP_WORD_NUMBER, /* "type 2 diabetes", */
    TP_WORD_LINK,   /* "quality of life" */
} tp_word_kind;

/* For one thread at a time. */
typedef struct tp_normaliser tp_normaliser;

/* The rules must outlive it. */
tp_normaliser *tp_normaliser_new(const tp_spelling_rules *rules, GError **error);
void tp_normaliser_free(tp_normaliser *normaliser);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_normaliser, tp_normaliser_free)

/* Appends the key of one token's spelling. The key holds no space, and is the same whatever the
 * inflection, national spelling, letter case (acronyms aside), hyphens or possessive. */
tp_word_kind tp_word_key(tp_normaliser *normaliser, const char *spelling, tp_buffer *key);

/* Appends the tokens as a keyword should show them: without what belongs to the sentence, such as a
 * Korean particle, the l' before the first word or the 's after the last. */
void tp_put_label(tp_normaliser *normaliser, const tp_names *spellings, const tp_token *tokens,
                  size_t count, tp_buffer *label);

#endif
