#include "text/corpus/filename.h"

#include "base/os.h"
#include "base/span.h"

enum {
    FIRST_YEAR = 1500,
    LAST_YEAR = 2099,
    MOST_NAME_WORDS = 4,
};

#define SEPARATORS " _-.,()"

/* Words that say what kind of text a file holds, and so are no part of a name. */
static const char kinds[] =
    "speech|speeches|address|addresses|inaugural|inauguration|farewell|remarks|statement|message|"
    "lecture|talk|debate|interview|interviews|transcript|transcripts|meeting|minutes|report|"
    "reports|annual|state|union|sotu|press|conference|of|the|on|at|to|in|doc|docs|document|"
    "documents|file|files|text|texts|txt|data|corpus|input|article|articles|paper|papers|notes|"
    "draft|final|copy|part|rede|reden|discours|discurso|discursos|discorso";

size_t tp_without_extension(const char *path)
{
    tp_span name = tp_span_of(path);
    for (gboolean packed = TRUE; packed;) {
        const char *dot = tp_memrchr(name.at, '.', tp_span_length(name));
        tp_span extension = {dot ? dot + 1 : name.end, name.end};
        if (!dot || dot == name.at || tp_span_length(extension) > 5 || tp_all_digits(extension) ||
            tp_has(extension, ' ') || tp_has(extension, '/'))
            break;
        packed = tp_is_one_of(extension, "gz|xz|zst|bz2");
        name.end = dot;
    }
    return tp_span_length(name);
}

/* Takes a month or a day, after any one separator, off `rest`. 0 if there is none. */
static unsigned take_number(tp_span *rest, unsigned most)
{
    tp_span own = *rest;
    own.at += !tp_span_empty(own) && strchr("-_.", *own.at);
    tp_span digits = tp_span_first(tp_digits(own), 2);
    guint64 number = tp_span_length(digits) == 2 ? tp_span_number(digits) : 0;
    rest->at = digits.end;
    return number <= most ? number : 0;
}

static gboolean read_date(tp_span name, tp_name_facts *facts)
{
    while (!tp_span_empty(name)) {
        tp_span digits = tp_digits(name), year = tp_span_first(digits, 4);
        tp_span rest = {year.end, name.end};
        name.at = MAX(digits.end, name.at + 1);
        unsigned number = tp_span_number(year);
        if (number < FIRST_YEAR || number > LAST_YEAR)
            continue;
        unsigned month = take_number(&rest, 12), day = month ? take_number(&rest, 31) : 0;
        if (tp_span_length(digits) != 4 && (tp_span_length(digits) != 8 || !day))
            continue;
        g_snprintf(facts->year, sizeof facts->year, "%u", number);
        if (day)
            g_snprintf(facts->date, sizeof facts->date, "%u-%02u-%02u", number, month, day);
        return TRUE;
    }
    return FALSE;
}

static gboolean is_capitalised(const char *word)
{
    return *word && !g_unichar_islower(g_utf8_get_char(word));
}

/* The first run of words that could be a name and that one kind of separator joins. */
static void read_speaker(tp_span name, char *speaker, size_t room)
{
    g_autoptr(GString) found = g_string_new(NULL);
    size_t words = 0;
    char joint = 0;
    for (const char *at = name.at; at < name.end;) {
        tp_span gap = {at, at + strspn(at, SEPARATORS "0123456789")};
        tp_span word = {gap.end, gap.end + strcspn(gap.end, SEPARATORS "0123456789/")};
        word.end = MIN(word.end, name.end);
        if (word.at >= word.end)
            break;
        at = word.end;
        gboolean initial = tp_is(gap, ". ") || tp_is(gap, "._") || tp_is(gap, ".");
        gboolean joined = initial || (tp_span_length(gap) == 1 && strchr(" _-", *gap.at) &&
                                      (!joint || joint == *gap.at));
        gboolean is_kind = tp_is_one_of(word, kinds);
        if (words && (is_kind || !joined || is_capitalised(word.at) != is_capitalised(found->str)))
            break;
        if (is_kind)
            continue;
        if (words++) {
            g_string_append(found, initial ? ". " : " ");
            joint = initial ? joint : *gap.at;
        }
        g_string_append_len(found, word.at, (gssize)tp_span_length(word));
    }
    if (words <= MOST_NAME_WORDS && found->len > 1 && found->len < room)
        g_strlcpy(speaker, found->str, room);
}

tp_name_facts tp_read_file_name(const char *path)
{
    tp_name_facts facts = {0};
    const char *slash = strrchr(path, '/');
    tp_span stem = {slash ? slash + 1 : path, path + tp_without_extension(path)};
    facts.is_only_label = read_date(stem, &facts);
    char of_folder[sizeof facts.speaker] = "";
    while (slash) {
        const char *above = tp_memrchr(path, '/', (size_t)(slash - path));
        tp_span folder = {above ? above + 1 : path, slash};
        if (!*facts.year)
            read_date(folder, &facts);
        if (!*of_folder)
            read_speaker(folder, of_folder, sizeof of_folder);
        slash = above;
    }
    /* Beside a date, a name is likely a speaker's; an undated file's is more likely a title. */
    if (facts.is_only_label || (*facts.year && !*of_folder))
        read_speaker(stem, facts.speaker, sizeof facts.speaker);
    if (!is_capitalised(facts.speaker) && *of_folder && (*facts.year || is_capitalised(of_folder)))
        g_strlcpy(facts.speaker, of_folder, sizeof facts.speaker);
    facts.is_only_label = *facts.year && (facts.is_only_label || !*of_folder);
    return facts;
}
