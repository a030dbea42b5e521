/* The form in which a search compares text: in lower case, without accents or a possessive's 's,
 * and with one space or hyphen after each word. src/page/search/normalise.ts does the same. */
#ifndef TP_MODEL_SEARCH_NORMALISE_H
#define TP_MODEL_SEARCH_NORMALISE_H

#include "base/span.h"

/* Appends the text's normal form. It goes on from what `out` ends in. */
void tp_normalise(tp_span text, tp_buffer *out);

/* Ends a stretch that no phrase may run past. */
static inline void tp_end_line(tp_buffer *out)
{
    tp_put_char(out, '\n');
}

/* Without a space or hyphen at its end. The caller frees it. */
char *tp_normal_form(const char *text);

/* Whether it is of a script that sets no space between words, or between a noun and its particle.
 */
static inline gboolean tp_is_unspaced(gunichar c)
{
    return (c >= 0xE00 && c <= 0xE7F) || (c >= 0x2E80 && c <= 0xD7FF);
}

/* Each is a letter and then what is written in its place. The list ends with NULL. */
extern const char *const tp_spelled_letters[];

#endif
