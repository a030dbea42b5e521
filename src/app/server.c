/* HTTP. Every address starts with the secret; GET gives the page, PUT takes a file of the user's,
 * and POST makes a call. Each connection has a thread, so a long job holds up no other request. */
#include <arpa/inet.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <unistd.h>

#include "app/app.h"
#include "app/calls.h"
#include "app/guards.h"
#include "app/microhttpd.h"

enum {
    MOST_CALL_BYTES = 32000000,
    MOST_CONNECTIONS = 64,
    IDLE_SECONDS = 120,
    PAUSE_BEFORE_SAVING = G_USEC_PER_SEC,
};
static const guint64 MOST_FILE_BYTES = 4000000000;

static const char *const headers[][2] = {
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; connect-src 'self'; "
     "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "same-origin"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Cache-Control", "no-store"},
};

struct app_server {
    const app_options *options;
    app_mhd mhd;
    struct MHD_Daemon *daemon;
    int port;
    char *secret, *address;
    /* Other users can read the browser's command line, so that gets a secret that works once. */
    char *ticket;
    atomic_bool has_ticket;
    app_desk desk;
};

/* A request whose body is arriving: a call's into memory, or a file's onto the disk. */
typedef struct {
    GString *body;
    char *path; /* of a file that is not yet whole */
    FILE *file;
    GError *error;
} upload;

typedef struct {
    app_server *server;
    struct MHD_Connection *connection;
} exchange;

static const char *value_of(exchange self, enum MHD_ValueKind kind, const char *name)
{
    return self.server->mhd.lookup_connection_value(self.connection, kind, name);
}

/* `header` is the one that differs from reply to reply. */
static enum MHD_Result reply(exchange self, unsigned status, const char *header, const char *value,
                             const char *bytes, size_t length)
{
    const app_mhd *mhd = &self.server->mhd;
    struct MHD_Response *response =
        mhd->create_response_from_buffer(length, (void *)bytes, MHD_RESPMEM_MUST_COPY);
    if (!response)
        return MHD_NO;
    mhd->add_response_header(response, header, value);
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++)
        mhd->add_response_header(response, headers[i][0], headers[i][1]);
    const enum MHD_Result result = mhd->queue_response(self.connection, status, response);
    mhd->destroy_response(response);
    return result;
}

static enum MHD_Result reply_text(exchange self, unsigned status, const char *type,
                                  const char *text)
{
    g_autofree char *whole = g_strconcat("text/", type, "; charset=utf-8", NULL);
    return reply(self, status, "Content-Type", whole, text, strlen(text));
}

static enum MHD_Result refuse(exchange self, const GError *error)
{
    return reply_text(self, error->domain == APP_ERROR ? (unsigned)error->code : APP_FAILED,
                      "plain", error->message);
}

static enum MHD_Result send_page(exchange self, const char *name)
{
    const app_options *options = self.server->options;
    const char *const files[][3] = {{"", "html", options->page},
                                    {"app.js", "javascript", options->script},
                                    {"app.css", "css", options->style}};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        if (g_str_equal(name, files[i][0]))
            return reply_text(self, MHD_HTTP_OK, files[i][1], files[i][2]);
    return reply_text(self, APP_NOT_FOUND, "plain", "there is no such page");
}

static gboolean create_file(exchange self, upload *own, GError **error)
{
    const char *batch = value_of(self, MHD_GET_ARGUMENT_KIND, "batch");
    g_autofree char *path =
        app_batch_file(self.server->desk.home, batch ? (int)g_ascii_strtoll(batch, NULL, 10) : 0,
                       value_of(self, MHD_GET_ARGUMENT_KIND, "name"), error);
    if (!path)
        return FALSE;
    if (!(own->file = fopen(path, "wxe")))
        return app_fail_system(error, path);
    own->path = g_steal_pointer(&path);
    return TRUE;
}

static gboolean expect_body(exchange self, const char *method, const char *name, upload *own,
                            GError **error)
{
    const gboolean is_file = g_str_equal(method, "PUT") && g_str_equal(name, "file");
    if (!is_file && !g_str_equal(method, "POST"))
        return app_fail(error, APP_NOT_FOUND, "there is no such call");
    if (!app_check_length(value_of(self, MHD_HEADER_KIND, "Content-Length"),
                          value_of(self, MHD_HEADER_KIND, "Transfer-Encoding"),
                          is_file ? MOST_FILE_BYTES : MOST_CALL_BYTES, error))
        return FALSE;
    own->body = is_file ? NULL : g_string_new(NULL);
    return !is_file || create_file(self, own, error);
}

/* All that the headers decide. A refusal here closes the connection, with the body unread. */
static enum MHD_Result begin(exchange self, const char *path, const char *method, void **state)
{
    app_server *server = self.server;
    const gboolean is_get = g_str_equal(method, "GET");
    g_autoptr(GError) error = NULL;
    if (!app_check_sender(server->port, value_of(self, MHD_HEADER_KIND, "Host"),
                          value_of(self, MHD_HEADER_KIND, "Origin"), is_get, &error))
        return refuse(self, error);
    if (is_get && app_after_secret(path, server->ticket) &&
        atomic_exchange(&server->has_ticket, FALSE))
        return reply(self, MHD_HTTP_SEE_OTHER, "Location", server->address, "", 0);
    const char *name = app_after_secret(path, server->secret);
    if (!name)
        return reply_text(self, APP_FORBIDDEN, "plain",
                          "Use the address that topicle app printed when it last started.");
    if (is_get)
        return send_page(self, name);
    *state = g_new0(upload, 1);
    return expect_body(self, method, name, *state, &error) ? MHD_YES : refuse(self, error);
}

