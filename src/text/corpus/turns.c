#include "text/corpus/turns.h"

#include <errno.h>

#include "base/names.h"
#include "base/os.h"
#include "base/span.h"
#include "text/corpus/fields.h"

enum {
    LONGEST_LABEL = 96, /* bytes, with any time stamp */
    MOST_NAME_WORDS = 5,
    MOST_CASELESS_LETTERS = 14,
};

#define STAMP_CHARACTERS "0123456789:.,[]()>*-# \t"

/* Labels of sections, mail headers and forms of address, which only look like speakers. */
static const char headings[] =
    "abstract|background|introduction|objective|objectives|aim|aims|purpose|method|methods|design|"
    "setting|results|findings|conclusion|conclusions|discussion|summary|keywords|case|study|"
    "importance|outcomes|measures|funding|from|to|cc|re|subject|date|sent|lines|organization|title|"
    "author|authors|source|location|place|time|topic|note|notes|example|warning|update|edit|step|"
    "figure|fig|table|chapter|section|part|article|photo|tel|phone|fax|email|e-mail|address|ps|"
    "p.s.|first|second|third|finally|gentlemen|ladies|members|citizens|fellow-citizens|friends|"
    "present|attendees|participants|agenda";
static const char honorifics[] =
    "mr|mr.|mrs|mrs.|ms|ms.|dr|dr.|the|president|senator|governor|secretary|minister|speaker|"
    "chair|chairman|moderator|interviewer|host|narrator";
static const char name_particles[] = "of|the|van|von|der|den|de|du|da|di|del|la|le|al|bin";

typedef struct {
    tp_turn turn;
    gboolean is_plain; /* a capitalised name that starts a line */
    uint32_t name;
} label;

static tp_span next_word(tp_span *rest)
{
    tp_span word = {rest->at, tp_until(*rest, ' ')};
    rest->at = word.end + (word.end < rest->end);
    return word;
}

/* "[00:01:02] Ann Lee (chair)" to "Ann Lee". */
static tp_span bare_name(tp_span text)
{
    while (text.at < text.end && strchr(STAMP_CHARACTERS, *text.at))
        text.at++;
    text.end = MIN(tp_until(text, '('), tp_until(text, '['));
    const char *stamp = tp_until(text, ':');
    if (stamp < text.end && g_ascii_isdigit(stamp[-1]) && g_ascii_isdigit(stamp[1]))
        for (text.end = stamp; text.end > text.at && g_ascii_isdigit(text.end[-1]);)
            text.end--;
    while (text.end > text.at && strchr(" *-,", text.end[-1]))
        text.end--;
    return text;
}

static gboolean is_spelled_like_name(tp_span name)
{
    size_t caseless = 0;
    for (const char *at = name.at; at < name.end; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (!g_unichar_isalnum(c) && !g_unichar_ismark(c) && c != 0x2019 && !strchr(" .'-_", *at))
            return FALSE;
        caseless += c >= 0x80 && g_unichar_type(c) == G_UNICODE_OTHER_LETTER;
    }
    return !tp_span_empty(name) && caseless <= MOST_CASELESS_LETTERS;
}

/* A name's words are capitalised, unless it has only one. */
static gboolean is_name(tp_span name)
{
    if (!is_spelled_like_name(name))
        return FALSE;
    size_t words = 0;
    for (tp_span rest = name; !tp_span_empty(rest);) {
        tp_span word = next_word(&rest);
        if (++words > MOST_NAME_WORDS || tp_is_one_of(word, headings) ||
            (g_unichar_islower(g_utf8_get_char(word.at)) && !tp_span_equal(word, name) &&
             !tp_is_one_of(word, name_particles)))
            return FALSE;
    }
    return TRUE;
}

/* Where a name in capitals that follows a sentence starts, or NULL. */
static const char *inline_start(const char *limit, const char *colon)
{
    const char *at = colon;
    while (at > limit && (g_ascii_isupper(at[-1]) || strchr(" .'-", at[-1])))
        at--;
    for (at = MAX(at, limit + 1); at + 2 < colon; at++)
        if (*at == ' ' && strchr(".?!])\"", at[-1]) && g_ascii_isupper(at[1]))
            return at + 1;
    return NULL;
}

static void add_label(tp_span text, tp_span colon, tp_buffer *labels)
{
    const char *limit = colon.at - MIN(colon.at - text.at, LONGEST_LABEL);
    const char *line_end = tp_memrchr(limit, '\n', (size_t)(colon.at - limit));
    const char *begin = line_end ? line_end + 1 : limit == text.at ? limit : NULL;
    tp_span name = bare_name((tp_span){begin ? begin : colon.at, colon.at});
    gboolean starts_line = is_name(name);
    if (!starts_line) {
        begin = inline_start(begin ? begin : limit, colon.at);
        if (!begin || !is_name(name = bare_name((tp_span){begin, colon.at})))
            return;
    }
    size_t count = tp_count(labels, label);
    if (!count || text.at + tp_items(labels, label)[count - 1].turn.speech <= begin)
        tp_push(labels, label,
                {begin - text.at, colon.end - text.at, name.at, tp_span_length(name)},
                starts_line && !g_unichar_islower(g_utf8_get_char(name.at)));
}

