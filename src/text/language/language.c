#include "text/language/language.h"

#include <stdlib.h>
#include <string.h>

const tp_language tp_all_languages[] = {
    {"english", "en", G_UNICODE_SCRIPT_LATIN},
    {"basque", "eu", G_UNICODE_SCRIPT_LATIN},
    {"catalan", "ca", G_UNICODE_SCRIPT_LATIN, TP_ELIDES},
    {"czech", "cs", G_UNICODE_SCRIPT_LATIN},
    {"danish", "da", G_UNICODE_SCRIPT_LATIN, TP_COMPOUNDS},
    {"dutch", "nl", G_UNICODE_SCRIPT_LATIN, TP_COMPOUNDS},
    {"finnish", "fi", G_UNICODE_SCRIPT_LATIN, TP_COMPOUNDS},
    {"french", "fr", G_UNICODE_SCRIPT_LATIN, TP_ELIDES},
    {"german", "de", G_UNICODE_SCRIPT_LATIN, TP_COMPOUNDS | TP_CAPITALISES_NOUNS},
    {"hungarian", "hu", G_UNICODE_SCRIPT_LATIN, TP_COMPOUNDS},
    {"indonesian", "id", G_UNICODE_SCRIPT_LATIN},
    {"irish", "ga", G_UNICODE_SCRIPT_LATIN, TP_ELIDES},
    {"italian", "it", G_UNICODE_SCRIPT_LATIN, TP_ELIDES},
    {"lithuanian", "lt", G_UNICODE_SCRIPT_LATIN},
    {"norwegian", "no", G_UNICODE_SCRIPT_LATIN, TP_COMPOUNDS},
    {"polish", "pl", G_UNICODE_SCRIPT_LATIN},
    {"portuguese", "pt", G_UNICODE_SCRIPT_LATIN},
    {"romanian", "ro", G_UNICODE_SCRIPT_LATIN},
    {"spanish", "es", G_UNICODE_SCRIPT_LATIN},
    {"swedish", "sv", G_UNICODE_SCRIPT_LATIN, TP_COMPOUNDS},
    {"turkish", "tr", G_UNICODE_SCRIPT_LATIN, TP_DOTLESS_I | TP_QUOTES_ENDINGS},
    {"vietnamese", "vi", G_UNICODE_SCRIPT_LATIN},
    {"russian", "ru", G_UNICODE_SCRIPT_CYRILLIC},
    {"bulgarian", "bg", G_UNICODE_SCRIPT_CYRILLIC},
    {"serbian", "sr", G_UNICODE_SCRIPT_CYRILLIC, TP_ALSO_IN_LATIN},
    {"ukrainian", "uk", G_UNICODE_SCRIPT_CYRILLIC},
    {"greek", "el", G_UNICODE_SCRIPT_GREEK},
    {"armenian", "hy", G_UNICODE_SCRIPT_ARMENIAN},
    {"hebrew", "he", G_UNICODE_SCRIPT_HEBREW},
    {"yiddish", "yi", G_UNICODE_SCRIPT_HEBREW},
    {"arabic", "ar", G_UNICODE_SCRIPT_ARABIC},
    {"persian", "fa", G_UNICODE_SCRIPT_ARABIC},
    {"hindi", "hi", G_UNICODE_SCRIPT_DEVANAGARI},
    {"nepali", "ne", G_UNICODE_SCRIPT_DEVANAGARI},
    {"tamil", "ta", G_UNICODE_SCRIPT_TAMIL},
    {"thai", "th", G_UNICODE_SCRIPT_THAI},
    {"korean", "ko", G_UNICODE_SCRIPT_HANGUL},
    {"chinese", "zh", G_UNICODE_SCRIPT_HAN, TP_HAN_WORDS},
    {"japanese", "ja", G_UNICODE_SCRIPT_HAN, TP_HAN_WORDS | TP_KANA_ENDINGS},
    {0},
};

/* A code may name a region too, as "pt-BR" and "zh_TW" do. */
static const tp_language *find(const char *name)
{
    size_t code_length = strcspn(name, "-_");
    for (const tp_language *language = tp_all_languages; language->name; language++)
        if (g_ascii_strcasecmp(name, language->name) == 0 ||
            (code_length == 2 && g_ascii_strncasecmp(name, language->code, 2) == 0))
            return language;
    return NULL;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static gboolean fail_with_choices(const char *name, GError **error)
{
    const char *names[G_N_ELEMENTS(tp_all_languages)] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        names[i] = tp_all_languages[i].name;
    qsort(names, G_N_ELEMENTS(names) - 1, sizeof *names, compare_names);
    g_autofree char *choices = g_strjoinv(", ", (char **)names);
    return tp_fail(error, TP_ERROR_OPTION, "--language does not know \"%s\"; it takes auto, %s",
                   name, choices);
}

gboolean tp_languages_parse(const char *text, tp_languages *languages, GError **error)
{
    languages->count = 0;
    if (g_ascii_strcasecmp(text, "auto") == 0)
        return TRUE;
    g_auto(GStrv) names = g_strsplit_set(text, ",+ ", -1);
    for (char **name = names; *name; name++) {
        if (!**name)
            continue;
        const tp_language *language = find(*name);
        if (!language)
            return fail_with_choices(*name, error);
        if (languages->count == TP_MOST_LANGUAGES)
            return tp_fail(error, TP_ERROR_OPTION, "--language takes at most %d languages",
                           TP_MOST_LANGUAGES);
        languages->items[languages->count++] = language;
    }
    return languages->count || fail_with_choices(text, error);
}

char *tp_languages_text(const tp_languages *languages)
{
    const char *names[TP_MOST_LANGUAGES + 1] = {0};
    for (size_t i = 0; i < languages->count; i++)
        names[i] = languages->items[i]->name;
    return g_strjoinv(",", (char **)names);
}

gboolean tp_language_has(const char *text, int trait)
{
    tp_languages languages;
    return tp_languages_parse(text, &languages, NULL) && languages.count &&
           (languages.items[0]->traits & trait);
}

const tp_language *tp_latin_language(const tp_languages *languages)
{
    for (size_t i = 0; i < languages->count; i++)
        if (tp_is_written_in(languages->items[i], G_UNICODE_SCRIPT_LATIN))
            return languages->items[i];
    return TP_ENGLISH;
}

const tp_language *tp_non_latin_language(const tp_languages *languages)
{
    for (size_t i = 0; i < languages->count; i++)
        if (languages->items[i]->script != G_UNICODE_SCRIPT_LATIN)
            return languages->items[i];
    return NULL;
}
