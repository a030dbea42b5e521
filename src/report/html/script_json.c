#include "report/html/script_json.h"

void tp_embed_json(tp_buffer *out, json_object *value)
{
    g_auto(tp_buffer) json = {0};
    tp_json_write(&json, value, FALSE);
    const char *rest = tp_buffer_text(&json);
    for (const char *angle; (angle = strchr(rest, '<')); rest = angle + 1) {
        tp_put_bytes(out, rest, (size_t)(angle - rest));
        tp_put(out, "\\u003c");
    }
    tp_put(out, rest);
    out->failure = out->failure ? out->failure : json.failure;
}

/* The end of the last whole word that fits, or where words are not spaced, of the last character.
 */
static size_t find_cut(const char *text, size_t most)
{
    enum {
        LONGEST_WORD = 30
    };
    for (size_t cut = most; cut && cut + LONGEST_WORD > most; cut--)
        if (text[cut] == ' ')
            return cut;
    while (most && (text[most] & 0xC0) == 0x80)
        most--;
    return most;
}

void tp_embed_text(tp_buffer *out, const char *text, size_t length, size_t most)
{
    static const gboolean is_special[256] = {
        [1 ... 0x1F] = TRUE, ['"'] = TRUE, ['\\'] = TRUE, ['<'] = TRUE, [0] = TRUE};
    const char *const end = text + (length > most ? find_cut(text, most) : length);
    tp_put_char(out, '"');
    while (text < end) {
        const char *stop = text;
        while (stop < end && !is_special[(guchar)*stop])
            stop++;
        tp_put_bytes(out, text, (size_t)(stop - text));
        if (stop < end)
            tp_put(out, *stop == '<'    ? "\\u003c"
                        : *stop == '"'  ? "\\\""
                        : *stop == '\\' ? "\\\\"
                                        : " ");
        text = stop + (stop < end);
    }
    tp_put(out, length > most ? "…\"" : "\"");
}
