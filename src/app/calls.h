/* The calls that the page can make. src/page/app/engine.ts is their other end. */
#ifndef TP_APP_CALLS_H
#define TP_APP_CALLS_H

#include "app/home.h"
#include "app/tasks.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_object, json_object_put)

/* What all calls share. */
typedef struct {
    app_home *home;
    app_tasks tasks;
    const char *connection;
} app_desk;

/* `body` is a JSON object. The reply is one too, but for the call "ask", which gives bytes. */
gboolean app_call(app_desk *desk, const char *name, const char *body, GString *reply,
                  GError **error);

#endif
