/* Takes the endings off one language's words: by libstemmer, or for a language that it lacks by the
 * list stopwords/NAME-endings.txt. */
#ifndef TP_TEXT_LANGUAGE_STEMMER_H
#define TP_TEXT_LANGUAGE_STEMMER_H

#include "base/names.h"
#include "text/language/language.h"

/* For one thread at a time. A zeroed one leaves words as they are. */
typedef struct {
    struct sb_stemmer *snowball;
    tp_names endings;
    gboolean keeps_derivations; /* see english.h */
} tp_stemmer;

void tp_stemmer_init(tp_stemmer *stemmer, const tp_language *language);
void tp_stemmer_clear(tp_stemmer *stemmer);

void tp_snowball_stem(struct sb_stemmer *snowball, const char *word, tp_buffer *stem);

/* Appends the stem of a folded word. */
void tp_stem(tp_stemmer *stemmer, const char *word, tp_buffer *stem);

#endif
