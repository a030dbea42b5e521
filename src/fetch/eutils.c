#include "fetch/eutils.h"

#include <json.h>
#include <libxml/parser.h>
#include <math.h>

#include "fetch/http.h"

/* Microseconds between requests: a little more than NCBI's 3 a second, or 10 with a key. */
enum {
    GAP = 350000,
    GAP_WITH_KEY = 106000,
    NAP = 20000
};
/* Seconds before a request is repeated. */
static const double FIRST_WAIT = 0.25, LONGEST_WAIT = 300, WAIT_WORTH_A_NOTE = 4;
/* For faults that are more often lasting than passing. */
enum {
    FEW_RETRIES = 2
};

static const tp_option options_table[] = {
    {"email", TP_STRING, offsetof(tp_eutils_options, email), "ADDRESS",
     .help = "Give NCBI your address, so that it can write to you about a problem; or set "
             "NCBI_EMAIL. If you have an API key, set NCBI_API_KEY for a faster download"},
    {"retries", TP_INTEGER, offsetof(tp_eutils_options, retries), "N", "8",
     "Repeat a failed request up to N times, waiting twice as long each time", .max = 100},
    {"base-url", TP_STRING, offsetof(tp_eutils_options, base_url), "URL",
     "https://eutils.ncbi.nlm.nih.gov/entrez/eutils/", .help = "Where the E-utilities are"},
    {0},
};

const tp_option_group tp_eutils_option_group = {"Connection", sizeof(tp_eutils_options),
                                                options_table};

static const struct {
    const char *page, *root, *needed_child;
} utilities[] = {
    [TP_ESEARCH] = {"esearch.fcgi", "eSearchResult", "Count"},
    [TP_EFETCH] = {"efetch.fcgi", "PubmedArticleSet", NULL},
};

struct tp_eutils {
    tp_context *context;
    tp_http *http;
    char *key;
    GString *identity; /* the parameters that every request carries */
    int retries;
    gboolean has_answered;
    gint64 next_turn; /* on the monotonic clock */
};

typedef struct {
    GString *text;
    int retries; /* how many it deserves */
    double wait;
    gboolean may_be_content; /* what was asked for may be the cause */
} fault;

/* Trimmed, or NULL if unset or empty. The caller frees it. */
static char *from_environment(const char *name)
{
    g_autofree char *value = g_strdup(g_getenv(name));
    return value && *g_strstrip(value) ? g_steal_pointer(&value) : NULL;
}

static void identify(tp_eutils *eutils, const char *name, const char *value)
{
    if (!value)
        return;
    g_string_append_printf(eutils->identity, "&%s=", name);
    g_string_append_uri_escaped(eutils->identity, value, NULL, FALSE);
}

tp_eutils *tp_eutils_new(tp_context *context, const tp_eutils_options *options, GError **error)
{
    tp_http *http = tp_http_new(context, options->base_url, error);
    if (!http)
        return NULL;
    tp_eutils *eutils = g_new(tp_eutils, 1);
    *eutils = (tp_eutils){context, http, from_environment("NCBI_API_KEY"),
                          g_string_new("db=pubmed&tool=topicle"), .retries = (int)options->retries};
    if (eutils->key && !tp_http_is_private(http)) {
        tp_note(context, "NCBI_API_KEY is not sent, since --base-url is not an https:// address");
        g_clear_pointer(&eutils->key, g_free);
    }
    g_autofree char *email = from_environment("NCBI_EMAIL");
    identify(eutils, "email", options->email ? options->email : email);
    identify(eutils, "api_key", eutils->key);
    xmlInitParser();
    return eutils;
}

void tp_eutils_free(tp_eutils *eutils)
{
    if (!eutils)
        return;
    tp_http_free(eutils->http);
    g_free(eutils->key);
    g_string_free(eutils->identity, TRUE);
    g_free(eutils);
}

static gboolean wait_for_turn(tp_eutils *eutils, GError **error)
{
    while (tp_keep_going(eutils->context, error)) {
        gint64 left = eutils->next_turn - g_get_monotonic_time();
        if (left <= 0)
            return TRUE;
        g_usleep((gulong)MIN(left, NAP));
    }
    return FALSE;
}

