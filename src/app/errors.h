/* The app's errors. Their codes are HTTP's statuses. */
#ifndef TP_APP_ERRORS_H
#define TP_APP_ERRORS_H

#include <glib.h>

#include "topicle.h"

#define APP_ERROR g_quark_from_static_string("topicle-app")

typedef enum {
    APP_BAD_REQUEST = 400,
    APP_FORBIDDEN = 403,
    APP_NOT_FOUND = 404,
    APP_CONFLICT = 409, /* the page shows a model that has since been changed */
    APP_CANCELLED = 410,
    APP_LENGTH_REQUIRED = 411,
    APP_TOO_LARGE = 413,
    APP_FAILED = 422,
} app_status;

/* Each returns FALSE. */
gboolean app_fail(GError **error, app_status status, const char *format, ...) G_GNUC_PRINTF(3, 4);
gboolean app_fail_system(GError **error, const char *path); /* with errno */

/* Whether the job's call went well. */
gboolean app_check(const topicle_job *job, topicle_status status, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(topicle_job, topicle_job_free)

#endif
