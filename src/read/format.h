/* What a format provides, and what it is given. A file is cut at record boundaries into pieces,
 * which are parsed in parallel. Each format has a file in formats/ and a line in format.c. */
#ifndef TP_READ_FORMAT_H
#define TP_READ_FORMAT_H

#include "read/read.h"
#include "read/record/builder.h"
#include "read/stream/container.h"
#include "read/syntax/rows.h"

typedef struct tp_format tp_format;

/* One file, or one member of an archive. It is read-only while pieces are parsed. */
typedef struct {
    const tp_read_options *options;
    const tp_format *format;
    char *name;      /* as the user would name it */
    char *label;     /* its path below the folder or archive that was given, else its base name */
    char *folder;    /* the folders in the label, or NULL */
    char *stem;      /* its base name without extensions */
    char *extension; /* in lower case, without ".gz" and the like; may be "" */
    gboolean found;  /* in a folder or an archive, and so skipped if it is of no known format */
    gboolean from_workbook;
    gboolean sheet; /* one of several in a workbook */
    int dialect;    /* what the probe learned, in the format's own terms */
    /* Set by the format's `survey`. */
    struct tp_columns *columns;
    GHashTable *macros;
    struct json_object *only_record; /* so that it is parsed once */
    size_t preamble;                 /* the bytes before the first record */
    char *remark;                    /* a note for the user, or NULL */
    struct {
        size_t passed_rows; /* above the first record, but for the header */
        gboolean headerless, doubtful_header;
        gboolean counts_blanks; /* an empty row is a record */
    } table;
} tp_file;

typedef struct {
    tp_file *file;
    tp_span bytes; /* followed by a NUL */
    gboolean first, last;
    tp_builder *builder;
    tp_buffer *scratch; /* the parser's, empty at the start */
    long opened; /* brackets around the records that this piece opens, less those it closes */
    size_t ragged_rows; /* with more cells than the header */
    size_t passed_rows; /* that hold no record, such as totals */
    gboolean seems_cut; /* the file stops within a record, which was read as far as it goes */
    GError *error;
    size_t error_line;   /* within the piece, from 1; 0 if the message is complete */
    gboolean unreadable; /* the error means only that the file holds no documents */
} tp_piece;

struct tp_format {
    /* Whether the file has this format, from its first 64 KiB, trimmed. It may set file->dialect.
     * NULL for a format that occurs only inside a container. */
    gboolean (*probe)(tp_file *file, tp_span head);
    tp_cutter cut; /* is given the tp_file; NULL if a file is one document */
    /* May be NULL. Looks at the first piece before any is parsed. */
    gboolean (*survey)(tp_piece *piece);
    gboolean (*parse)(tp_piece *piece);
    gboolean markup;  /* the parser validates UTF-8 itself, and most bytes are tags */
    const void *kind; /* for a family of formats, what sets this one apart */
};

/* Sets the file's format, to NULL if it is of no known one. */
void tp_detect_format(tp_file *file, tp_member_kind kind, tp_span head);

/* Fails with a message about the line that holds `at`, or about the file if that is NULL. */
gboolean tp_piece_fail(tp_piece *piece, const char *at, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Fails unless the text, which lies in the piece, is UTF-8. */
gboolean tp_check_text(tp_piece *piece, tp_span text);

/* Fails if the rows, which lie in the piece, stopped before their end. */
gboolean tp_check_rows(tp_piece *piece, const tp_rows *rows);

/* Ends the record of a file that is one document, whose name stands in for its id and title. */
void tp_end_document(tp_piece *piece);

#endif
