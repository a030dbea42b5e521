/* What the tables of weights, synonyms, stop words and guides have in common. */
#ifndef TP_TEXT_LISTS_WORD_TABLE_H
#define TP_TEXT_LISTS_WORD_TABLE_H

#include "read/syntax/table.h"

enum {
    TP_MOST_HEADINGS = 256,
};

/* What a column's heading says of it. Of those that hold words, the higher leads its group. */
typedef enum {
    TP_HEADS_UNKNOWN,
    TP_HEADS_REMARKS,
    TP_HEADS_WEIGHTS,
    TP_HEADS_FURTHER_WORDS,
    TP_HEADS_WORDS,
    TP_HEADS_NAMES,
} tp_heading_kind;

typedef struct {
    size_t count; /* 0 until one is found */
    guchar kinds[TP_MOST_HEADINGS];
    size_t lead, weights; /* columns; the second is 0, and not of that kind, if there is none */
} tp_word_header;

tp_heading_kind tp_heading_kind_of(const char *heading);

/* A header has two headings that are known, and one of them is for words. */
gboolean tp_read_word_header(const char *const *cells, size_t count, tp_word_header *columns);

/* Empty past the row's end. */
const char *tp_cell_at(const tp_row *row, size_t column);

gboolean tp_within_entry_limit(const char *path, size_t count, GError **error);

#endif
