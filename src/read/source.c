#include "read/source.h"

#include <json.h>

#include "read/bounds.h"
#include "read/record/columns.h"
#include "read/stream/container.h"

enum {
    HEAD_BYTES = 64 << 10,
    PIECE_BYTES = 768 << 10,
    MARKUP_PIECE_BYTES = 4 * TP_MIB,
};

typedef struct {
    tp_container *container;
    tp_file *file;
} level;

struct tp_source {
    const tp_input *input;
    const tp_read_options *options;
    gboolean started;
    level levels[TP_MOST_WRAPPINGS + 1]; /* the last for a document within the deepest archive */
    int depth;
    tp_file *file; /* the one being cut, with its stream */
    tp_stream *stream;
    size_t progress;
};

static void split_name(tp_file *file)
{
    const char *slash = strrchr(file->label, '/');
    file->folder = slash ? g_strndup(file->label, (size_t)(slash - file->label)) : NULL;
    file->stem = g_strdup(slash ? slash + 1 : file->label);
    char *dot;
    while ((dot = strrchr(file->stem, '.')) && tp_is_one_of(tp_span_of(dot + 1), "gz|xz|zst|bz2"))
        *dot = '\0';
    /* What follows the dot in "Mr. Smith" or "minutes 3.12" is no extension. */
    gboolean extended = dot && dot > file->stem && !strchr(dot, ' ') && strlen(dot) <= 9 &&
                        !tp_all_digits(tp_span_of(dot + 1));
    file->extension = g_ascii_strdown(extended ? dot + 1 : "", -1);
    if (extended)
        *dot = '\0';
}

static tp_file *new_file(const tp_source *self, const char *name, const char *label, gboolean found)
{
    tp_file *file = g_atomic_rc_box_new0(tp_file);
    file->options = self->options;
    file->name = g_utf8_make_valid(name, -1);
    file->label = g_utf8_make_valid(label, -1);
    file->found = found;
    split_name(file);
    return file;
}

static void clear_file(void *data)
{
    tp_file *file = data;
    tp_columns_free(file->columns);
    g_clear_pointer(&file->macros, g_hash_table_unref);
    json_object_put(file->only_record);
    g_free(file->name);
    g_free(file->label);
    g_free(file->remark);
    g_free(file->folder);
    g_free(file->stem);
    g_free(file->extension);
}

void tp_file_release(tp_file *file)
{
    if (file)
        g_atomic_rc_box_release_full(file, clear_file);
}

tp_source *tp_source_new(const tp_input *input, const tp_read_options *options)
{
    tp_source *self = g_new0(tp_source, 1);
    self->input = input;
    self->options = options;
    return self;
}

static void close_file(tp_source *self)
{
    g_clear_pointer(&self->stream, tp_stream_free);
    g_clear_pointer(&self->file, tp_file_release);
}

static void leave_container(tp_source *self)
{
    self->depth--;
    tp_container_free(self->levels[self->depth].container);
    tp_file_release(self->levels[self->depth].file);
}

void tp_source_free(tp_source *source)
{
    if (!source)
        return;
    close_file(source);
    while (source->depth)
        leave_container(source);
    g_free(source);
}

size_t tp_source_progress(const tp_source *source)
{
    return source->progress;
}

static gboolean open_input(tp_source *self, tp_skip_reason *skipped, GError **error)
{
    const tp_input *input = self->input;
    const char *name = strcmp(input->path, "-") == 0 ? "standard input" : input->path;
    g_autofree char *base = g_path_get_basename(name);
    self->started = TRUE;
    self->file =
        new_file(self, name, input->label_at ? name + input->label_at : base, input->label_at > 0);
    *skipped = input->skipped;
    if (*skipped)
        return TRUE;
    self->stream = input->bytes.at ? tp_stream_of_bytes(name, input->bytes)
                                   : tp_stream_open(input->path, error);
    return self->stream != NULL;
}

