#include "cli/run.h"

#include <errno.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/signals.h"
#include "cli/terminal.h"

typedef struct {
    topicle_job *job;
    gboolean has_output;
    cli_progress *bar;
    int failure; /* an errno value */
    gboolean stopped;
} printer;

static int write_output(const char *bytes, size_t length)
{
    while (length && !cli_interrupted()) {
        ssize_t written = write(STDOUT_FILENO, bytes, length);
        if (written < 0 && errno == EAGAIN) /* a parent process left it non-blocking */
            poll(&(struct pollfd){STDOUT_FILENO, POLLOUT, 0}, 1, -1);
        else if (written < 0 && errno != EINTR)
            return errno;
        bytes += MAX(written, 0);
        length -= (size_t)MAX(written, 0);
    }
    return 0;
}

static topicle_status report_write(int failure)
{
    if (!failure || failure == EPIPE)
        return TOPICLE_OK;
    cli_say("standard output: %s", g_strerror(failure));
    return TOPICLE_FAILED;
}

topicle_status cli_print(const GString *text)
{
    return report_write(write_output(text->str, text->len));
}

static gboolean output_is_file(void)
{
    struct stat output;
    return fstat(STDOUT_FILENO, &output) == 0 && S_ISREG(output.st_mode);
}

/* A failed write stops the job only if printing is all that it does. */
static int print_results(void *user, const char *bytes, size_t length)
{
    printer *p = user;
    if (p->bar && !output_is_file()) /* a pipe may lead to the same screen */
        cli_progress_end(p->bar);
    if (!p->failure) {
        p->failure = write_output(bytes, length);
    } else if (!p->has_output) {
        p->stopped = TRUE;
        topicle_job_cancel(p->job);
    }
    return 0;
}

topicle_status cli_run(topicle_job *job, gboolean has_output)
{
    printer p = {.job = job, .has_output = has_output, .bar = cli_progress_new()};
    topicle_job_on_output(job, print_results, &p);
    topicle_job_on_note(job, cli_progress_note, p.bar);
    topicle_job_on_progress(job, p.bar ? cli_progress_update : NULL, p.bar);
    cli_watch_signals(job, p.bar);
    topicle_status status = topicle_job_run(job);
    cli_progress_end(p.bar);
    cli_unwatch_signals();
    cli_progress_free(p.bar);
    if (status == TOPICLE_OK || p.stopped)
        return report_write(p.failure);
    cli_say("%s", topicle_job_error(job));
    return status == TOPICLE_WRONG_CALL ? TOPICLE_WRONG_CALL : TOPICLE_FAILED;
}
