/* A matrix from a Matrix Market file, a CSV file or a spreadsheet, with the text around it. */
#ifndef TP_READ_MATRICES_MATRIX_FILE_H
#define TP_READ_MATRICES_MATRIX_FILE_H

#include "base/names.h"
#include "matrix/values.h"
#include "read/syntax/table.h"

typedef enum {
    TP_HEADER_AUTO,
    TP_HEADER_YES,
    TP_HEADER_NO,
} tp_header_choice;

typedef struct {
    char *encoding;
    int header;          /* tp_header_choice */
    char **text_columns; /* by heading or by number from 1; or NULL */
} tp_matrix_file_options;

/* Start one with {0}. */
typedef struct {
    tp_values values;
    tp_names text;        /* the arrays below hold its numbers */
    uint32_t *names[2];   /* by side; NULL if the file gives none */
    size_t carried_count; /* columns of text, besides the rows' names */
    uint32_t *carried;    /* a row of their headings, then one for each of the matrix's rows */
} tp_matrix_file;

gboolean tp_read_matrix(tp_context *context, const char *path,
                        const tp_matrix_file_options *options, tp_matrix_file *matrix,
                        GError **error);
void tp_matrix_file_clear(tp_matrix_file *matrix);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_matrix_file, tp_matrix_file_clear)

/* Lends the name of a row or column: its number from 1, written to `spare`, if it has no other. */
const char *tp_line_name(const tp_matrix_file *matrix, tp_side side, size_t line, char spare[24]);

/* The formats. */
gboolean tp_is_market(tp_span head);
gboolean tp_read_market(tp_context *context, tp_stream *stream, tp_values *values, GError **error);
gboolean tp_read_grid(tp_context *context, tp_text_file *file,
                      const tp_matrix_file_options *options, tp_matrix_file *matrix,
                      GError **error);

#endif
