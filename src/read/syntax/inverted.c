#include "read/syntax/inverted.h"

#include <stdlib.h>

#include "read/bounds.h"

typedef struct {
    guint64 position;
    tp_span word; /* still escaped */
} placed_word;

const char *tp_json_string_end(const char *at, const char *end)
{
    for (const char *start = at; (at = tp_until((tp_span){at, end}, '"')) < end; at++) {
        const char *escapes = at;
        while (escapes > start && escapes[-1] == '\\')
            escapes--;
        if ((at - escapes) % 2 == 0)
            break;
    }
    return at;
}

static inline gboolean take(tp_span *rest, char mark)
{
    while (rest->at < rest->end && g_ascii_isspace(*rest->at))
        rest->at++;
    gboolean found = rest->at < rest->end && *rest->at == mark;
    rest->at += found;
    return found;
}

static gboolean take_positions(tp_span *rest, tp_span word, tp_buffer *words)
{
    while (!take(rest, ']')) {
        tp_span digits = tp_digits(*rest);
        if (tp_span_empty(digits))
            return FALSE;
        tp_push(words, placed_word, tp_span_number(digits), word);
        rest->at = digits.end;
        take(rest, ',');
    }
    return TRUE;
}

/* Takes what follows the object's opening brace. FALSE if that is no index. */
static gboolean take_index(tp_span *rest, tp_buffer *words)
{
    words->length = 0;
    while (take(rest, '"')) {
        tp_span word = {rest->at, tp_json_string_end(rest->at, rest->end)};
        rest->at = word.end;
        if (!take(rest, '"') || !take(rest, ':') || !take(rest, '[') ||
            !take_positions(rest, word, words))
            return FALSE;
        take(rest, ',');
    }
    return take(rest, '}');
}

static int by_position(const void *a, const void *b)
{
    const placed_word *first = a, *second = b;
    if (first->position != second->position)
        return first->position < second->position ? -1 : 1;
    return (first->word.at > second->word.at) - (first->word.at < second->word.at);
}

/* Positions nearly always count from 0 without gaps, and then each swap puts a word in its place.
 */
static void sort(placed_word *words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        for (guint64 to; (to = words[i].position) != i;) {
            if (to >= count || words[to].position == to) {
                qsort(words, count, sizeof *words, by_position);
                return;
            }
            placed_word displaced = words[to];
            words[to] = words[i];
            words[i] = displaced;
        }
    }
}

static void put_string(tp_buffer *out, tp_buffer *words)
{
    size_t count = tp_count(words, placed_word);
    sort(tp_items(words, placed_word), count);
    tp_put_char(out, '"');
    for (size_t i = 0; i < count && out->length <= TP_MOST_RECORD_BYTES; i++) {
        tp_put_span(out, tp_items(words, placed_word)[i].word);
        tp_put_char(out, ' ');
    }
    tp_put_char(out, '"');
}

tp_span tp_uninverted(tp_span json, tp_buffer *room)
{
    static const char key[] = "\"" TP_INVERTED_KEY "\"";
    g_auto(tp_buffer) words = {0};
    for (tp_span rest = json; (rest.at = tp_find(rest, key));) {
        rest.at += strlen(key);
        if (!take(&rest, ':') || !take(&rest, '{'))
            continue;
        const char *brace = rest.at - 1;
        if (!take_index(&rest, &words))
            continue;
        tp_put_span(room, (tp_span){json.at, brace});
        put_string(room, &words);
        for (size_t lines = tp_count_byte((tp_span){brace, rest.at}, '\n'); lines; lines--)
            tp_put_char(room, '\n');
        json.at = rest.at;
    }
    room->failure |= words.failure;
    if (!room->length)
        return json;
    tp_put_span(room, json);
    return tp_span_in(room);
}
