/* Files that hold others: archives, the sheets of a workbook, the text of a docx file or a PDF. */
#ifndef TP_READ_STREAM_CONTAINER_H
#define TP_READ_STREAM_CONTAINER_H

#include "read/stream/archive.h"

typedef enum {
    TP_MEMBER_FILE,       /* anything, to be told by its content */
    TP_MEMBER_SHEET,      /* CSV in UTF-8 */
    TP_MEMBER_WORD,       /* the XML of a word processor's document */
    TP_MEMBER_PAGES,      /* the text of a PDF, in UTF-8 */
    TP_MEMBER_UNREAD,     /* an office document of another kind */
    TP_MEMBER_UNREAD_PDF, /* for want of pdftotext */
} tp_member_kind;

typedef struct {
    tp_stream *stream; /* NULL at the end. The caller frees it before asking for the next. */
    const char *path;  /* lent; NULL if the member is all that the container has to give */
    tp_member_kind kind;
    gboolean hidden; /* a sheet that its workbook does not show */
} tp_member;

/* Each kind's own struct starts with this one. */
typedef struct tp_container tp_container;
struct tp_container {
    gboolean (*next)(tp_container *self, tp_member *member, GError **error);
    void (*close)(tp_container *self); /* may be NULL */
    tp_stream *stream;
};

/* If *stream is a container, takes it and sets *container. */
gboolean tp_container_open(tp_stream **stream, tp_container **container, GError **error);
gboolean tp_container_next(tp_container *container, tp_member *member, GError **error);
void tp_container_free(tp_container *container);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_container, tp_container_free)

/* The kinds that have files of their own. A workbook takes the archive. */
tp_container *tp_pdf_open(void);
tp_container *tp_workbook_open(tp_archive *archive);

#endif
