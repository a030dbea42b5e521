/* Errors. A message is one line that names the file, the place and the cause. */
#ifndef TP_BASE_ERROR_H
#define TP_BASE_ERROR_H

#include <glib.h>

#define TP_ERROR (tp_error_quark())
GQuark tp_error_quark(void);

typedef enum {
    TP_ERROR_OPTION, /* the call is wrong, whatever the data */
    TP_ERROR_INPUT,  /* the data is malformed, or cannot give what was asked */
    TP_ERROR_SYSTEM, /* a file, the disk or the network failed */
    TP_ERROR_MEMORY,
    TP_ERROR_CANCELLED,
    TP_ERROR_NOT_FOUND, /* a file, or a model's topic, document, term or field */
    TP_ERROR_OVERWRITE, /* something that may not be replaced is in the way */
    TP_ERROR_CONFLICT,  /* another process has changed a saved model */
    TP_ERROR_DAMAGED,   /* a model's file */
} tp_error_code;

/* Keeps an error that is already set, so that a run of calls can be checked once. */
void tp_set_error(GError **error, tp_error_code code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Sets the error and gives FALSE. A macro, so that static analysis sees the value. */
#define tp_fail(...) (tp_set_error(__VA_ARGS__), FALSE)
#define tp_fail_null(...) (tp_set_error(__VA_ARGS__), NULL)

/* Fails with "path: the system's words for errno_value". */
#define tp_fail_system(error, path, errno_value)                                                   \
    (tp_set_system_error(error, path, errno_value), FALSE)
void tp_set_system_error(GError **error, const char *path, int errno_value);

#define tp_fail_memory(error) tp_fail(error, TP_ERROR_MEMORY, "out of memory")

#endif
