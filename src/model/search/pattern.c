#include "model/search/pattern.h"

#include "model/search/normalise.h"

#define LETTER "[^ \\n-]"
#define WILD "ǂ" /* stands for * through normalising: a letter, but of no supported language */

/* A hyphen may part any two letters, but 1-2 is not 12. */
static void put_letters(GString *out, const char *word)
{
    for (const char *at = word; *at; at = g_utf8_next_char(at)) {
        if (g_str_has_prefix(at, WILD)) {
            g_string_append(out, LETTER "{0,40}");
            continue;
        }
        if (at > word && (guchar)*at < 0xE0 && !(g_ascii_isdigit(*at) && g_ascii_isdigit(at[-1])))
            g_string_append(out, "-?");
        g_string_append_unichar(out, g_utf8_get_char(at));
    }
}

static void put_forms(GString *out, const char *word, const tp_inflections *inflections)
{
    g_auto(tp_names) forms = {0};
    if (inflections && !strstr(word, WILD))
        tp_inflect(inflections, word, &forms);
    else
        tp_names_add_text(&forms, word);
    for (uint32_t i = 0; i < forms.count; i++) {
        g_string_append(out, i ? "|" : "(?:");
        put_letters(out, tp_name(&forms, i));
    }
    g_string_append_c(out, ')');
}

/* `gap` points at one in the phrase. "p-tau" finds "ptau", but "a typical" is not "atypical". */
static gboolean may_close_up(const char *gap)
{
    return tp_is_unspaced(g_utf8_get_char(gap + 1)) ||
           (*gap == '-' && !(g_ascii_isdigit(gap[-1]) && g_ascii_isdigit(gap[1])));
}

static char *expression_of(const char *phrase, const tp_inflections *inflections)
{
    g_autoptr(GString) marked = g_string_new(phrase);
    g_string_replace(marked, "*", WILD, 0);
    g_autofree char *words = tp_normal_form(marked->str);
    g_autoptr(GString) text = g_string_new(words);
    g_string_replace(text, "-" WILD, "", 0); /* after an unspaced word, which needs none */
    GString *out = g_string_new(tp_is_unspaced(g_utf8_get_char(words)) ? "" : "(?<!" LETTER ")");
    for (const char *at = text->str; *at;) {
        g_autofree char *word = g_strndup(at, strcspn(at, " -"));
        at += strlen(word);
        put_forms(out, word, *at == '-' ? NULL : inflections);
        if (*at)
            g_string_append(out, may_close_up(at++) ? "[ -]?" : "[ -]");
        else if (!tp_is_unspaced(g_utf8_get_char(word)))
            g_string_append(out, "(?!" LETTER ")");
    }
    return g_string_free(out, FALSE);
}

gboolean tp_search_pattern_init(tp_search_pattern *pattern, const char *phrase,
                                const tp_inflections *inflections)
{
    g_autofree char *expression = expression_of(phrase, inflections);
    int cause = 0;
    PCRE2_SIZE place = 0;
    pattern->code = pcre2_compile((PCRE2_SPTR)expression, PCRE2_ZERO_TERMINATED, PCRE2_UTF, &cause,
                                  &place, NULL);
    pattern->is_compiled = pcre2_jit_compile(pattern->code, PCRE2_JIT_COMPLETE) == 0;
    return pattern->code != NULL;
}

uint32_t tp_count_matches(const tp_search_pattern *pattern, tp_span text, pcre2_match_data *match)
{
    uint32_t count = 0;
    for (size_t from = 0; (pattern->is_compiled ? pcre2_jit_match : pcre2_match)(
                              pattern->code, (PCRE2_SPTR)text.at, tp_span_length(text), from,
                              PCRE2_NO_UTF_CHECK | PCRE2_NOTEMPTY, match, NULL) >= 0;
         from = pcre2_get_ovector_pointer(match)[1])
        count++;
    return count;
}
