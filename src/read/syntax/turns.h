/* Speech, gathered into a paragraph for each speaker's turn. Start one with {0}. */
#ifndef TP_READ_SYNTAX_TURNS_H
#define TP_READ_SYNTAX_TURNS_H

#include "base/span.h"

typedef struct {
    tp_buffer text;     /* its failure stands for both */
    tp_buffer speakers; /* the value of TP_FIELD_TURNS, if `named` */
    size_t speaker_at;  /* where the last one starts */
    gboolean named;
} tp_turns;

/* An empty speaker is unknown. A turn ends when the speaker changes, or if `new_turn`. */
void tp_turns_add(tp_turns *turns, tp_span speaker, tp_span speech, gboolean new_turn);
void tp_turns_clear(tp_turns *turns);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_turns, tp_turns_clear)

#endif
