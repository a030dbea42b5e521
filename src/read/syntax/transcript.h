/* Transcripts in plain text or a word processor's file, which give each turn a time and a name. */
#ifndef TP_READ_SYNTAX_TRANSCRIPT_H
#define TP_READ_SYNTAX_TRANSCRIPT_H

#include "read/format.h"
#include "read/syntax/turns.h"

/* Ends a document whose text is the turns. */
gboolean tp_end_speech(tp_piece *piece, tp_turns *turns);

gboolean tp_is_transcript(tp_span text);

/* Ends a document whose text is such a transcript, without its times, banner and footer. */
gboolean tp_end_transcript(tp_piece *piece, tp_span text);

#endif
