/* Data for a page's script: JSON that is safe inside a script element. */
#ifndef TP_REPORT_HTML_SCRIPT_JSON_H
#define TP_REPORT_HTML_SCRIPT_JSON_H

#include <stdint.h>

#include "report/json.h"

void tp_embed_json(tp_buffer *out, json_object *value);

/* A JSON string of valid UTF-8 text. Past `most` bytes it is cut short with an ellipsis. */
void tp_embed_text(tp_buffer *out, const char *text, size_t length, size_t most);

/* One of a run of numbers inside a JSON string, the lowest digit first. A character from '?' to 'Z'
 * is a digit in base 28 with more to come; one from ']' to '~' is the last digit, from 0 to 33. */
static inline void tp_embed_packed(tp_buffer *out, uint32_t number)
{
    for (; number > '~' - ']'; number /= 28)
        tp_put_char(out, (char)('?' + number % 28));
    tp_put_char(out, (char)(']' + number));
}

#endif
