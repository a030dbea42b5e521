/* OpenAlex gives an abstract as an object that lists each word's positions. Building that object
 * would take json-c most of its time, so the JSON's text is rewritten before it is parsed. */
#ifndef TP_READ_SYNTAX_INVERTED_H
#define TP_READ_SYNTAX_INVERTED_H

#include "base/span.h"

#define TP_INVERTED_KEY "abstract_inverted_index"

/* The JSON with each such object turned into a string, on the same lines. The result is `json`
 * itself, or lies in the empty `room`; past the limit on a record's size, it is cut short. */
tp_span tp_uninverted(tp_span json, tp_buffer *room);

/* The closing quote of the JSON string whose text starts at `at`, or `end`. */
const char *tp_json_string_end(const char *at, const char *end);

#endif
