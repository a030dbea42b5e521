/* WebVTT and SRT captions, as one document of speech. */
#include "read/syntax/markup.h"
#include "read/syntax/transcript.h"

enum {
    LONGEST_NAME = 80,
    MOST_WORDS_IN_NAME = 8,
};

typedef struct {
    tp_span rest;
    gboolean vtt, in_cue;
    /* The present line of speech. */
    gboolean starts_cue;
    tp_span raw, line; /* with and without its tags */
    gboolean repeats;  /* it equals the line before */
    tp_buffer buffers[2];
    int turn;
} cues;

typedef struct {
    gboolean rolling;  /* each line is shown again above the next, as on YouTube */
    gboolean prefixed; /* cues start with "Name: ", as from Zoom */
} style;

static gboolean is_timing(tp_span line)
{
    line = tp_span_first(tp_trim(line), 24);
    return !tp_span_empty(tp_digits(line)) && tp_has(line, ':') && tp_find(line, "-->");
}

static gboolean probe(tp_file *file, tp_span head)
{
    if (tp_starts(head, "WEBVTT"))
        return TRUE;
    int most = tp_is_one_of(tp_span_of(file->extension), "srt|vtt") ? G_MAXINT : 4;
    tp_span line;
    for (int lines = 0; lines < most && tp_next_line(&head, &line); lines += !tp_span_empty(line))
        if (is_timing(line)) /* unnumbered, with a name below, it is a transcript from Teams */
            return lines || most == G_MAXINT || !tp_is_transcript((tp_span){line.at, head.end});
    return FALSE;
}

static cues cues_of(tp_span bytes)
{
    return (cues){.rest = bytes, .vtt = tp_starts(tp_trim(bytes), "WEBVTT")};
}

static void clear_cues(cues *self)
{
    tp_buffer_clear(&self->buffers[0]);
    tp_buffer_clear(&self->buffers[1]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cues, clear_cues)

static gboolean is_cue_number(tp_span line, tp_span rest)
{
    return tp_all_digits(tp_trim(line)) && tp_next_line(&rest, &line) && is_timing(line);
}

/* Leaves out tags, and styles such as {\an8}. */
static void put_unstyled(tp_buffer *out, tp_span text)
{
    for (const char *open, *close; (open = tp_find(text, "{\\")) &&
                                   (close = tp_until((tp_span){open, text.end}, '}')) < text.end;
         text.at = close + 1)
        tp_put_unmarked(out, (tp_span){text.at, open}, TP_ALL_TAGS);
    tp_put_unmarked(out, text, TP_ALL_TAGS);
}

static gboolean take_speech(cues *self, tp_span raw)
{
    tp_buffer *buffer = &self->buffers[!self->turn];
    buffer->length = 0;
    put_unstyled(buffer, raw);
    tp_span line = tp_trim(tp_span_in(buffer));
    if (tp_span_empty(line))
        return FALSE;
    self->repeats = self->line.at && tp_span_equal(line, self->line);
    self->line = line;
    self->raw = raw;
    self->turn = !self->turn;
    return TRUE;
}

static gboolean next_speech(cues *self)
{
    self->starts_cue = FALSE;
    for (tp_span line; tp_next_line(&self->rest, &line);) {
        if (is_timing(line))
            self->in_cue = self->starts_cue = TRUE;
        else if (tp_span_empty(line))
            self->in_cue = self->in_cue && !self->vtt;
        else if (self->in_cue && !is_cue_number(line, self->rest) &&
                 take_speech(self, tp_trim(line)))
            return TRUE;
    }
    return FALSE;
}

/* Takes "Name: " off the line. */
static gboolean take_name(tp_span *line, tp_span *name)
{
    const char *colon = tp_until(tp_span_first(*line, LONGEST_NAME), ':');
    tp_span speech = {colon, line->end};
    if (!(tp_skip(&speech, ": ") || tp_skip(&speech, ":\u00a0")) || colon == line->at ||
        tp_count_byte((tp_span){line->at, colon}, ' ') >= MOST_WORDS_IN_NAME)
        return FALSE;
    *name = (tp_span){line->at, colon};
    if (tp_starts(*name, "[") && tp_ends(*name, "]"))
        *name = (tp_span){name->at + 1, name->end - 1};
    *line = speech;
    return TRUE;
}

/* The name in <v Name> or <v.class Name>. */
static gboolean find_voice(tp_span raw, tp_span *name)
{
    const char *tag = tp_find(raw, "<v");
    if (!tag || (tag[2] != ' ' && tag[2] != '.'))
        return FALSE;
    name->end = tp_until((tp_span){tag, raw.end}, '>');
    name->at = tp_until((tp_span){tag, name->end}, ' ');
    return TRUE;
}

/* Speech has colons and repeats of its own, so the whole file decides what they mean. */
static style find_style(tp_span bytes)
{
    g_auto(cues) all = cues_of(bytes);
    size_t count = 0, rolled = 0, prefixed = 0;
    for (gboolean after_repeat = FALSE; next_speech(&all);) {
        tp_span line = all.line, name;
        count += all.starts_cue;
        prefixed += all.starts_cue && !find_voice(all.raw, &name) && take_name(&line, &name);
        rolled += after_repeat && !all.starts_cue;
        after_repeat = all.starts_cue && all.repeats;
    }
    return (style){.rolling = 5 * rolled > count, .prefixed = 2 * prefixed > count};
}

static void keep_speaker(tp_buffer *speaker, tp_span name)
{
    speaker->length = 0;
    tp_put_unmarked(speaker, tp_span_first(name, 256), TP_ALL_TAGS);
}

static gboolean parse(tp_piece *piece)
{
    style file = find_style(piece->bytes);
    g_auto(cues) all = cues_of(piece->bytes);
    g_auto(tp_turns) turns = {0};
    tp_buffer *speaker = piece->scratch;
    while (next_speech(&all)) {
        tp_span line = all.line, name;
        if (file.rolling && all.repeats)
            continue;
        gboolean changes = tp_skip(&line, ">>");
        if (find_voice(all.raw, &name) ||
            (file.prefixed && all.starts_cue && take_name(&line, &name)))
            keep_speaker(speaker, name);
        else if (changes)
            speaker->length = 0;
        tp_turns_add(&turns, tp_span_in(speaker), line, changes);
    }
    return tp_end_speech(piece, &turns) && tp_buffer_finish(&all.buffers[0], &piece->error) &&
           tp_buffer_finish(&all.buffers[1], &piece->error);
}

const tp_format tp_captions_format = {.probe = probe, .parse = parse};