static tp_file *new_member(const tp_source *self, const tp_file *parent, const tp_member *member)
{
    if (!member->path)
        return new_file(self, parent->name, parent->label, parent->found);
    const char *path = member->path + (g_str_has_prefix(member->path, "./") ? 2 : 0);
    g_autofree char *name = g_strconcat(parent->name, "/", path, NULL);
    if (member->kind == TP_MEMBER_SHEET)
        return new_file(self, name, parent->label, TRUE);
    g_autofree char *label = g_strconcat(parent->label, "/", path, NULL);
    return new_file(self, name, parent->found ? label : path, TRUE);
}

/* Leaves no file if the containers have no more. */
static gboolean open_member(tp_source *self, tp_member_kind *kind, tp_skip_reason *skipped,
                            GError **error)
{
    for (; self->depth; leave_container(self)) {
        const level *top = &self->levels[self->depth - 1];
        tp_member member;
        if (!tp_container_next(top->container, &member, error))
            return FALSE;
        if (!member.stream)
            continue;
        self->file = new_member(self, top->file, &member);
        self->stream = member.stream;
        g_free(self->stream->name);
        self->stream->name = g_strdup(self->file->name);
        *kind = member.kind;
        self->file->from_workbook = member.kind == TP_MEMBER_SHEET;
        self->file->sheet = self->file->from_workbook && member.path;
        if (member.hidden)
            *skipped = TP_SKIPPED_HIDDEN_SHEET;
        if (member.kind == TP_MEMBER_FILE && tp_is_hidden(member.path))
            *skipped = TP_SKIPPED_HIDDEN;
        break;
    }
    return TRUE;
}

/* Leaves no file if the present one was a container. */
static gboolean enter_container(tp_source *self, GError **error)
{
    g_autoptr(tp_container) container = NULL;
    if (!tp_stream_decompress(&self->stream, error) ||
        !tp_container_open(&self->stream, &container, error))
        return FALSE;
    if (!container)
        return TRUE;
    if (self->depth == G_N_ELEMENTS(self->levels))
        return tp_fail(error, TP_ERROR_INPUT,
                       "%s: archives are nested more than %d deep, which is the limit",
                       self->file->name, TP_MOST_WRAPPINGS);
    self->levels[self->depth++] =
        (level){g_steal_pointer(&container), g_steal_pointer(&self->file)};
    return TRUE;
}

static gboolean is_binary(tp_span head)
{
    size_t controls = 0;
    head = tp_span_first(head, 1024);
    for (const char *at = head.at; at < head.end; at++)
        controls += (unsigned char)*at < '\b' || (*at > '\r' && *at < 0x1a);
    return tp_has(head, '\0') || controls > 2 + tp_span_length(head) / 50;
}

static gboolean refuse(tp_file *file, tp_member_kind kind, tp_span head, tp_skip_reason *skipped,
                       GError **error)
{
    const char *cause = "not a format that topicle reads";
    if (kind == TP_MEMBER_UNREAD_PDF)
        cause = "reading a PDF needs the program pdftotext; install the package poppler-utils";
    else if (kind == TP_MEMBER_UNREAD)
        cause = "an office document of a kind that topicle does not read; save it as .docx, .xlsx "
                "or PDF";
    else if (tp_starts(head, "\xd0\xcf\x11\xe0"))
        cause = "an old or locked Office file; save it as .docx or .xlsx, without a password";
    else if (tp_starts(head, "{\\rtf"))
        cause = "rich text (RTF), which topicle does not read; save it as .docx or plain text";
    else if (is_binary(head))
        cause = "a binary file of no known format; if it is text, name its encoding, as in "
                "--encoding utf-16le";
    else if (tp_starts(tp_trim(head), "<"))
        cause = "XML, but not from PubMed, PubMed Central (JATS) or EndNote";
    if (file->found)
        *skipped = kind == TP_MEMBER_UNREAD_PDF ? TP_SKIPPED_PDF : TP_SKIPPED_UNKNOWN;
    return file->found || tp_fail(error, TP_ERROR_INPUT, "%s: %s", file->name, cause);
}

