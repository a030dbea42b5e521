/* A PDF's text, from the program pdftotext. Poppler's licence rules out linking it. */
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/files.h"
#include "base/os.h"
#include "read/bounds.h"
#include "read/stream/container.h"

typedef struct {
    tp_stream stream;
    GPid child; /* 0 once it has been waited for */
    int output;
    gint64 deadline;
} converter;

typedef struct {
    tp_container container;
    gboolean given;
} pdf;

static gboolean finish(converter *self, GError **error)
{
    int status = 0;
    while (waitpid(self->child, &status, 0) < 0 && errno == EINTR)
        continue;
    self->child = 0;
    return status == 0 ||
           tp_fail(error, TP_ERROR_INPUT,
                   "%s: pdftotext cannot read it; it is damaged, cut off or locked with a password",
                   self->stream.name);
}

static gssize pull_text(tp_stream *stream, char *into, size_t room, GError **error)
{
    converter *self = (converter *)stream;
    for (gint64 left; (left = self->deadline - g_get_monotonic_time()) > 0;) {
        struct pollfd wait = {self->output, POLLIN, 0};
        if (poll(&wait, 1, (int)(left / 1000) + 1) <= 0)
            continue;
        ssize_t count = read(self->output, into, room);
        if (count >= 0 || errno != EINTR)
            return count > 0 ? count : finish(self, error) ? 0 : -1;
    }
    tp_set_error(error, TP_ERROR_INPUT,
                 "%s: pdftotext took more than %d seconds, which is the limit", stream->name,
                 TP_MOST_PDF_SECONDS);
    return -1;
}

static void close_converter(tp_stream *stream)
{
    converter *self = (converter *)stream;
    close(self->output);
    if (self->child) {
        kill(self->child, SIGKILL);
        finish(self, NULL);
    }
}

/* The PDF goes to the program as a file in memory, so that no name of the user's is an argument. */
static gboolean convert(const char *program, tp_stream *source, tp_stream **text, GError **error)
{
    g_auto(tp_buffer) bytes = {0};
    if (!tp_stream_read_all(source, &bytes, TP_MOST_HELD_BYTES, error))
        return FALSE;
    int input = tp_open_memory_file(), output;
    if (input < 0)
        return tp_fail_system(error, source->name, errno);
    int failure = tp_write_all(input, bytes.data, bytes.length);
    lseek(input, 0, SEEK_SET);
    const char *arguments[] = {program, "-q", "-enc", "UTF-8", "-", "-", NULL};
    g_autoptr(GError) cause = NULL;
    GPid child;
    gboolean started =
        !failure &&
        g_spawn_async_with_pipes_and_fds(
            NULL, arguments, NULL,
            G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CLOEXEC_PIPES | G_SPAWN_STDERR_TO_DEV_NULL, NULL,
            NULL, input, -1, -1, NULL, NULL, 0, &child, NULL, &output, NULL, &cause);
    close(input);
    if (!started)
        return tp_fail(error, TP_ERROR_SYSTEM, "%s: %s", source->name,
                       cause ? cause->message : g_strerror(failure));
    converter *self = tp_stream_new(sizeof *self, source, pull_text);
    self->stream.close = close_converter;
    self->child = child;
    self->output = output;
    self->deadline = g_get_monotonic_time() + TP_MOST_PDF_SECONDS * G_TIME_SPAN_SECOND;
    *text = &self->stream;
    return TRUE;
}

static gboolean next(tp_container *container, tp_member *member, GError **error)
{
    pdf *self = (pdf *)container;
    if (self->given)
        return TRUE;
    self->given = TRUE;
    g_autofree char *program = g_find_program_in_path("pdftotext");
    member->kind = program ? TP_MEMBER_PAGES : TP_MEMBER_UNREAD_PDF;
    if (program)
        return convert(program, container->stream, &member->stream, error);
    member->stream = tp_stream_of_bytes("", tp_span_of(""));
    return TRUE;
}

tp_container *tp_pdf_open(void)
{
    pdf *self = g_new0(pdf, 1);
    self->container.next = next;
    return &self->container;
}
