/* The text of a plain, Word or PDF file, whatever it turns out to be. */
#ifndef TP_READ_RECORD_PROSE_H
#define TP_READ_RECORD_PROSE_H

#include "read/format.h"

/* Makes records of the text: a news database's articles, a transcript, or else one document. */
gboolean tp_end_prose(tp_piece *piece, tp_span text);

#endif
