/* A token: the number of its spelling, and marks for what stands between it and the last one. */
#ifndef TP_TEXT_LANGUAGE_TOKEN_H
#define TP_TEXT_LANGUAGE_TOKEN_H

#include <stdint.h>

typedef uint32_t tp_token;

enum {
    TP_SPELLING_MASK = (1 << 24) - 1,
    TP_AFTER_BREAK = 1 << 24, /* no phrase joins it to the last token */
    TP_AFTER_HYPHEN = 1 << 25,
    TP_BRACKETED = 1 << 26, /* it stands alone in brackets, as a defined abbreviation does */
    TP_STARTS_SENTENCE = 1 << 27,
    TP_STARTS_PARAGRAPH = 1 << 28,
    TP_STARTS_TURN = 1 << 29,
    TP_AFTER_NOTHING = 1 << 30, /* it touches the last token, as Chinese words do */
};

#define TP_AFTER_NUMBER 0x80000000U /* as "mg" is in "250 mg"; too large for an enum */

/* Prefixes the spelling of a word in all-caps text, where capitals do not mark an acronym. */
#define TP_ALL_CAPS '\1'

static inline uint32_t tp_spelling_of(tp_token token)
{
    return token & TP_SPELLING_MASK;
}

#endif
