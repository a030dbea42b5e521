/* What the server refuses. Any page in the browser, and any user of the machine, can reach its
 * port, so a request must show that it comes from the app's own page. */
#ifndef TP_APP_GUARDS_H
#define TP_APP_GUARDS_H

#include <glib.h>
#include <json.h>

/* 32 hexadecimal digits from the system's random source. The caller frees them. */
char *app_new_secret(GError **error);

/* What follows "/SECRET/" in the path, or NULL if it starts otherwise. */
const char *app_after_secret(const char *path, const char *secret);

/* The headers may be NULL. A foreign Host is a site whose name was pointed at this machine. */
gboolean app_check_sender(int port, const char *host, const char *origin, gboolean is_get,
                          GError **error);

/* A body must declare its length, so that a long one is refused before it is read. */
gboolean app_check_length(const char *declared, const char *encoding, guint64 most, GError **error);

/* Whether a path stays inside the folder that it is relative to. */
gboolean app_stays_inside(const char *path);

/* Each passes only the keys of an object that name neither a file nor an address: a job's options,
 * which may be NULL, or a request to a model. */
gboolean app_check_options(json_object *options, GError **error);
gboolean app_check_request(json_object *request, GError **error);

#endif
