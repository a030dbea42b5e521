#include "text/duplicates/citation.h"

#include <stdlib.h>

#include "base/hash.h"
#include "base/os.h"
#include "base/span.h"
#include "base/tuning.h"
#include "text/language/fold.h"

enum {
    LONGEST_LABEL = 40, /* such as "[Article in Chinese]" */
    LONGEST_TAG = 12,   /* such as "</sup>" */
    SHORT_NAME = 3,
    MOST_ISSUES = 53, /* a higher number is a running count or an article's, and sources differ */
};

typedef struct {
    char *text;
    size_t length, room;
} word_list;

static inline void add_letter(word_list *words, char letter)
{
    if (words->length + 2 < words->room)
        words->text[words->length++] = letter;
}

static inline void end_word(word_list *words)
{
    if (words->length && words->text[words->length - 1] != ' ')
        words->text[words->length++] = ' ';
}

/* A Greek letter is spelled out, and a Latin one loses its accent. */
static void add_foreign(word_list *words, const char *at)
{
    gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];
    const gunichar whole = g_utf8_get_char(at);
    if (!g_unichar_isalnum(whole)) {
        if (!g_unichar_ismark(whole) && whole != U'’')
            end_word(words);
        return;
    }
    const size_t count = g_unichar_fully_decompose(whole, TRUE, parts, G_N_ELEMENTS(parts));
    g_auto(tp_buffer) folded = {0};
    for (size_t i = 0; i < count; i++) {
        char bytes[6];
        if (g_unichar_isalnum(parts[i]))
            tp_fold(bytes, (size_t)g_unichar_to_utf8(parts[i], bytes), &folded);
    }
    for (size_t i = 0; i < folded.length; i++)
        add_letter(words, folded.data[i]);
}

/* The length of the markup or entity at `at`, such as <i> or &amp;, or else 1. */
static size_t markup_length(const char *at, const char *end)
{
    const char *close = at + 1 + (at[1] == '/');
    while (close < end && close - at < LONGEST_TAG && g_ascii_isalpha(*close))
        close++;
    return close < end && *close == (*at == '<' ? '>' : ';') ? (size_t)(close - at) + 1 : 1;
}

/* Returns the length of the words. */
static size_t put_words(const char *at, const char *end, char *out, size_t room)
{
    word_list words = {out, 0, room};
    for (; at < end && words.length + 2 < room; at++) {
        if (g_ascii_isalnum(*at))
            add_letter(&words, (char)(*at | 0x20));
        else if ((guchar)*at >= 0xC0)
            add_foreign(&words, at);
        else if (*at == '<' || *at == '&')
            at += markup_length(at, end) - 1;
        else if ((guchar)*at < 0x80 && *at != '\'')
            end_word(&words);
    }
    end_word(&words);
    out[words.length] = '\0';
    return words.length;
}

/* Where the title ends, before labels such as ". [Review] [45 refs]" and ".[Erratum appears…]". */
static const char *title_end(const char *title)
{
    const char *end = title + strlen(title);
    for (const char *open; (open = tp_memrchr(title, '[', (size_t)(end - title))) && open > title;
         end = open) {
        const char *close = memchr(open, ']', (size_t)(end - open)), *before = open - 1;
        while (before > title && *before == ' ')
            before--;
        const gboolean is_last = !close || close + 1 + strspn(close + 1, ". ]") >= end;
        if (!is_last || !(strchr(".?]", *before) || (close && close - open < LONGEST_LABEL)) ||
            g_ascii_strncasecmp(open, "[part", strlen("[part")) == 0)
            break;
    }
    return end;
}

static const char *after_any(const char *words, const char *const *openings)
{
    for (; *openings; openings++)
        if (g_str_has_prefix(words, *openings))
            return words + strlen(*openings);
    return words;
}

static const char *read_title(const char *title, char out[TP_CITED_CHARACTERS])
{
    static const char *const labels[] = {"retracted article ", "retracted ", NULL};
    static const char *const articles[] = {"the ", "a ", "an ", NULL};
    put_words(title, title_end(title), out, TP_CITED_CHARACTERS);
    return after_any(after_any(out, labels), articles);
}

