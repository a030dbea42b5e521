#include "text/corpus/authors.h"

#include <pthread.h>

#include "text/corpus/fields.h"

typedef enum {
    COMMA,
    CONJUNCTION,
    OTHERS,
    RUN_TOGETHER,
    GROUP,
    HAS_INITIAL,
    ONLY_INITIALS,
    SUFFIX,
    ONE_NAME,
    WHOLE_NAME,
    VANCOUVER,
    PATTERN_COUNT,
} pattern;

static const char group_words[] =
    "\\b(?:for|of|on)\\b|(?i)\\b(?:academy|administration|agency|association|board|"
    "cent(?:er|re)s?|collaborat\\w+|college|commi\\w{4,}|consortium|council|department|"
    "force|foundation|group|institutes?|investigators|network|organi[sz]ation|society|"
    "study|team|university)\\b";

static const char *const sources[PATTERN_COUNT] = {
    [COMMA] = "\\s*[,，、；]\\s*",
    [CONJUNCTION] = "(?:^|,?\\s+)(?:and|AND|&)\\s+",
    [OTHERS] = "(?:^|,?\\s+)(?:(?:and )?et,? al|and others)\\.?$",
    /* "Roe B. A.Loo D.", where a spreadsheet has lost the line breaks of EndNote's list */
    [RUN_TOGETHER] = "(\\p{Ll} (?:\\p{Lu}\\.[ -]?)*\\p{Lu}\\.)(?=\\p{L}[\\p{Ll}'])",
    [GROUP] = group_words,
    [HAS_INITIAL] = "(?:^|[\\s.-])\\p{Lu}(?:[\\s.,]|$)|\\p{Ll} \\p{Lu}{2,3}(?:[.,]|$)",
    [ONLY_INITIALS] = "^(?:\\p{Lu}{1,3}\\.?|(?:\\p{Lu}(?:[\\s.-]+|$))+)$",
    [SUFFIX] = "^(?:Jr|Sr|II|III|IV|2nd|3rd)\\.?$",
    [ONE_NAME] = "^(?i:(?:al|da|de|del|della|den|der|di|dos|du|el|la|le|ten|ter|van|von) )*\\S+$",
    [WHOLE_NAME] = "^[\\p{Han}\\p{Hangul}]{2,}$",
    [VANCOUVER] = "^([^,]*\\p{Ll}) (\\p{Lu}{1,3})\\.?$",
};

static GRegex *compiled[PATTERN_COUNT];

static void compile_patterns(void)
{
    for (size_t i = 0; i < PATTERN_COUNT; i++)
        compiled[i] = g_regex_new(sources[i], 0, 0, NULL);
}

static const GRegex *regex(pattern which)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, compile_patterns);
    return compiled[which];
}

static gboolean is(pattern which, const char *text)
{
    return g_regex_match(regex(which), text, 0, NULL);
}

/* Without the comma, reference managers take the initials for the family name. */
static void add_author(GPtrArray *authors, const char *name)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex(VANCOUVER), name, 0, &match) || is(GROUP, name)) {
        if (*name)
            g_ptr_array_add(authors, g_strdup(name));
        return;
    }
    g_autofree char *family = g_match_info_fetch(match, 1);
    g_autofree char *initials = g_match_info_fetch(match, 2);
    GString *inverted = g_string_append(g_string_new(family), ", ");
    for (const char *at = initials; *at; at = g_utf8_next_char(at))
        g_string_append_c(g_string_append_unichar(inverted, g_utf8_get_char(at)), '.');
    g_ptr_array_add(authors, g_string_free(inverted, FALSE));
}

/* Whether the comma between the two lies within one name, as in "Reed, Beth". */
static gboolean is_inverted(const char *family, const char *given)
{
    if (!*given || (is(GROUP, family) && !is(ONE_NAME, family)) || is(GROUP, given) ||
        is(WHOLE_NAME, family))
        return FALSE;
    return is(ONLY_INITIALS, given) || is(ONE_NAME, family) ||
           (!is(HAS_INITIAL, family) && (is(ONE_NAME, given) || is(VANCOUVER, given)));
}

static void split_at_commas(GPtrArray *authors, const char *list)
{
    g_auto(GStrv) parts = g_regex_split(regex(COMMA), list, 0);
    for (char **part = parts; *part;) {
        const char *first = *part++;
        g_autoptr(GString) name = g_string_new(first);
        gboolean has_given = FALSE;
        for (; *part; part++) {
            const gboolean is_suffix = is(SUFFIX, *part);
            if (!is_suffix && (has_given || !is_inverted(first, *part)))
                break;
            has_given |= !is_suffix;
            g_string_append_printf(name, ", %s", *part);
        }
        add_author(authors, name->str);
    }
}

/* Such as "National Heart, Lung, and Blood Institute", unlike "Ann Reed, Moss Study Group". */
static gboolean is_one_group(const char *list)
{
    if (!is(GROUP, list) || is(HAS_INITIAL, list))
        return FALSE;
    g_auto(GStrv) runs = g_regex_split(regex(CONJUNCTION), list, 0);
    if (g_strv_length(runs) > 2)
        return FALSE;
    g_auto(GStrv) parts = g_regex_split(regex(COMMA), list, 0);
    gboolean is_one = !parts[1] || is(GROUP, parts[0]);
    for (char **part = parts + 1; *part; part++)
        is_one |= is(ONE_NAME, *part);
    return is_one;
}

/* "Soto Vega, Ana Luz" could be two people, but databases that give a type invert their names. */
static gboolean is_one_person(const tp_record *record, const char *list)
{
    const char *comma = strchr(list, ',');
    if (!comma || strchr(comma + 1, ',') || !tp_record_field(record, TP_FIELD_TYPE))
        return FALSE;
    g_autofree char *family = g_strndup(list, (size_t)(comma - list));
    return !is(HAS_INITIAL, family) && !is(CONJUNCTION, list);
}

static void split_list(GPtrArray *authors, const char *list)
{
    g_auto(GStrv) runs = g_regex_split(regex(CONJUNCTION), list, 0);
    for (char **run = runs; *run; run++) {
        /* A group's name may hold "and" itself. */
        if (run[1] && !is(COMMA, run[1]) && !is(HAS_INITIAL, run[1]) &&
            is(GROUP, strrchr(*run, ',') ? strrchr(*run, ',') : *run)) {
            g_autofree char *joined = g_strconcat(run[0], " and ", run[1], NULL);
            split_at_commas(authors, joined);
            run++;
        } else {
            split_at_commas(authors, *run);
        }
    }
}

GPtrArray *tp_authors_of(const tp_record *record)
{
    GPtrArray *authors = g_ptr_array_new_with_free_func(g_free);
    const char *field = tp_record_field(record, TP_FIELD_AUTHORS), *value;
    g_autofree char *list =
        field ? g_regex_replace(regex(RUN_TOGETHER), field, -1, 0, "\\1;", 0, NULL) : NULL;
    const char *rest = list;
    const gboolean is_parted = rest && strchr(rest, ';');
    for (size_t length; rest && tp_next_value(&rest, &value, &length);) {
        g_autofree char *names =
            g_regex_replace_literal(regex(OTHERS), value, (gssize)length, 0, "", 0, NULL);
        if (!names)
            continue;
        if (is_parted || is_one_group(names) || is_one_person(record, names))
            add_author(authors, names + (g_str_has_prefix(names, "and ") ? strlen("and ") : 0));
        else
            split_list(authors, names);
    }
    return authors;
}
