/* Rows of separated values. libcsv splits a row; finding its end is done here, since pieces are cut
 * there and since people's files have quotes that libcsv would let swallow later rows. */
#ifndef TP_READ_SYNTAX_ROWS_H
#define TP_READ_SYNTAX_ROWS_H

#include <csv.h>

#include "base/span.h"

enum {
    TP_ONE_COLUMN = 0x1f, /* a separator that no text holds */
    TP_UNQUOTED = 0x100,  /* added to a separator: quotes are ordinary characters */
};

/* Set the first of these, and leave the present row zero. */
typedef struct {
    tp_span rest;
    int dialect;
    gboolean with_blanks; /* empty rows are not passed over */
    /* The present row. */
    tp_span row;
    size_t count;
    const char **cells; /* trimmed */
    gboolean unclosed;  /* the row has a quote that never closes, and so no cells */
    gboolean failed;    /* out of memory */
    tp_buffer text, pointers;
    struct csv_parser parser;
} tp_rows;

/* Moves to the next row that is not empty. FALSE at the end, or if `unclosed` or `failed`. */
gboolean tp_rows_next(tp_rows *rows);

/* The count of cells up to the last that is filled. */
size_t tp_row_width(const tp_rows *rows);

void tp_rows_clear(tp_rows *rows);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_rows, tp_rows_clear)

#define TP_UNCLOSED_QUOTE "a quote opens in this row and never closes, or the file is cut off"

/* Where the last whole row ends, or NULL. */
const char *tp_cut_rows(int dialect, tp_span bytes);

/* The separator that splits the first rows most evenly, or TP_ONE_COLUMN. *share is the share of
 * rows that then have the commonest number of cells. */
int tp_choose_separator(tp_span head, double *share);

#endif