static void find_labels(tp_span text, const char *colon, tp_buffer *labels)
{
    size_t width = strlen(colon);
    for (const char *at = text.at; (at = strstr(at, colon)); at += width)
        if (width > 1 || g_ascii_isspace(at[1]) || at[1] == '*')
            add_label(text, (tp_span){at, at + width}, labels);
}

/* One label alone may be a subject, as in "AIDS: a history". */
static gboolean is_surely_speaker(const tp_record *record, const tp_turn *turn)
{
    tp_span name = {turn->speaker, turn->speaker + turn->speaker_length};
    const char *known = tp_record_field(record, TP_FIELD_SPEAKER);
    g_autofree char *own = g_strndup(name.at, turn->speaker_length);
    if (known && strlen(own) > 2 && strcasestr(known, own))
        return TRUE;
    tp_span first = next_word(&name);
    return tp_is_one_of(first, honorifics) &&
           (!tp_is_one_of(first, "the") || tp_is_one_of(next_word(&name), honorifics));
}

/* Keeps the labels if together they look like a conversation. */
static void keep_turns(const tp_record *record, label *labels, size_t count, tp_buffer *turns)
{
    g_auto(tp_names) names = {0};
    g_auto(tp_buffer) tally = {0};
    size_t plain = 0, recurring = 0, plain_recurring = 0;
    for (label *next = labels; next < labels + count; next++) {
        next->name = tp_names_add(&names, next->turn.speaker, next->turn.speaker_length);
        if (next->name == tp_count(&tally, size_t))
            tp_push(&tally, size_t, 0);
        if (next->name >= tp_count(&tally, size_t)) {
            turns->failure = ENOMEM;
            return;
        }
        gboolean recurs = ++tp_items(&tally, size_t)[next->name] == 2;
        plain += next->is_plain;
        recurring += recurs;
        plain_recurring += recurs && next->is_plain;
    }
    gboolean opens = labels->turn.begin == 0 && labels->is_plain;
    if (recurring < 2 && !(plain_recurring && names.count > 1) &&
        !(opens && (count > 1 || is_surely_speaker(record, &labels->turn))))
        return;
    for (const label *next = labels; next < labels + count; next++)
        if (next->is_plain || tp_items(&tally, size_t)[next->name] > 1 ||
            (plain < 2 && g_ascii_isupper(*next->turn.speaker)))
            tp_put_bytes(turns, &next->turn, sizeof next->turn);
}

static void list_marked_turns(const tp_record *record, const char *speakers, tp_buffer *turns)
{
    for (const char *paragraph = record->text; paragraph;) {
        const char *end = strstr(speakers, TP_VALUE_SEPARATOR);
        tp_span name = end ? (tp_span){speakers, end} : tp_span_of(speakers);
        uint32_t begin = paragraph - record->text;
        tp_push(turns, tp_turn, begin, begin, name.at,
                tp_is(name, TP_UNKNOWN_SPEAKER) ? 0 : tp_span_length(name));
        speakers = end ? end + strlen(TP_VALUE_SEPARATOR) : name.end;
        paragraph = strstr(paragraph, "\n\n");
        paragraph = paragraph ? paragraph + 2 : NULL;
    }
}

void tp_find_turns(const tp_record *record, tp_buffer *turns)
{
    turns->length = 0;
    const char *speakers = tp_record_field(record, TP_FIELD_TURNS);
    if (speakers && !tp_all_digits(tp_span_of(speakers))) {
        list_marked_turns(record, speakers, turns);
        return;
    }
    tp_span text = {record->text, record->text + record->text_length};
    static const char *const colons[] = {":", "："};
    for (size_t i = 0; i < G_N_ELEMENTS(colons) && !turns->length; i++) {
        g_auto(tp_buffer) labels = {0};
        find_labels(text, colons[i], &labels);
        if (labels.failure)
            turns->failure = labels.failure;
        else if (labels.length)
            keep_turns(record, tp_items(&labels, label), tp_count(&labels, label), turns);
    }
}

void tp_put_turn_outline(tp_buffer *out, const tp_buffer *turns)
{
    for (size_t i = 0; i < tp_count(turns, tp_turn); i++) {
        const tp_turn *turn = tp_items(turns, tp_turn) + i;
        tp_printf(out, "%s%u:", i ? TP_VALUE_SEPARATOR : "", turn->begin);
        tp_put_bytes(out, turn->speaker, turn->speaker_length);
    }
}

void tp_read_turn_outline(const char *outline, tp_buffer *turns)
{
    turns->length = 0;
    const char *item;
    for (size_t length; outline && tp_next_value(&outline, &item, &length);) {
        tp_span speaker = {item, item + length};
        const tp_span digits = tp_digits(speaker);
        const uint32_t begin = (uint32_t)tp_span_number(digits);
        speaker.at = digits.end;
        if (tp_skip(&speaker, ":"))
            tp_push(turns, tp_turn, begin, begin, speaker.at, tp_span_length(speaker));
    }
}
