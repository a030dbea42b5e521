#include "app/errors.h"

#include <errno.h>

gboolean app_fail(GError **error, app_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(APP_ERROR, (int)status, format, arguments));
    va_end(arguments);
    return FALSE;
}

gboolean app_fail_system(GError **error, const char *path)
{
    return app_fail(error, APP_FAILED, "%s: %s", path, g_strerror(errno));
}

static app_status status_of(topicle_error_kind kind)
{
    switch (kind) {
    case TOPICLE_ERROR_CALL:
        return APP_BAD_REQUEST;
    case TOPICLE_ERROR_CONFLICT:
        return APP_CONFLICT;
    case TOPICLE_ERROR_CANCELLED:
        return APP_CANCELLED;
    default:
        return APP_FAILED;
    }
}

gboolean app_check(const topicle_job *job, topicle_status status, GError **error)
{
    return status == TOPICLE_OK ||
           app_fail(error, status_of(topicle_job_error_kind(job)), "%s", topicle_job_error(job));
}
