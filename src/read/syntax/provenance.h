/* The <?topicle ...?> instruction with which `topicle pubmed` records a search. */
#ifndef TP_READ_SYNTAX_PROVENANCE_H
#define TP_READ_SYNTAX_PROVENANCE_H

#include "base/span.h"

#define TP_PROVENANCE_OPENING "<?topicle "

/* A note on the search recorded in `head`, the start of the file `name`; NULL if there is none.
 * The caller frees it. */
char *tp_describe_provenance(const char *name, tp_span head);

#endif
