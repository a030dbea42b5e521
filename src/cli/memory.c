#include "cli/memory.h"

#include <glib.h>
#include <string.h>
#include <unistd.h>

/* GLib aborts when even a small allocation fails. */
static void on_fatal_error(const char *domain, GLogLevelFlags level, const char *message,
                           void *data)
{
    if (strstr(message, "failed to allocate")) {
        static const char text[] = "topicle: out of memory\n";
        (void)!write(STDERR_FILENO, text, sizeof text - 1);
        _exit(1);
    }
    g_log_default_handler(domain, level, message, data);
}

void cli_guard_memory(void)
{
    g_log_set_default_handler(on_fatal_error, NULL);
}
