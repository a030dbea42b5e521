/* POST requests to one server, over one connection, that stop as soon as the job is cancelled. */
#ifndef TP_FETCH_HTTP_H
#define TP_FETCH_HTTP_H

#include "base/buffer.h"
#include "base/context.h"

typedef struct tp_http tp_http;

typedef enum {
    TP_HTTP_ANSWERED,
    TP_HTTP_BROKEN_OFF,
    TP_HTTP_UNREACHABLE,
    TP_HTTP_HOPELESS, /* as with a bad certificate: asking again will not help */
} tp_http_outcome;

typedef struct {
    tp_http_outcome outcome;
    const char *problem; /* unless answered; valid until the next request */
    long status;
    const char *redirection; /* its address, or NULL; valid until the next request */
    double retry_after;      /* seconds that the server asked for, or 0 */
    gint64 sent;             /* on the monotonic clock, once connected */
    tp_buffer body;          /* the caller clears it */
} tp_http_reply;

tp_http *tp_http_new(tp_context *context, const char *base_url, GError **error);
void tp_http_free(tp_http *http);

const char *tp_http_host(const tp_http *http);

/* Whether nobody on the way can read a request: it is encrypted, or stays on this machine. */
gboolean tp_http_is_private(const tp_http *http);

/* Redirections are not followed, since the form may hold a secret. */
void tp_http_post(tp_http *http, const char *page, const char *form, tp_http_reply *reply);

#endif
