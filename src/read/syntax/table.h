/* The files that people keep beside their documents: lists, weights, metadata, matrices. They are
 * decompressed and decoded like any input. `encoding` may be NULL. */
#ifndef TP_READ_SYNTAX_TABLE_H
#define TP_READ_SYNTAX_TABLE_H

#include "read/stream/container.h"

typedef struct {
    size_t line; /* from 1 */
    size_t count;
    const char *const *cells; /* trimmed; lent for the call */
    char separator;           /* the file's: with ';' or a tab, numbers may have a decimal comma */
    gboolean in_sheet;
    gboolean spaced; /* a space follows a separator, as in a typed list */
} tp_row;

typedef gboolean (*tp_row_visitor)(void *data, const tp_row *row, GError **error);

/* Visits each row that is not empty of a CSV file (commas, semicolons or tabs) or a spreadsheet.
 * Where only spaces set numbers apart, as in "amyloid beta 3", the separator is ' '. */
gboolean tp_read_table(const char *path, const char *encoding, tp_row_visitor visit, void *data,
                       GError **error);

/* The same in steps, for a reader that first peeks at the stream. Start one with {0}. */
typedef struct {
    tp_container *container; /* if the text is a sheet */
    tp_stream *stream;
    gboolean sheet;
    const char *sheet_name; /* if the workbook has several */
} tp_text_file;

gboolean tp_text_file_open(tp_text_file *file, const char *path, const char *encoding,
                           GError **error);
/* Moves to a workbook's next sheet that is visible and not empty. Leaves no stream after the last.
 */
gboolean tp_text_file_next_sheet(tp_text_file *file, GError **error);
gboolean tp_visit_table(tp_text_file *file, tp_row_visitor visit, void *data, GError **error);
void tp_text_file_close(tp_text_file *file);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_text_file, tp_text_file_close)

#endif
