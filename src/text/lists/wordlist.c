#include "text/lists/wordlist.h"

#include "base/embedded.h"
#include "text/language/fold.h"

/* Moves *text to the next entry, and returns its length; 0 at the end. */
static size_t next_entry(const char **text)
{
    while (*(*text += strspn(*text, " ,;\t\r\n\"")) == '#')
        *text += strcspn(*text, "\n");
    size_t length = strcspn(*text, ",;\t\r\n\"");
    while (length && (*text)[length - 1] == ' ')
        length--;
    return length;
}

void tp_wordlist_parse(const char *text, tp_names *entries)
{
    for (size_t length; (length = next_entry(&text)); text += length)
        tp_names_add(entries, text, length);
}

static const char *built_in(const char *name)
{
    g_autofree char *path = g_strdup_printf("stopwords/%s.txt", name);
    const char *text = tp_embedded(path);
    return text ? text : "";
}

void tp_wordlist_built_in(const char *name, tp_names *entries)
{
    tp_wordlist_parse(built_in(name), entries);
}

void tp_wordlist_folded(const char *name, tp_names *entries)
{
    g_auto(tp_buffer) folded = {0};
    const char *text = built_in(name);
    for (size_t length; (length = next_entry(&text)); text += length) {
        folded.length = 0;
        if (g_ascii_isupper(*text) || memchr(text, ' ', length))
            tp_put_bytes(&folded, text, length);
        else
            tp_fold(text, length, &folded);
        tp_names_add_text(entries, tp_buffer_text(&folded));
    }
}