static gboolean is_notice(const char *title)
{
    static const char *const signs[] = {"erratum",
                                        "errata",
                                        "corrigend",
                                        "correction to ",
                                        "correction:",
                                        "correction]",
                                        "retraction",
                                        "reply",
                                        "comment on",
                                        "commentary on",
                                        "comments on",
                                        "addendum",
                                        "rejoinder",
                                        "re: ",
                                        "response to letter",
                                        "response to comment",
                                        "'s response",
                                        "s' response",
                                        "expression of concern",
                                        "[comment",
                                        "(vol "};
    g_autofree char *lower = g_ascii_strdown(title, -1);
    char *link = strstr(lower, "[erratum appears");
    if (link || (link = strstr(lower, "[retraction in")))
        *link = '\0';
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++) {
        const char *found = strstr(lower, signs[i]);
        if (found && (found == lower || !g_ascii_isalpha(found[-1]) || strchr(signs[i], '\'')))
            return TRUE;
    }
    return FALSE;
}

/* Of a longer name only the consonants count, so that Müller, Muller and Mueller agree. */
static uint16_t hash_name(const char *name)
{
    uint64_t hash = 0;
    const gboolean is_short = strlen(name) <= SHORT_NAME + 1;
    for (; *name; name++)
        if (is_short || !strchr("aeiouy", *name))
            hash = hash * 31 + (guchar)*name;
    return (uint16_t)tp_mix(hash) | 1;
}

static gboolean are_initials(const char *word, const char *end, gboolean has_small_letters)
{
    size_t letters = 0;
    for (; word < end; word = g_utf8_next_char(word), letters++)
        if (!g_unichar_isupper(g_utf8_get_char(word)))
            return FALSE;
    return letters <= (has_small_letters ? SHORT_NAME : 1);
}

/* Databases part and order names in too many ways to trust, so a list is a bag of its words. */
static void read_names(const char *list, uint16_t *names, size_t most)
{
    static const char gaps[] = " ,;.-&()[]\n";
    static const char fillers[] = "and|et|al|anonymous|anon|de|van|von|der|den|la|el|da|jr|the";
    const gboolean has_small_letters = strpbrk(list, "eiouy") != NULL;
    for (size_t count = 0; count < most && *(list += strspn(list, gaps));) {
        const char *word = list;
        char name[LONGEST_LABEL];
        list += strcspn(list, gaps);
        const size_t length = put_words(word, list, name, sizeof name);
        if (length > 2 && !are_initials(word, list, has_small_letters) &&
            !tp_is_one_of((tp_span){name, name + length - 1}, fillers))
            names[count++] = hash_name(name);
    }
}

static uint32_t next_number(const char **text)
{
    char *end = NULL;
    const guint64 number = g_ascii_strtoull(*text + strcspn(*text, "0123456789"), &end, 10);
    *text = end;
    return (uint32_t)number;
}

static uint32_t first_number(const char *text)
{
    return next_number(&text);
}

/* "1297-306" ends at 1306. A spreadsheet turns "3-9" into "03-Sep", which says nothing. */
static void read_pages(const char *text, tp_citation *citation)
{
    static const char months[] = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec";
    const char *dash = strchr(text, '-');
    if (dash &&
        (tp_is_one_of((tp_span){text, dash}, months) || tp_is_one_of(tp_span_of(dash + 1), months)))
        return;
    const uint64_t first = citation->first_page = next_number(&text);
    uint64_t last = next_number(&text), unit = 1;
    while (unit <= last)
        unit *= 10;
    last += last && last < first ? first - first % unit : 0;
    citation->last_page = last > first ? (uint32_t)last : 0;
}

static uint64_t hash_doi(const char *doi)
{
    char words[TP_CITED_CHARACTERS];
    if (!(doi = strstr(doi, "10.")) || !strpbrk(doi, "/%"))
        return 0;
    g_autofree char *plain = strchr(doi, '%') ? g_uri_unescape_string(doi, NULL) : NULL;
    doi = plain && g_utf8_validate(plain, -1, NULL) ? plain : doi;
    return tp_hash(words, put_words(doi, doi + strcspn(doi, " "), words, sizeof words), 0) | 1;
}