static void take_bytes(upload *own, const char *bytes, size_t length)
{
    if (own->body)
        g_string_append_len(own->body, bytes, (gssize)length);
    else if (!own->error && fwrite(bytes, 1, length, own->file) < length)
        app_fail_system(&own->error, own->path);
}

static enum MHD_Result finish(exchange self, const char *path, upload *own)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    if (own->body)
        app_call(&self.server->desk, app_after_secret(path, self.server->secret), own->body->str,
                 bytes, &own->error);
    else if (fclose(g_steal_pointer(&own->file)) != 0 && !own->error)
        app_fail_system(&own->error, own->path);
    if (own->error)
        return refuse(self, own->error);
    g_clear_pointer(&own->path, g_free);
    return reply(self, MHD_HTTP_OK, "Content-Type", "application/octet-stream", bytes->str,
                 bytes->len);
}

/* It is called with the headers, then with each piece of the body, and then with none. */
static enum MHD_Result handle(void *server, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *bytes,
                              size_t *length, void **state)
{
    const exchange self = {server, connection};
    if (!*state)
        return begin(self, path, method, state);
    if (!*length)
        return finish(self, path, *state);
    take_bytes(*state, bytes, *length);
    *length = 0;
    return MHD_YES;
}

static void forget(void *server, struct MHD_Connection *connection, void **state,
                   enum MHD_RequestTerminationCode why)
{
    upload *own = g_steal_pointer(state);
    if (!own)
        return;
    if (own->file)
        (void)fclose(own->file);
    if (own->path)
        unlink(own->path);
    if (own->body)
        g_string_free(own->body, TRUE);
    g_clear_error(&own->error);
    g_free(own->path);
    g_free(own);
}

/* A socket on loopback alone, or -1. */
static int listen_at(int *port, GError **error)
{
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)*port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    g_autofree char *name = g_strdup_printf("port %d", *port);
    const int own = socket(AF_INET, SOCK_STREAM, 0);
    if (own >= 0 && fcntl(own, F_SETFD, FD_CLOEXEC) == 0 &&
        setsockopt(own, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
        bind(own, (struct sockaddr *)&address, size) == 0 && listen(own, MOST_CONNECTIONS) == 0 &&
        getsockname(own, (struct sockaddr *)&address, &size) == 0) {
        *port = ntohs(address.sin_port);
        return own;
    }
    app_fail_system(error, name);
    if (own >= 0)
        close(own);
    return -1;
}

static gboolean start_daemon(app_server *self, GError **error)
{
    const int listening = listen_at(&self->port, error);
    if (listening < 0)
        return FALSE;
    self->address = g_strdup_printf("http://127.0.0.1:%d/%s/", self->port, self->secret);
    self->daemon = self->mhd.start_daemon(
        MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD, 0, NULL, NULL, handle, self,
        MHD_OPTION_LISTEN_SOCKET, listening, MHD_OPTION_CONNECTION_LIMIT, MOST_CONNECTIONS,
        MHD_OPTION_CONNECTION_TIMEOUT, IDLE_SECONDS, MHD_OPTION_NOTIFY_COMPLETED, forget, self,
        MHD_OPTION_END);
    return self->daemon || app_fail(error, APP_FAILED, "the server could not start");
}

app_server *app_start(const app_options *options, GError **error)
{
    app_server *self = g_new0(app_server, 1);
    self->options = options;
    self->port = options->port;
    self->desk.home = app_home_new(options->folder);
    self->desk.connection = options->connection;
    if (app_load_mhd(&self->mhd, error) && (self->secret = app_new_secret(error)) &&
        (self->ticket = app_new_secret(error)) && start_daemon(self, error))
        return self;
    app_stop(self);
    return NULL;
}

const char *app_address(const app_server *server)
{
    return server->address;
}

gboolean app_open_browser(app_server *server, GError **error)
{
    g_autofree char *address =
        g_strdup_printf("http://127.0.0.1:%d/%s/", server->port, server->ticket);
    server->has_ticket = TRUE;
    return g_spawn_async(NULL, (char *[]){"xdg-open", address, NULL}, NULL,
                         G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL |
                             G_SPAWN_STDERR_TO_DEV_NULL,
                         NULL, NULL, NULL, error);
}

gboolean app_tend(app_server *server, GError **error)
{
    return app_home_complete(server->desk.home, PAUSE_BEFORE_SAVING, error);
}

void app_stop(app_server *server)
{
    app_tasks_close(&server->desk.tasks);
    if (server->daemon)
        server->mhd.stop_daemon(server->daemon);
    app_home_complete(server->desk.home, 0, NULL); /* the edits are saved even if this fails */
    app_home_free(server->desk.home);
    g_free(server->secret);
    g_free(server->ticket);
    g_free(server->address);
    g_free(server);
}
