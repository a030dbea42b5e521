#include "read/syntax/markup.h"

#include <libxml/HTMLparser.h>

enum {
    LONGEST_TAG = 300,
    LONGEST_ENTITY = 12,
};

gunichar tp_entity(tp_span name)
{
    char text[LONGEST_ENTITY + 1] = "", *end;
    if (tp_span_empty(name) || tp_span_length(name) > LONGEST_ENTITY)
        return 0;
    memcpy(text, name.at, tp_span_length(name));
    if (text[0] != '#') {
        const htmlEntityDesc *entity = htmlEntityLookup((const xmlChar *)text);
        return entity ? entity->value : 0;
    }
    gboolean hex = g_ascii_tolower(text[1]) == 'x';
    guint64 code = g_ascii_strtoull(text + 1 + hex, &end, hex ? 16 : 10);
    return !*end && code <= 0x10ffff && g_unichar_validate((gunichar)code) ? (gunichar)code : 0;
}

void tp_put_unichar(tp_buffer *out, gunichar character)
{
    char bytes[6];
    tp_put_bytes(out, bytes, (size_t)g_unichar_to_utf8(character, bytes));
}

/* These two write what stands for the markup at the start, and return its end; else NULL. */

static const char *replace_entity(tp_buffer *out, tp_span text)
{
    tp_span name = tp_span_first((tp_span){text.at + 1, text.end}, LONGEST_ENTITY);
    const char *semicolon = tp_until(name, ';');
    gunichar character = semicolon < name.end ? tp_entity((tp_span){name.at, semicolon}) : 0;
    if (!character)
        return NULL;
    tp_put_unichar(out, character);
    return semicolon + 1;
}

static const char *replace_tag(tp_buffer *out, tp_span text, tp_tag_rule tags)
{
    tp_span tag = tp_span_first((tp_span){text.at + 1, text.end}, LONGEST_TAG);
    const char *close = tp_until(tag, '>');
    if (close == tag.end || *tag.at == ' ' || tp_has((tp_span){tag.at, close}, '<'))
        return NULL;
    tag.end = close;
    tp_skip(&tag, "/");
    gboolean prefixed = tp_skip(&tag, "jats:") || tp_skip(&tag, "mml:");
    tp_span name = {tag.at, tag.at};
    while (name.end < close && g_ascii_isalnum(*name.end))
        name.end++;
    tp_span rest = tp_trim((tp_span){name.end, close});
    gboolean block = tp_is_one_of(name, "p|br|div|h1|h2|h3|h4|h5|li|ul|ol|sec|title");
    gboolean known = block || tp_is_one_of(name, "i|b|u|a|em|strong|sub|sup|inf|span|font|italic|"
                                                 "bold|sc|scp|small");
    gboolean tag_like = tp_span_empty(rest) || tp_is(rest, "/") || tp_find(rest, "=\"");
    if (tags == TP_KNOWN_TAGS && !prefixed && !(known && tag_like))
        return NULL;
    if (block)
        tp_put_char(out, ' ');
    return close + 1;
}

void tp_put_unmarked(tp_buffer *out, tp_span text, tp_tag_rule tags)
{
    for (const char *at = text.at; at < text.end;) {
        if (*at != '<' && *at != '&') {
            at++;
            continue;
        }
        tp_put_span(out, (tp_span){text.at, at});
        text.at = at;
        const char *after = *at == '&' ? replace_entity(out, text) : replace_tag(out, text, tags);
        if (after)
            text.at = after;
        at = after ? after : at + 1;
    }
    tp_put_span(out, text);
}
