/* The LaTeX that people write in BibTeX values. */
#ifndef TP_READ_SYNTAX_LATEX_H
#define TP_READ_SYNTAX_LATEX_H

#include "base/span.h"

/* Appends the text on one line, with accents and symbols as characters and no braces or commands.
 */
void tp_put_unlatexed(tp_buffer *out, tp_span text);

#endif
