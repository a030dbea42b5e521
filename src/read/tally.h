/* What is learned from the pieces in input order: line numbers, cut-off files, and remarks. */
#ifndef TP_READ_TALLY_H
#define TP_READ_TALLY_H

#include "read/source.h"

/* Files that share something worth one note. */
typedef struct {
    size_t count;
    tp_buffer names; /* the first few */
} tp_file_list;

/* Start one with {0}. */
typedef struct {
    size_t files;
    /* Of the present file. */
    size_t lines, records, with_text, ragged_rows, passed_rows;
    gboolean deletes;
    long opened;
    tp_file_list skipped[TP_SKIPPED_COUNT], titles_only, textless, recordless;
    tp_file_list ragged, headerless, doubtful_header, with_asides;
    size_t asides; /* the rows passed over in those last files */
} tp_tally;

/* What parsing a piece came to. */
typedef struct {
    tp_piece piece;
    tp_skip_reason skipped;
    tp_batch batch;
    size_t lines, records, with_text;
    gboolean deletes;
} tp_outcome;

/* Takes in the next piece and numbers its batch's file, or fails with the piece's error. */
gboolean tp_tally_add(tp_tally *tally, tp_outcome *outcome, GError **error);

void tp_tally_report(tp_tally *tally, tp_context *context);
void tp_tally_clear(tp_tally *tally);

#endif