gboolean tp_skim_citation(const tp_record *record, tp_citation *citation,
                          char title[TP_CITED_CHARACTERS])
{
    gboolean is_citation = FALSE;
    *citation = (tp_citation){"", "", .version = 1};
    for (const char *cursor = record->fields, *name, *value;
         tp_next_field(&cursor, &name, &value);) {
        if (g_str_equal(name, TP_FIELD_PMID))
            citation->pmid = (uint32_t)strtoul(value, NULL, 10);
        else if (g_str_equal(name, TP_FIELD_VERSION))
            citation->version = first_number(value);
        else if (g_str_equal(name, TP_FIELD_DOI))
            citation->doi = hash_doi(value);
        else if (g_str_equal(name, TP_FIELD_AUTHORS))
            read_names(value, citation->names, 1);
        else if (g_str_equal(name, TP_FIELD_VOLUME))
            citation->volume = first_number(value);
        else if (g_str_equal(name, TP_FIELD_PAGES))
            read_pages(value, citation);
        else if (g_str_equal(name, TP_FIELD_JOURNAL))
            is_citation = TRUE;
    }
    is_citation |= citation->pmid || citation->doi || citation->volume || *citation->names;
    if (is_citation)
        citation->title = read_title(record->title, title);
    return is_citation;
}

/* One-permutation MinHash, as in minhash.c, but of words as they stand: they have no stems yet. */
static void sketch_abstract(const tp_record *record, tp_citation *citation)
{
    char words[TP_LONGEST_ABSTRACT];
    uint32_t least[TP_ABSTRACT_BINS];
    memset(least, 0xff, sizeof least);
    citation->has_abstract = put_words(record->text, record->text + record->text_length, words,
                                       sizeof words) >= TP_SHORTEST_ABSTRACT;
    for (const char *word = words, *next, *end;
         (next = strchr(word, ' ')) && (end = strchr(next + 1, ' ')); word = next + 1) {
        const uint32_t hash = (uint32_t)tp_hash(word, (size_t)(end - word), 0);
        least[hash % TP_ABSTRACT_BINS] = MIN(least[hash % TP_ABSTRACT_BINS], hash);
    }
    for (size_t bin = 0; bin < TP_ABSTRACT_BINS; bin++)
        citation->abstract[bin] =
            least[bin] == UINT32_MAX ? 0 : least[bin] / TP_ABSTRACT_BINS % 255 + 1;
}

static const char *field_or_blank(const tp_record *record, const char *name)
{
    const char *value = tp_record_field(record, name);
    return value ? value : "";
}

/* Without a place, a subtitle, a parallel title or the name of a conference. */
static const char *read_journal(const char *name, char out[TP_CITED_CHARACTERS])
{
    const char *end = name + strcspn(name, "([:=/"), *meeting = strstr(name, ". Conference");
    put_words(name, meeting && meeting < end ? meeting : end, out, TP_CITED_CHARACTERS);
    return out;
}

static gboolean is_meeting(const tp_record *record, const char *issue)
{
    const char *type = field_or_blank(record, TP_FIELD_TYPE);
    const char *pages = field_or_blank(record, TP_FIELD_PAGES);
    return strcasestr(type, "conference abstract") || strcasestr(type, "meeting abstract") ||
           strcasestr(issue, "sup") || strcasestr(issue, "abstract") ||
           strcasestr(field_or_blank(record, TP_FIELD_VOLUME), "sup") ||
           strcasestr(field_or_blank(record, TP_FIELD_JOURNAL), "conference:") ||
           ((*pages == 'S' || *pages == 'A') && g_ascii_isdigit(pages[1]));
}

void tp_read_citation(const tp_record *record, GStringChunk *strings, tp_citation *citation)
{
    char words[TP_CITED_CHARACTERS];
    const char *issue = tp_record_field(record, TP_FIELD_ISSUE);
    issue = issue ? issue : field_or_blank(record, "number"); /* BibTeX's word, kept in tables */
    tp_skim_citation(record, citation, words);
    citation->title = g_string_chunk_insert(strings, citation->title);
    citation->journal = g_string_chunk_insert(
        strings, read_journal(field_or_blank(record, TP_FIELD_JOURNAL), words));
    citation->year = first_number(field_or_blank(record, TP_FIELD_YEAR));
    citation->issue = first_number(issue) <= MOST_ISSUES ? first_number(issue) : 0;
    citation->is_notice = is_notice(record->title);
    citation->is_meeting = is_meeting(record, issue);
    read_names(field_or_blank(record, TP_FIELD_AUTHORS), citation->names, TP_CITED_NAMES);
    sketch_abstract(record, citation);
}
