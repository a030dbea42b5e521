/* HTML's tags and entities, where they stray into plain text. */
#ifndef TP_READ_SYNTAX_MARKUP_H
#define TP_READ_SYNTAX_MARKUP_H

#include "base/span.h"

typedef enum {
    TP_KNOWN_TAGS, /* HTML's common ones; any other "<" is text */
    TP_ALL_TAGS,
} tp_tag_rule;

/* Appends the text without its tags, and with its entities decoded. */
void tp_put_unmarked(tp_buffer *out, tp_span text, tp_tag_rule tags);

/* The character that HTML calls `name`, as in "nbsp" or "#233"; 0 if there is none. */
gunichar tp_entity(tp_span name);
void tp_put_unichar(tp_buffer *out, gunichar character);

#endif
