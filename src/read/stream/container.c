#include "read/stream/container.h"

typedef struct {
    tp_container container;
    tp_archive *archive;
    /* Of a zip file that is one document. */
    tp_member_kind kind;
    char *part;
    gboolean given;
} package;

static gboolean next_file(tp_container *container, tp_member *member, GError **error)
{
    package *self = (package *)container;
    if (!tp_archive_next(self->archive, &member->path, error))
        return FALSE;
    if (member->path)
        member->stream = tp_archive_member(self->archive);
    return TRUE;
}

static gboolean next_part(tp_container *container, tp_member *member, GError **error)
{
    package *self = (package *)container;
    gboolean found = FALSE;
    if (!self->given && !tp_archive_find(self->archive, self->part, &found, error))
        return FALSE;
    self->given = TRUE;
    if (found)
        *member = (tp_member){tp_archive_member(self->archive), NULL, self->kind};
    return TRUE;
}

static void close_package(tp_container *container)
{
    package *self = (package *)container;
    tp_archive_free(self->archive);
    g_free(self->part);
}

static gboolean is_open_document_text(tp_archive *archive)
{
    g_autoptr(tp_stream) type = tp_archive_member(archive);
    tp_span name;
    return tp_stream_peek(type, 100, &name, NULL) && tp_ends(tp_trim(name), "opendocument.text");
}

/* Tells an office document from a zip file of other files, by the names of its parts. */
static gboolean classify_zip(tp_archive *archive, tp_member_kind *kind, char **part, GError **error)
{
    gboolean odt = FALSE;
    for (const char *path = ""; path && *kind != TP_MEMBER_SHEET && *kind != TP_MEMBER_WORD;) {
        if (!tp_archive_next(archive, &path, error))
            return FALSE;
        tp_span name = tp_span_of(path ? path : "");
        if (tp_is(name, "mimetype"))
            odt = is_open_document_text(archive);
        else if (tp_is_one_of(name, "xl/workbook.xml"))
            *kind = TP_MEMBER_SHEET;
        else if (tp_is_one_of(name, "word/document.xml|word/document2.xml"))
            *kind = TP_MEMBER_WORD;
        else if (tp_is_one_of(name, "[Content_Types].xml|content.xml|Index/Document.iwa"))
            *kind = odt ? TP_MEMBER_WORD : TP_MEMBER_UNREAD;
        else
            continue;
        g_free(*part);
        *part = g_strdup(path);
    }
    return tp_archive_rewind(archive, error);
}

static tp_container *open_archive(tp_stream *stream, gboolean zip, GError **error)
{
    g_autoptr(tp_archive) archive = tp_archive_open(stream, error);
    tp_member_kind kind = TP_MEMBER_FILE;
    g_autofree char *part = NULL;
    if (!archive || (zip && !classify_zip(archive, &kind, &part, error)))
        return NULL;
    if (kind == TP_MEMBER_SHEET)
        return tp_workbook_open(g_steal_pointer(&archive));
    package *self = g_new0(package, 1);
    *self = (package){{kind == TP_MEMBER_FILE ? next_file : next_part, close_package, NULL},
                      g_steal_pointer(&archive),
                      kind,
                      g_steal_pointer(&part),
                      FALSE};
    return &self->container;
}

gboolean tp_container_open(tp_stream **stream, tp_container **container, GError **error)
{
    tp_span head;
    if (!tp_stream_peek(*stream, 512, &head, error))
        return FALSE;
    if (tp_starts(tp_trim(head), "%PDF-"))
        *container = tp_pdf_open();
    else if (!tp_is_zip(head) && !tp_is_tar(head))
        return TRUE;
    else if (!(*container = open_archive(*stream, tp_is_zip(head), error)))
        return FALSE;
    (*container)->stream = g_steal_pointer(stream);
    return TRUE;
}

gboolean tp_container_next(tp_container *container, tp_member *member, GError **error)
{
    *member = (tp_member){0};
    return container->next(container, member, error);
}

void tp_container_free(tp_container *container)
{
    if (!container)
        return;
    if (container->close)
        container->close(container);
    tp_stream_free(container->stream);
    g_free(container);
}
