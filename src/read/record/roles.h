/* What the heading of a column, or the key of a JSON object, usually means. */
#ifndef TP_READ_RECORD_ROLES_H
#define TP_READ_RECORD_ROLES_H

#include "read/record/builder.h"

/* Ranks of the columns that hold text, titles or journals. */
enum {
    TP_CHOSEN = -1,
    TP_LIKELY = 0,
    TP_POSSIBLE = 1,
};

/* The usual meaning of a name, whatever its letter case, accents, spaces and punctuation.
 * `tags` says that the names are Web of Science's. */
tp_role tp_usual_role(const char *name, gboolean tags);

/* Whether the names differ only in those ways. `given` may be NULL. */
gboolean tp_same_heading(const char *given, const char *name);

/* Whether the name holds the word, which is in lower case. */
gboolean tp_heading_has(const char *name, const char *word);

#endif
