/* Finds the matrix in a table: past its titles, under its header and between its columns of text.
 */
#ifndef TP_READ_MATRICES_LAYOUT_H
#define TP_READ_MATRICES_LAYOUT_H

#include "read/matrices/matrix_file.h"

typedef struct {
    size_t line, start;   /* in the file, and in the table's text */
    size_t count, filled; /* its cells, and those that are not blank */
} tp_grid_row;

typedef struct {
    const char *name;
    const char *text; /* every cell, each with its NUL */
    const tp_grid_row *rows;
    size_t count;
} tp_grid;

/* Walks along a row, and gives blanks past its end. */
typedef struct {
    const char *at;
    size_t left;
} tp_grid_cursor;

static inline tp_grid_cursor tp_grid_cells(const tp_grid *grid, size_t row)
{
    return (tp_grid_cursor){grid->text + grid->rows[row].start, grid->rows[row].count};
}

static inline const char *tp_next_cell(tp_grid_cursor *cursor)
{
    if (!cursor->left)
        return "";
    const char *cell = cursor->at;
    cursor->at += strlen(cell) + 1;
    cursor->left--;
    return cell;
}

typedef enum {
    TP_ROLE_NUMBERS,
    TP_ROLE_NAMES,
    TP_ROLE_CARRIED,
    TP_ROLE_EMPTY,
} tp_column_role;

typedef struct {
    const char *heading; /* of the table's first row, even if that is no header */
    size_t numbers, texts;
    unsigned kinds; /* the tp_cell_kind of any cell */
    tp_column_role role;
} tp_grid_column;

typedef struct {
    size_t begin, end; /* the rows of the matrix */
    size_t top;        /* the header, or else the first of those */
    size_t width;
    gboolean headed;
    tp_grid_column *columns; /* the caller frees them */
} tp_layout;

gboolean tp_find_layout(tp_context *context, const tp_grid *grid,
                        const tp_matrix_file_options *options, tp_layout *layout, GError **error);

#endif
