/* Where the header of a table of documents lies, if it has one. */
#ifndef TP_READ_RECORD_HEADER_H
#define TP_READ_RECORD_HEADER_H

#include "read/format.h"

typedef struct {
    size_t place;  /* among the rows that are not empty */
    tp_span row;   /* empty if the table is */
    size_t width;  /* up to its last heading */
    size_t filled; /* cells */
    size_t known;  /* headings with a usual meaning */
    gboolean names_content;
    gboolean missing;  /* the row at `place` is the first record */
    gboolean doubtful; /* it might be */
} tp_header;

tp_header tp_find_header(const tp_read_options *options, tp_span head, int dialect);

/* Moves `rest`, which starts below the header, past the rows that say more about the columns: a
 * survey's questions, Orange's types and roles, or units. Returns their count. */
size_t tp_skip_subheadings(const tp_header *header, int dialect, tp_span *rest);

#endif