static gboolean identify(tp_source *self, tp_member_kind kind, tp_skip_reason *skipped,
                         GError **error)
{
    tp_file *file = self->file;
    tp_span head;
    if (!tp_stream_peek(self->stream, 512, &head, error))
        return FALSE;
    /* Binary files, such as pictures, are reported as unknown, not as badly encoded. */
    gboolean marked = tp_starts(head, "\xff\xfe") || tp_starts(head, "\xfe\xff") ||
                      (tp_span_length(head) >= 4 && memcmp(head.at, "\0\0\xfe\xff", 4) == 0);
    const char *encoding = kind == TP_MEMBER_FILE ? self->options->encoding : NULL;
    gboolean wide = encoding && (strstr(encoding, "16") || strstr(encoding, "32"));
    if (kind >= TP_MEMBER_UNREAD || (kind == TP_MEMBER_FILE && !marked && !wide && is_binary(head)))
        return refuse(file, kind, head, skipped, error);
    if ((kind != TP_MEMBER_SHEET && !tp_stream_decode(&self->stream, encoding, error)) ||
        !tp_stream_peek(self->stream, HEAD_BYTES, &head, error))
        return FALSE;
    if (tp_span_length(head) < HEAD_BYTES && tp_span_empty(tp_trim(head)) &&
        kind != TP_MEMBER_PAGES) {
        *skipped = TP_SKIPPED_EMPTY;
        return TRUE;
    }
    tp_detect_format(file, kind, head);
    return file->format || refuse(file, kind, head, skipped, error);
}

/* Leaves no file at the end of the input. */
static gboolean open_next_file(tp_source *self, tp_skip_reason *skipped, GError **error)
{
    for (;;) {
        tp_member_kind kind = TP_MEMBER_FILE;
        if (!(self->started ? open_member(self, &kind, skipped, error)
                            : open_input(self, skipped, error)))
            return FALSE;
        if (!self->file || *skipped)
            return TRUE;
        if (kind == TP_MEMBER_FILE && !enter_container(self, error))
            return FALSE;
        if (self->file)
            return identify(self, kind, skipped, error);
    }
}

static gboolean cut_piece(tp_source *self, tp_buffer *bytes, tp_piece *piece)
{
    const tp_format *format = self->file->format;
    /* A small first piece sets the other threads to work sooner. */
    size_t size = format->markup && !piece->first ? MARKUP_PIECE_BYTES : PIECE_BYTES;
    if (!tp_stream_take(self->stream, size, format->cut, self->file, bytes, &piece->last,
                        &piece->error))
        return FALSE;
    piece->bytes = tp_span_in(bytes);
    self->progress = MIN(self->stream->origin->consumed, self->input->size);
    if (bytes->length <= TP_MOST_RECORD_BYTES)
        return !piece->first || !format->survey || format->survey(piece);
    if (format->cut)
        return tp_piece_fail(piece, piece->bytes.at,
                             "a record is longer than %d MiB, which is the limit, or never ends",
                             TP_MOST_RECORD_BYTES / TP_MIB);
    return tp_piece_fail(piece, NULL,
                         "longer than %d MiB, the limit for one document; if each line is a "
                         "document, add --lines",
                         TP_MOST_RECORD_BYTES / TP_MIB);
}

gboolean tp_source_next(tp_source *source, tp_buffer *bytes, tp_piece *piece,
                        tp_skip_reason *skipped)
{
    piece->first = !source->file;
    if (piece->first && !open_next_file(source, skipped, &piece->error))
        return FALSE;
    if (!source->file)
        return FALSE;
    piece->file = g_atomic_rc_box_acquire(source->file);
    if (!*skipped && !cut_piece(source, bytes, piece)) {
        if (!piece->unreadable || !piece->file->found)
            return FALSE;
        g_clear_error(&piece->error);
        *skipped = TP_SKIPPED_TEXTLESS;
    }
    if (*skipped || piece->last)
        close_file(source);
    return source->file || source->depth;
}
