#include "read/syntax/turns.h"

#include "read/record/batch.h"
#include "read/record/tidy.h"

enum {
    LONGEST_SPEAKER = 200,
};

/* Appends the name, with nothing in it that separates values. */
static tp_span append_speaker(tp_buffer *speakers, tp_span speaker)
{
    size_t start = speakers->length;
    if (tp_span_length(speaker) <= LONGEST_SPEAKER)
        tp_put_tidy(speakers, speaker, FALSE);
    if (speakers->length == start)
        tp_put(speakers, TP_UNKNOWN_SPEAKER);
    for (size_t i = start; i < speakers->length; i++)
        if (speakers->data[i] == ';')
            speakers->data[i] = ',';
    return tp_span_last(tp_span_in(speakers), speakers->length - start);
}

void tp_turns_add(tp_turns *turns, tp_span speaker, tp_span speech, gboolean new_turn)
{
    size_t before = turns->speakers.length, text_before = turns->text.length;
    tp_put(&turns->speakers, before ? TP_VALUE_SEPARATOR : "");
    size_t name_at = turns->speakers.length;
    tp_span name = append_speaker(&turns->speakers, speaker);
    if (turns->speakers.failure) {
        turns->text.failure = turns->speakers.failure;
        return;
    }
    tp_span last = {turns->speakers.data + turns->speaker_at, turns->speakers.data + before};
    new_turn = new_turn || !tp_span_equal(name, last);
    tp_put(&turns->text, !text_before ? "" : new_turn ? "\n\n" : " ");
    size_t speech_at = turns->text.length;
    tp_put_tidy(&turns->text, speech, FALSE);
    gboolean silent = turns->text.length == speech_at;
    if (silent)
        turns->text.length = text_before;
    if (silent || !new_turn) {
        turns->speakers.length = before;
        return;
    }
    turns->speaker_at = name_at;
    turns->named = turns->named || !tp_is(name, TP_UNKNOWN_SPEAKER);
}

void tp_turns_clear(tp_turns *turns)
{
    tp_buffer_clear(&turns->text);
    tp_buffer_clear(&turns->speakers);
}
