/* The app: serves the page to this machine, and passes its calls on to topicle.h. */
#ifndef TP_APP_APP_H
#define TP_APP_APP_H

#include <glib.h>

typedef struct {
    const char *folder;     /* NULL for the working folder, which then gets only subfolders */
    int port;               /* 0 for any that is free */
    const char *connection; /* options for the command pubmed, as JSON */
    const char *page, *script, *style;
} app_options;

typedef struct app_server app_server;

/* Answers on threads of its own from now on. The options must outlive it. */
app_server *app_start(const app_options *options, GError **error);

/* With its secret. The server keeps it. */
const char *app_address(const app_server *server);

gboolean app_open_browser(app_server *server, GError **error);

/* Call it often: it brings the tables and the report up to date once the edits pause. It fails once
 * for each such save that does. */
gboolean app_tend(app_server *server, GError **error);

/* Cancels what is running, finishes the saving, and frees the server. */
void app_stop(app_server *server);

#endif
