#include "base/error.h"

#include <errno.h>

GQuark tp_error_quark(void)
{
    return g_quark_from_static_string("topicle-error");
}

void tp_set_error(GError **error, tp_error_code code, const char *format, ...)
{
    if (!error || *error)
        return;
    va_list arguments;
    va_start(arguments, format);
    *error = g_error_new_valist(TP_ERROR, (int)code, format, arguments);
    va_end(arguments);
}

void tp_set_system_error(GError **error, const char *path, int errno_value)
{
    tp_set_error(error, errno_value == ENOENT ? TP_ERROR_NOT_FOUND : TP_ERROR_SYSTEM, "%s: %s",
                 path, g_strerror(errno_value));
}
