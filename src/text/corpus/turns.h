/* Who speaks where, in a transcript. */
#ifndef TP_TEXT_CORPUS_TURNS_H
#define TP_TEXT_CORPUS_TURNS_H

#include <stdint.h>

#include "read/record/batch.h"

typedef struct {
    uint32_t begin, speech; /* bytes of the text; a typed label lies between the two */
    const char *speaker;    /* lent by the record, without a NUL; empty if unknown */
    size_t speaker_length;
} tp_turn;

/* Replaces the buffer's content with the record's turns, in order: those that its format marked, or
 * those typed as "Name: ". Most texts have none. */
void tp_find_turns(const tp_record *record, tp_buffer *turns);

/* Appends where each turn begins and who speaks, as "0:Ann; 210:Bob", to outlast the text. */
void tp_put_turn_outline(tp_buffer *out, const tp_buffer *turns);

/* Replaces the buffer's content with the turns of such an outline, which may be NULL. */
void tp_read_turn_outline(const char *outline, tp_buffer *turns);

#endif
