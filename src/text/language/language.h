/* The languages that --language takes. Each has a stop list, stopwords/NAME.txt. */
#ifndef TP_TEXT_LANGUAGE_LANGUAGE_H
#define TP_TEXT_LANGUAGE_LANGUAGE_H

#include "base/error.h"

enum {
    TP_ELIDES = 1,         /* l'économie */
    TP_DOTLESS_I = 2,      /* I is the capital of ı */
    TP_QUOTES_ENDINGS = 4, /* Türkiye'nin */
    TP_ALSO_IN_LATIN = 8,  /* beside its own script */
    TP_COMPOUNDS = 16,     /* it writes compounds as one word */
    TP_CAPITALISES_NOUNS = 32,
    TP_HAN_WORDS = 64,     /* one Chinese character can be a word: 税 */
    TP_KANA_ENDINGS = 128, /* but it can also be a verb's stem: 使って */
    TP_MOST_LANGUAGES = 4, /* of one corpus */
};

typedef struct {
    const char *name, *code; /* the name is also libstemmer's; the code is ISO 639-1's */
    GUnicodeScript script;
    int traits;
} tp_language;

/* Starts with English, and ends with {0}. Of one script's languages the commonest comes first. */
extern const tp_language tp_all_languages[];

#define TP_ENGLISH tp_all_languages

static inline gboolean tp_is_written_in(const tp_language *language, GUnicodeScript script)
{
    return language->script == script ||
           (script == G_UNICODE_SCRIPT_LATIN && (language->traits & TP_ALSO_IN_LATIN));
}

/* Whether the text starts in the part of Unicode where Chinese, Japanese and Korean are. */
static inline gboolean tp_is_cjk(const char *text)
{
    return (guchar)*text >= 0xE3;
}

/* Whether the text starts with a Chinese character. */
static inline gboolean tp_is_han(const char *text)
{
    return tp_is_cjk(text) && g_unichar_get_script(g_utf8_get_char(text)) == G_UNICODE_SCRIPT_HAN;
}

/* A corpus's languages, the main one first. */
typedef struct {
    const tp_language *items[TP_MOST_LANGUAGES];
    size_t count;
} tp_languages;

/* Reads names or codes with commas between. "auto" gives none. */
gboolean tp_languages_parse(const char *text, tp_languages *languages, GError **error);

/* Their names, as tp_languages_parse reads them. The caller frees it. */
char *tp_languages_text(const tp_languages *languages);

/* The language of the words in Latin letters. Within text of another script, it is English. */
const tp_language *tp_latin_language(const tp_languages *languages);

/* The first language of another script, or NULL. */
const tp_language *tp_non_latin_language(const tp_languages *languages);

/* Whether the main one of the languages that `text` names has the trait. */
gboolean tp_language_has(const char *text, int trait);

#endif
