#include "read/syntax/transcript.h"

#include "base/names.h"
#include "read/record/dates.h"

enum {
    LONGEST_NAME = 60,
    MOST_WORDS_IN_NAME = 5,
    JUDGED_LINES = 60,
    LONGEST_STAMP = 60,
};

/* Where a speaker's name stands, if not on the line of the time. */
typedef enum {
    NAME_BESIDE,
    NAME_ABOVE,
    NAME_BELOW,
} layout;

gboolean tp_end_speech(tp_piece *piece, tp_turns *turns)
{
    tp_fill(piece->builder, TP_SLOT_TEXT, tp_span_in(&turns->text));
    if (turns->named)
        tp_keep_field(piece->builder, TP_FIELD_TURNS, tp_span_in(&turns->speakers));
    tp_end_document(piece);
    return tp_buffer_finish(&turns->text, &piece->error);
}

/* Takes "1:02", "[00:01:02]", "(1:02.5)" or "0:1:2.5" off the start. */
static gboolean take_clock(tp_span *text)
{
    tp_span rest = *text;
    gboolean bracketed = tp_skip(&rest, "[") || tp_skip(&rest, "(");
    tp_span first = tp_digits(rest);
    rest.at = first.end;
    if (tp_span_empty(first) || !tp_skip(&rest, ":"))
        return FALSE;
    tp_span second = tp_digits(rest);
    if (tp_span_length(second) != 2 &&
        !(tp_span_length(second) == 1 && tp_starts((tp_span){second.end, rest.end}, ":")))
        return FALSE;
    do
        rest.at = tp_digits(rest).end;
    while (tp_span_length(rest) > 1 && g_ascii_isdigit(rest.at[1]) &&
           (tp_skip(&rest, ":") || tp_skip(&rest, ".") || tp_skip(&rest, ",")));
    if (bracketed && !tp_skip(&rest, "]") && !tp_skip(&rest, ")"))
        return FALSE;
    *text = tp_trim(rest);
    return TRUE;
}

/* Takes "1 hour 2 minutes" or "12m 4s" off the start. */
static gboolean take_duration(tp_span *text)
{
    const char *start = text->at;
    for (tp_span number; !tp_span_empty(number = tp_digits(*text));) {
        tp_span rest = tp_trim((tp_span){number.end, text->end}), unit = {rest.at, rest.at};
        while (unit.end < rest.end && g_ascii_isalpha(*unit.end))
            unit.end++;
        if (!tp_is_one_of(unit, "h|hour|hours|m|min|minute|minutes|s|sec|second|seconds"))
            break;
        *text = tp_trim((tp_span){unit.end, text->end});
    }
    return text->at > start;
}

/* Whether the line is only a time or a range. Teams may give one in words, and again in digits. */
static gboolean is_time(tp_span line)
{
    if (tp_span_empty(line) || !strchr("0123456789[(", *line.at))
        return FALSE;
    gboolean timed = take_duration(&line);
    if (take_clock(&line)) {
        timed = TRUE;
        if (tp_skip(&line, "-->") || tp_skip(&line, "-")) {
            line = tp_trim(line);
            timed = take_clock(&line);
        }
    }
    return timed && tp_span_empty(line);
}

static gboolean take_name(tp_span text, tp_span *name)
{
    *name = tp_trim(text);
    if (tp_starts(*name, "[") && tp_ends(*name, "]"))
        *name = (tp_span){name->at + 1, name->end - 1};
    return !tp_span_empty(*name) && tp_span_length(*name) < LONGEST_NAME &&
           !g_ascii_islower(*name->at) && !tp_ends(*name, ",") &&
           tp_count_byte(*name, ' ') < MOST_WORDS_IN_NAME;
}

/* On a line of its own, a name must not look like a short answer. */
static gboolean take_lone_name(tp_span line, tp_span *name)
{
    line.end -= tp_ends(line, ":");
    return take_name(line, name) && !strchr(".?!", name->end[-1]) && !is_time(*name);
}

/* Takes "[1:02] Name:", "Name (1:02):" or a lone "Name 1:02" off the line. */
static gboolean take_name_and_clock(tp_span *line, tp_span *name)
{
    tp_span rest = *line;
    gboolean time_first = take_clock(&rest);
    tp_span before = tp_span_first(rest, LONGEST_NAME);
    const char *colon = tp_until(before, ':');
    if (colon == before.end)
        return FALSE;
    before.end = colon;
    rest.at = colon + 1;
    if (!time_first) {
        while (before.end > before.at && strchr("0123456789[(", before.end[-1]))
            before.end--;
        rest.at = before.end;
        if (!take_clock(&rest) || !(tp_skip(&rest, ":") || tp_span_empty(rest)))
            return FALSE;
    }
    if (!take_name(before, name))
        return FALSE;
    *line = rest;
    return TRUE;
}

/* As in "Name 1 minutes 2 seconds". */
static gboolean is_name_and_duration(tp_span line, tp_span *name)
{
    if (tp_span_length(line) > LONGEST_NAME + LONGEST_STAMP ||
        !(tp_find(line, " second") || tp_find(line, " minute")))
        return FALSE;
    for (const char *at = line.at; (at = tp_until((tp_span){at, line.end}, ' ')) < line.end; at++)
        if (is_time((tp_span){at + 1, line.end}))
            return take_lone_name((tp_span){line.at, at}, name);
    return FALSE;
}

