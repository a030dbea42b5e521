#include "app/guards.h"

#include <sys/random.h>

#include "app/errors.h"

/* Lists of what is allowed, so that the engine's next option is not open to the browser unseen. */
static const char *const plain_options[] = {
    "topics", "text-field", "title-field", "id-field", "lines", "split", "language", "across", NULL,
};
/* These take a file's name, or the list itself. */
static const char *const list_options[] = {"weights", "guide", NULL};
static const char *const request_keys[] = {
    "state", "page",     "documents", "search",     "format", "edit", "topics",
    "html",  "markdown", "methods",   "duplicates", "offset", "top",  NULL,
};

char *app_new_secret(GError **error)
{
    guint64 halves[2];
    if (getentropy(halves, sizeof halves) == 0)
        return g_strdup_printf("%016" G_GINT64_MODIFIER "x%016" G_GINT64_MODIFIER "x", halves[0],
                               halves[1]);
    app_fail_system(error, "random numbers");
    return NULL;
}

const char *app_after_secret(const char *path, const char *secret)
{
    const size_t length = strlen(secret);
    if (strlen(path) < length + 2 || path[0] != '/' || path[length + 1] != '/')
        return NULL;
    int differences = 0; /* the time taken must not tell how much of a guess is right */
    for (size_t i = 0; i < length; i++)
        differences |= path[i + 1] ^ secret[i];
    return differences ? NULL : path + length + 2;
}

static gboolean is_own_host(const char *host, int port)
{
    g_autofree char *pattern =
        g_strdup_printf("^(127\\.0\\.0\\.1|localhost)(:%d)%s\\z", port, port == 80 ? "?" : "");
    return host && g_regex_match_simple(pattern, host, G_REGEX_RAW, 0);
}

gboolean app_check_sender(int port, const char *host, const char *origin, gboolean is_get,
                          GError **error)
{
    if (!is_own_host(host, port))
        return app_fail(error, APP_FORBIDDEN, "the app answers only to this machine's own name");
    g_autofree char *own = g_strconcat("http://", host, NULL);
    return (origin ? g_str_equal(origin, own) : is_get) ||
           app_fail(error, APP_FORBIDDEN, "the app answers only its own page");
}

gboolean app_check_length(const char *declared, const char *encoding, guint64 most, GError **error)
{
    if (!declared || encoding)
        return app_fail(error, APP_LENGTH_REQUIRED, "a request must say how long it is");
    g_autofree char *limit = g_format_size(most);
    return g_ascii_string_to_unsigned(declared, 10, 0, most, NULL, NULL) ||
           app_fail(error, APP_TOO_LARGE, "the app takes at most %s at once", limit);
}

gboolean app_stays_inside(const char *path)
{
    return path && g_utf8_validate(path, -1, NULL) &&
           !g_regex_match_simple("(^|/)\\.{0,2}(/|\\z)", path, G_REGEX_RAW, 0);
}

static gboolean refuse(const char *key, GError **error)
{
    return app_fail(error, APP_FORBIDDEN, "the page may not set \"%s\"", key);
}

static gboolean check_keys(json_object *object, const char *const *plain, const char *const *lists,
                           GError **error)
{
    if (!json_object_is_type(object, json_type_object))
        return app_fail(error, APP_BAD_REQUEST, "expected a JSON object");
    json_object_object_foreach(object, key, value)
    {
        const gboolean is_list =
            lists && g_strv_contains(lists, key) && json_object_is_type(value, json_type_object);
        if (!is_list && !g_strv_contains(plain, key))
            return refuse(key, error);
    }
    return TRUE;
}

gboolean app_check_options(json_object *options, GError **error)
{
    return !options || check_keys(options, plain_options, list_options, error);
}

gboolean app_check_request(json_object *request, GError **error)
{
    return check_keys(request, request_keys, NULL, error);
}
