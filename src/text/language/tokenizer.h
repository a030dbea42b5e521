/* Text to tokens. */
#ifndef TP_TEXT_LANGUAGE_TOKENIZER_H
#define TP_TEXT_LANGUAGE_TOKENIZER_H

#include "base/names.h"
#include "text/language/token.h"

enum {
    TP_LONGEST_TOKEN = 120, /* bytes; anything longer is no word, and is passed over */
};

/* Start one with {0}. */
typedef struct {
    tp_names spellings;
    tp_buffer tokens;    /* tp_token */
    tp_buffer sentences; /* uint32_t: where in its text each TP_STARTS_SENTENCE token begins */
} tp_token_list;

void tp_token_list_clear(tp_token_list *list);
gboolean tp_token_list_ok(tp_token_list *list, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_token_list, tp_token_list_clear)

/* For one thread at a time. It caches numbers, so it must finish one list before it starts another.
 */
typedef struct tp_tokenizer tp_tokenizer;

/* `pattern` is the user's, or NULL. */
tp_tokenizer *tp_tokenizer_new(const char *pattern, GError **error);
void tp_tokenizer_free(tp_tokenizer *tokenizer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_tokenizer, tp_tokenizer_free)

/* Appends the tokens of `text`, which is valid UTF-8 and has a NUL at `length`. */
gboolean tp_tokenize(tp_tokenizer *tokenizer, const char *text, size_t length, tp_token_list *list,
                     GError **error);

/* Likewise for a transcript: marks its turns, an array of tp_turn, and passes over their labels. */
gboolean tp_tokenize_turns(tp_tokenizer *tokenizer, const char *text, size_t length,
                           const tp_buffer *turns, tp_token_list *list, GError **error);

#endif
