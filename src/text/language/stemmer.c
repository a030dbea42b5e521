#include "text/language/stemmer.h"

#include <errno.h>
#include <libstemmer.h>

#include "text/language/english.h"
#include "text/lists/wordlist.h"

enum {
    SHORTEST_STEM = 3, /* letters */
};

void tp_stemmer_init(tp_stemmer *stemmer, const tp_language *language)
{
    g_autofree char *list = g_strconcat(language->name, "-endings", NULL);
    *stemmer = (tp_stemmer){sb_stemmer_new(language->name, NULL)};
    tp_wordlist_built_in(list, &stemmer->endings);
}

void tp_stemmer_clear(tp_stemmer *stemmer)
{
    sb_stemmer_delete(stemmer->snowball);
    tp_names_clear(&stemmer->endings);
}

static size_t without_ending(const tp_names *endings, const char *word, size_t length)
{
    size_t letters = 0;
    for (const char *at = word; endings->count && *at; at = g_utf8_next_char(at))
        if (letters++ >= SHORTEST_STEM && tp_names_find_text(endings, at) != TP_NONE)
            return (size_t)(at - word);
    return length;
}

void tp_snowball_stem(struct sb_stemmer *snowball, const char *word, tp_buffer *stem)
{
    const sb_symbol *bytes = sb_stemmer_stem(snowball, (const sb_symbol *)word, (int)strlen(word));
    size_t length = (size_t)sb_stemmer_length(snowball);
    if (!bytes)
        stem->failure = ENOMEM;
    else if (length)
        tp_put_bytes(stem, bytes, length);
    else /* the word is all ending */
        tp_put(stem, word);
}

void tp_stem(tp_stemmer *stemmer, const char *word, tp_buffer *stem)
{
    if (strpbrk(word, "0123456789"))
        tp_put(stem, word);
    else if (!stemmer->snowball)
        tp_put_bytes(stem, word, without_ending(&stemmer->endings, word, strlen(word)));
    else if (stemmer->keeps_derivations)
        tp_english_key(stemmer->snowball, word, stem);
    else
        tp_snowball_stem(stemmer->snowball, word, stem);
}