/* NULL unless the body is well-formed to its end. */
static xmlDoc *parse(const char *body, size_t length)
{
    return xmlReadMemory(body, (int)length, NULL, NULL,
                         XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
}

/* The server's own words for what went wrong, from XML or JSON; or NULL. The caller frees them. */
static char *find_complaint(const xmlNode *root, const char *body)
{
    const xmlNode *element = tp_node_is(root, "ERROR") ? root : tp_node_child(root, "ERROR");
    if (element)
        return g_strstrip(g_strdup(tp_node_text(element)));
    json_object *object = root ? NULL : json_tokener_parse(body);
    char *words = g_strdup(json_object_get_string(json_object_object_get(object, "error")));
    json_object_put(object);
    return words;
}

static gboolean mentions(const char *text, const char *pattern)
{
    return text && g_regex_match_simple(pattern, text, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

/* NCBI's timeouts and outages also arrive under 200 and 400, in many wordings. So a fault there is
 * taken to pass, unless its words blame the request and not the server. */
static gboolean is_passing(long status, const char *complaint)
{
    if (status != 200 && status != 400)
        return status == 408 || status == 429 || status >= 500;
    return !mentions(complaint, "invalid|\\b(query|term|parameter|key)\\b") ||
           mentions(complaint, "backend|proxy|viewer|time[d ]*out|temporar|try again|rate limit");
}

static gboolean is_overload(long status, const char *complaint)
{
    return status == 429 || status == 503 || mentions(complaint, "rate limit");
}

/* Gives the document, or else describes the fault. */
static xmlDoc *examine(tp_eutility utility, tp_http_reply *reply, fault *found)
{
    const char *body = tp_buffer_text(&reply->body);
    g_autoptr(xmlDoc) document = parse(body, reply->body.length);
    const xmlNode *root = xmlDocGetRootElement(document);
    g_autofree char *complaint = find_complaint(root, body);
    /* How efetch says that it knows none of the PMIDs. */
    if (utility == TP_EFETCH && complaint && strstr(complaint, "ID list is empty"))
        return xmlNewDoc(NULL);
    const char *needed = utilities[utility].needed_child;
    if (reply->status != 200)
        g_string_printf(found->text, "HTTP status %ld", reply->status);
    else if (complaint)
        g_string_assign(found->text, "the server reports an error");
    else if (!tp_node_is(root, utilities[utility].root) || (needed && !tp_node_child(root, needed)))
        g_string_assign(found->text, "the reply is cut off, or is not PubMed's XML");
    else
        return g_steal_pointer(&document);
    if (complaint)
        g_string_append_printf(found->text, ": %s", complaint);
    if (complaint && strstr(complaint, "API key"))
        g_string_append(found->text, "; check NCBI_API_KEY");
    if (is_passing(reply->status, complaint))
        found->may_be_content = !is_overload(reply->status, complaint);
    else
        found->retries = MIN(found->retries, FEW_RETRIES);
    return NULL;
}

static xmlDoc *ask_once(tp_eutils *eutils, tp_eutility utility, const char *form, fault *found)
{
    tp_http_reply reply;
    tp_http_post(eutils->http, utilities[utility].page, form, &reply);
    eutils->next_turn = reply.sent + (eutils->key ? GAP_WITH_KEY : GAP);
    found->wait = reply.retry_after;
    xmlDoc *document = NULL;
    const gboolean is_blocked = mentions(reply.redirection, "misuse|abuse");
    found->may_be_content = reply.outcome == TP_HTTP_BROKEN_OFF;
    if (is_blocked)
        g_string_printf(found->text,
                        "NCBI has blocked this network address for misuse, perhaps another "
                        "user's on your network; its page says how to regain access: %s",
                        reply.redirection);
    else if (reply.outcome == TP_HTTP_ANSWERED)
        document = examine(utility, &reply, found);
    else
        g_string_assign(found->text, reply.problem);
    if (is_blocked || reply.outcome == TP_HTTP_HOPELESS || found->wait > LONGEST_WAIT)
        found->retries = 0;
    if (reply.outcome == TP_HTTP_UNREACHABLE && !eutils->has_answered)
        found->retries = MIN(found->retries, FEW_RETRIES);
    if (found->wait > LONGEST_WAIT)
        g_string_append_printf(found->text, "; try again in %.0f minutes", found->wait / 60);
    if (eutils->key) /* NCBI quotes a key that it rejects */
        g_string_replace(found->text, eutils->key, "[key]", 0);
    eutils->has_answered |= document != NULL;
    tp_buffer_clear(&reply.body);
    return document;
}

xmlDoc *tp_eutils_ask(tp_eutils *eutils, tp_eutils_request *request, GError **error)
{
    g_autofree char *form = g_strconcat(eutils->identity->str, "&", request->parameters, NULL);
    const char *host = tp_http_host(eutils->http);
    g_autoptr(GString) text = g_string_new(NULL);
    for (int retry = 0; wait_for_turn(eutils, error); retry++) {
        fault found = {.text = text, .retries = eutils->retries};
        xmlDoc *document = ask_once(eutils, request->utility, form, &found);
        if (document || !tp_keep_going(eutils->context, error))
            return document;
        const gboolean is_suspect = found.may_be_content && found.retries && found.wait == 0;
        if (retry >= (is_suspect ? MIN(found.retries, request->patience) : found.retries)) {
            request->is_suspect = is_suspect;
            tp_set_error(error, TP_ERROR_SYSTEM, "%s: %.300s", host, text->str);
            break;
        }
        double wait = MAX(found.wait, MIN(ldexp(FIRST_WAIT, retry), LONGEST_WAIT));
        if (wait >= WAIT_WORTH_A_NOTE)
            tp_note(eutils->context, "%s: %.300s; trying again in %.0f s", host, text->str, wait);
        eutils->next_turn =
            MAX(eutils->next_turn, g_get_monotonic_time() + (gint64)(wait * G_USEC_PER_SEC));
    }
    return NULL;
}