/* Takes a turn's opening off the line, and off the `rest` if it goes on in the next. */
static gboolean take_opening(layout where, tp_span *line, tp_span *rest, tp_span *name)
{
    tp_span after = *rest, next;
    gboolean timed = is_time(*line);
    if (where == (timed ? NAME_BELOW : NAME_ABOVE) && tp_next_filled_line(&after, &next) &&
        (timed || is_time(next)) && take_lone_name(timed ? next : *line, name))
        *rest = after;
    else if (timed)
        return FALSE;
    else if (!is_name_and_duration(*line, name))
        return take_name_and_clock(line, name);
    line->at = line->end;
    return TRUE;
}

/* What Teams and Otter write among the turns. */
static gboolean is_recorders(tp_span line)
{
    return tp_span_length(line) < LONGEST_NAME + LONGEST_STAMP &&
           (tp_ends(line, "started transcription") || tp_ends(line, "stopped transcription") ||
            tp_ends(line, " joined the meeting") || tp_ends(line, " left the meeting") ||
            tp_starts(line, "AI-generated content may be incorrect") ||
            (tp_starts(line, "Transcribed by ") && tp_find(line, "tter.ai")));
}

static gboolean is_signed(tp_span text)
{
    text = tp_trim(text);
    return tp_ends(text, "Transcribed by https://otter.ai") ||
           tp_ends(text, "stopped transcription");
}

typedef struct {
    size_t turns; /* 0 if the text is no transcript */
    gboolean has_lone_times;
} evidence;

/* A timetable has times and names too, but there they seldom come back. */
static evidence weigh(layout where, tp_span text)
{
    g_auto(tp_names) names = {0};
    evidence found = {0};
    gboolean sure = is_signed(text);
    size_t lines = 0;
    for (tp_span line, name; lines < JUDGED_LINES && tp_next_filled_line(&text, &line); lines++) {
        sure = sure || tp_ends(line, " started transcription");
        found.has_lone_times = found.has_lone_times || is_time(line);
        if (take_opening(where, &line, &text, &name)) {
            tp_names_add(&names, name.at, tp_span_length(name));
            found.turns++;
        }
    }
    if (!(sure && where == NAME_BESIDE) &&
        (found.turns < 3 || 8 * found.turns < lines || 3 * (size_t)names.count > 2 * found.turns))
        found.turns = 0;
    else if (found.has_lone_times && !found.turns)
        found.turns = 1; /* no speaker is named */
    return found;
}

static gboolean find_layout(tp_span text, layout *best)
{
    evidence most = weigh(*best = NAME_BESIDE, text);
    for (layout where = NAME_ABOVE; most.has_lone_times && where <= NAME_BELOW; where++) {
        size_t turns = weigh(where, text).turns;
        if (turns > most.turns) {
            most.turns = turns;
            *best = where;
        }
    }
    return most.turns > 0;
}

gboolean tp_is_transcript(tp_span text)
{
    layout where;
    return find_layout(text, &where);
}

/* As in "March 1, 2024, 10:00AM". */
static gboolean is_date_stamp(tp_span line)
{
    return tp_span_length(line) < LONGEST_STAMP && tp_has(line, ':') && !is_time(line) &&
           !tp_ends(line, ".") && tp_year_of(line) > 1990;
}

/* Takes a recorder's banner off the text: the meeting's title, date, length, keywords and speakers.
 * Lines above the first turn are kept if a person seems to have written them. */
static void take_banner(tp_builder *builder, layout where, tp_span *text)
{
    tp_span rest = *text, end = *text, title = {0}, date = {text->at, text->at}, line, name;
    for (int i = 0; i < JUDGED_LINES && tp_next_filled_line(&rest, &line); i++) {
        if (tp_is(line, "SUMMARY KEYWORDS") || tp_is(line, "SPEAKERS")) {
            tp_next_filled_line(&rest, &line);
        } else if (is_date_stamp(line)) {
            date = line;
        } else if (take_opening(where, &line, &rest, &name)) {
            break;
        } else if (!is_recorders(line) && !is_time(line) && !tp_is(line, "Transcript")) {
            if (i || strchr(".?!", line.end[-1]))
                break;
            title = line;
            continue;
        }
        end = rest;
    }
    if (title.at && end.at > text->at)
        tp_fill(builder, TP_SLOT_TITLE, title);
    tp_fill(builder, TP_SLOT_YEAR, date);
    *text = end;
}

gboolean tp_end_transcript(tp_piece *piece, tp_span text)
{
    layout where;
    find_layout(text, &where);
    g_auto(tp_turns) turns = {0};
    tp_span speaker = tp_span_of("");
    take_banner(piece->builder, where, &text);
    for (tp_span line, name; tp_next_filled_line(&text, &line);) {
        if (take_opening(where, &line, &text, &name))
            speaker = name;
        else if (is_time(line) || is_recorders(line))
            continue;
        tp_turns_add(&turns, speaker, line, FALSE);
    }
    return tp_end_speech(piece, &turns);
}
