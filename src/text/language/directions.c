#include "text/language/directions.h"

#include <pthread.h>

#include "text/lists/wordlist.h"

enum {
    LONGEST_DIRECTION = 200, /* bytes */
    LONGEST_WORD = 40,
};

static tp_names built_in_words;

static void read_words(void)
{
    tp_wordlist_built_in("stage-directions", &built_in_words);
}

static const tp_names *direction_words(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_words);
    return &built_in_words;
}

typedef enum {
    ORDINARY,
    POSSIBLE,
    CERTAIN,
} evidence;

/* Reads the word at *at, and moves past it. */
static evidence read_word(const char **at)
{
    char word[LONGEST_WORD + 8];
    size_t length = 0;
    for (; length < LONGEST_WORD; *at = g_utf8_next_char(*at)) {
        if (g_ascii_isalpha(**at))
            word[length++] = (char)(**at | 0x20);
        else if ((**at & 0x80) && g_unichar_isalpha(g_utf8_get_char(*at)))
            length += g_unichar_to_utf8(g_unichar_tolower(g_utf8_get_char(*at)), word + length);
        else
            break;
    }
    word[length] = '!';
    if (tp_names_find(direction_words(), word, length) != TP_NONE)
        return POSSIBLE;
    return tp_names_find(direction_words(), word, length + 1) != TP_NONE ? CERTAIN : ORDINARY;
}

const char *tp_direction_end(const char *inside)
{
    const char *at = inside;
    evidence least = read_word(&at), most = least;
    while (most != ORDINARY && *at && at < inside + LONGEST_DIRECTION) {
        if (*at == ')' || *at == ']' || g_str_has_prefix(at, "）") || g_str_has_prefix(at, "】"))
            return most == CERTAIN || least == POSSIBLE ? g_utf8_next_char(at) : NULL;
        if (g_unichar_isalpha(g_utf8_get_char(at))) {
            evidence own = read_word(&at);
            least = MIN(least, own);
            most = MAX(most, own);
        } else {
            at = g_utf8_next_char(at);
        }
    }
    return NULL;
}
