#include "fetch/http.h"

#include <arpa/inet.h>

#include "fetch/libcurl.h"
#include "topicle.h"

enum {
    LARGEST_REPLY = 256 << 20,
    CONNECT_SECONDS = 30,
    STALL_SECONDS = 120,
    POLL_MILLISECONDS = 50,
};

struct tp_http {
    tp_context *context;
    char *base_url, *host;
    gboolean is_private;
    CURLM *transfers;
    CURL *request;
    tp_libcurl curl;
};

static gboolean is_loopback(const char *host)
{
    struct in_addr address;
    if (inet_pton(AF_INET, host, &address) == 1)
        return ntohl(address.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
    return g_ascii_strcasecmp(host, "localhost") == 0 || g_str_equal(host, "::1");
}

static size_t receive(char *bytes, size_t one, size_t length, void *user)
{
    tp_buffer *body = user;
    if (body->length + length > LARGEST_REPLY)
        return 0;
    tp_put_bytes(body, bytes, length);
    return body->failure ? 0 : length;
}

static void configure(tp_http *http)
{
    http->curl.easy_setopt(http->request, CURLOPT_USERAGENT, "topicle/" TOPICLE_VERSION);
    http->curl.easy_setopt(http->request, CURLOPT_ACCEPT_ENCODING, "");
    http->curl.easy_setopt(http->request, CURLOPT_NOSIGNAL, 1L);
    http->curl.easy_setopt(http->request, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS);
    http->curl.easy_setopt(http->request, CURLOPT_LOW_SPEED_LIMIT, 1L);
    http->curl.easy_setopt(http->request, CURLOPT_LOW_SPEED_TIME, (long)STALL_SECONDS);
    http->curl.easy_setopt(http->request, CURLOPT_WRITEFUNCTION, receive);
    if (is_loopback(http->host))
        http->curl.easy_setopt(http->request, CURLOPT_PROXY, "");
}

tp_http *tp_http_new(tp_context *context, const char *base_url, GError **error)
{
    g_autoptr(GUri) url = g_uri_parse(base_url, G_URI_FLAGS_NONE, NULL);
    const char *scheme = url ? g_uri_get_scheme(url) : "";
    gboolean encrypted = g_str_equal(scheme, "https");
    if (!(encrypted || g_str_equal(scheme, "http")) || !g_uri_get_host(url) ||
        !*g_uri_get_host(url) || g_uri_get_query(url) || g_uri_get_fragment(url)) {
        tp_set_error(error, TP_ERROR_OPTION,
                     "--base-url takes an http:// or https:// address without ? or #");
        return NULL;
    }
    tp_libcurl curl;
    if (!tp_load_libcurl(&curl, error))
        return NULL;
    tp_http *http = g_new0(tp_http, 1);
    http->curl = curl;
    http->context = context;
    http->base_url = g_strconcat(base_url, g_str_has_suffix(base_url, "/") ? "" : "/", NULL);
    http->host = g_strdup(g_uri_get_host(url));
    http->is_private = encrypted || is_loopback(http->host);
    http->request = http->curl.easy_init();
    http->transfers = http->curl.multi_init();
    if (!http->request || !http->transfers) {
        tp_http_free(http);
        tp_set_error(error, TP_ERROR_SYSTEM, "libcurl could not start");
        return NULL;
    }
    configure(http);
    return http;
}

void tp_http_free(tp_http *http)
{
    if (!http)
        return;
    http->curl.easy_cleanup(http->request);
    http->curl.multi_cleanup(http->transfers);
    g_free(http->base_url);
    g_free(http->host);
    g_free(http);
}

const char *tp_http_host(const tp_http *http)
{
    return http->host;
}

gboolean tp_http_is_private(const tp_http *http)
{
    return http->is_private;
}

/* curl_easy_perform would notice a cancellation only once a second. */
static CURLcode perform(tp_http *http)
{
    int running = http->curl.multi_add_handle(http->transfers, http->request) == CURLM_OK;
    while (running && tp_keep_going(http->context, NULL) &&
           http->curl.multi_perform(http->transfers, &running) == CURLM_OK && running)
        http->curl.multi_poll(http->transfers, NULL, 0, POLL_MILLISECONDS, NULL);
    int queued = 0;
    const CURLMsg *message = http->curl.multi_info_read(http->transfers, &queued);
    CURLcode result = message ? message->data.result : CURLE_ABORTED_BY_CALLBACK;
    http->curl.multi_remove_handle(http->transfers, http->request);
    return result;
}

static tp_http_outcome outcome_of(CURLcode result)
{
    switch (result) {
    case CURLE_OK:
        return TP_HTTP_ANSWERED;
    case CURLE_COULDNT_RESOLVE_PROXY:
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_CONNECT:
        return TP_HTTP_UNREACHABLE;
    case CURLE_URL_MALFORMAT:
    case CURLE_PEER_FAILED_VERIFICATION:
    case CURLE_SSL_CACERT_BADFILE:
    case CURLE_WRITE_ERROR:
        return TP_HTTP_HOPELESS;
    default:
        return TP_HTTP_BROKEN_OFF;
    }
}

void tp_http_post(tp_http *http, const char *page, const char *form, tp_http_reply *reply)
{
    *reply = (tp_http_reply){.sent = g_get_monotonic_time()};
    g_autofree char *url = g_strconcat(http->base_url, page, NULL);
    http->curl.easy_setopt(http->request, CURLOPT_URL, url);
    http->curl.easy_setopt(http->request, CURLOPT_POSTFIELDS, form);
    http->curl.easy_setopt(http->request, CURLOPT_WRITEDATA, &reply->body);
    CURLcode result = perform(http);
    reply->outcome = outcome_of(result);
    reply->problem = result == CURLE_WRITE_ERROR ? "the reply is too large to hold"
                                                 : http->curl.easy_strerror(result);
    curl_off_t retry_after = 0, connecting = 0;
    http->curl.easy_getinfo(http->request, CURLINFO_RESPONSE_CODE, &reply->status);
    http->curl.easy_getinfo(http->request, CURLINFO_REDIRECT_URL, &reply->redirection);
    http->curl.easy_getinfo(http->request, CURLINFO_RETRY_AFTER, &retry_after);
    http->curl.easy_getinfo(http->request, CURLINFO_PRETRANSFER_TIME_T, &connecting);
    reply->retry_after = (double)retry_after;
    reply->sent += connecting;
}
