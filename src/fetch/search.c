/* PubMed lists only the start of a large result, so the search is halved until each part is
 * listed whole: by the day of entry, which every record has just one of, and then by PMID. */
#include "fetch/pmids.h"

/* The spool's keys. */
#define QUERY_KEY "query"
#define DATE_KEY "date"
#define LIST_KEY "pmids"

enum {
    MOST_LISTED = 9999,
    FIRST_YEAR = 1700,
    HIGHEST_PMID = 99999999
};

typedef struct {
    guint32 first, last;
} range;

typedef struct {
    range days;  /* as GDate counts them */
    range pmids; /* used within one day */
    guint32 count, listed;
} slice;

typedef struct {
    tp_context *context;
    tp_eutils *eutils;
    const char *query;
    tp_names *pmids;
    guint32 count; /* of the whole search; 0 until it has been asked */
} search;

static void put_day(GString *form, const char *name, guint32 day)
{
    GDate date = {0};
    g_date_set_julian(&date, day);
    g_string_append_printf(form, "&%s=%04d%%2F%02d%%2F%02d", name, g_date_get_year(&date),
                           g_date_get_month(&date), g_date_get_day(&date));
}

static GString *describe(const search *s, const slice *part)
{
    g_autofree char *term =
        part->pmids.first == 1 && part->pmids.last == HIGHEST_PMID
            ? g_strdup(s->query)
            : g_strdup_printf("(%s) AND %u:%u[UID]", s->query, part->pmids.first, part->pmids.last);
    GString *form = g_string_new(NULL);
    g_string_printf(form, "retmax=%d&term=", MOST_LISTED);
    g_string_append_uri_escaped(form, term, NULL, FALSE);
    if (s->count) {
        g_string_append(form, "&datetype=edat");
        put_day(form, "mindate", part->days.first);
        put_day(form, "maxdate", part->days.last);
    }
    return form;
}

/* PubMed goes on without the parts of a query that it cannot use. */
static void pass_on_warnings(const search *s, const xmlNode *root)
{
    static const struct {
        const char *list, *element, *meaning;
    } warnings[] = {
        {"ErrorList", "PhraseNotFound", "did not find"},
        {"ErrorList", "FieldNotFound", "does not know the field"},
        {"WarningList", "QuotedPhraseNotFound", "did not find the phrase"},
        {"WarningList", "PhraseIgnored", "ignored"},
        {"WarningList", "OutputMessage", "says"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(warnings); i++) {
        const xmlNode *list = tp_node_child(root, warnings[i].list);
        for (const xmlNode *node = list ? list->children : NULL; node; node = node->next)
            if (tp_node_is(node, warnings[i].element))
                tp_note(s->context, "PubMed %s: %s", warnings[i].meaning, tp_node_text(node));
    }
}

static gboolean ask(search *s, slice *part, GError **error)
{
    tp_progress(s->context, "Searching PubMed", s->count ? (double)s->pmids->count / s->count : -1);
    g_autoptr(GString) form = describe(s, part);
    tp_eutils_request request = {TP_ESEARCH, form->str, .patience = G_MAXINT};
    g_autoptr(xmlDoc) reply = tp_eutils_ask(s->eutils, &request, error);
    if (!reply)
        return FALSE;
    const xmlNode *root = xmlDocGetRootElement(reply);
    if (!s->count)
        pass_on_warnings(s, root);
    part->count = tp_node_number(tp_node_child(root, "Count"));
    part->listed = 0;
    for (xmlNode *id = tp_node_child(tp_node_child(root, "IdList"), "Id"); id; id = id->next) {
        guint32 pmid = tp_node_number(id);
        if (pmid) {
            tp_add_pmid(s->pmids, pmid);
            part->listed++;
        }
    }
    return tp_names_ok(s->pmids, error);
}

static gboolean halve(range *later, range *earlier)
{
    if (later->first == later->last)
        return FALSE;
    earlier->last = earlier->first + (earlier->last - earlier->first) / 2;
    later->first = earlier->last + 1;
    return TRUE;
}

/* What cannot be reached is left out, and shows in the final count. */
static gboolean list_the_rest(search *s, const slice *whole, GError **error)
{
    slice later = *whole, earlier = *whole;
    if (whole->listed >= whole->count || !whole->listed ||
        !(halve(&later.days, &earlier.days) || halve(&later.pmids, &earlier.pmids)))
        return TRUE;
    if (!ask(s, &later, error) || !ask(s, &earlier, error))
        return FALSE;
    if (MIN(later.count, earlier.count) >= whole->count) /* the server ignores the limits */
        return TRUE;
    return list_the_rest(s, &later, error) && list_the_rest(s, &earlier, error);
}

static gboolean search_pubmed(tp_context *context, tp_eutils *eutils, const char *query,
                              tp_names *pmids, guint32 *count, GError **error)
{
    GDate first = {0}, last = {0};
    g_date_set_dmy(&first, 1, G_DATE_JANUARY, FIRST_YEAR);
    g_date_set_time_t(&last, time(NULL));
    g_date_add_years(&last, 2);
    search s = {context, eutils, query, pmids, 0};
    slice whole = {.days = {g_date_get_julian(&first), g_date_get_julian(&last)},
                   .pmids = {1, HIGHEST_PMID}};
    if (!ask(&s, &whole, error))
        return FALSE;
    *count = s.count = whole.count;
    if (!whole.count)
        return tp_fail(error, TP_ERROR_INPUT, "PubMed has no records for this search");
    tp_note(context, "PubMed has %u record%s for this search", s.count, s.count == 1 ? "" : "s");
    return list_the_rest(&s, &whole, error);
}

static gboolean recall(tp_spool *spool, const char *query, tp_names *pmids,
                       tp_search_result *result)
{
    if (g_strcmp0(tp_spool_get(spool, QUERY_KEY), query) != 0)
        return FALSE;
    g_autofree char *date = g_strdup(tp_spool_get(spool, DATE_KEY));
    const char *list = date ? tp_spool_get(spool, LIST_KEY) : NULL;
    if (!list)
        return FALSE;
    for (const char *end; (end = strchr(list, ' ')); list = end + 1)
        tp_names_add(pmids, list, (size_t)(end - list));
    g_strlcpy(result->date, date, sizeof result->date);
    result->count = pmids->count;
    return TRUE;
}

static gboolean remember(tp_spool *spool, const char *query, const tp_names *pmids,
                         const tp_search_result *result, GError **error)
{
    g_auto(tp_buffer) list = {0};
    for (guint32 i = 0; i < pmids->count; i++)
        tp_printf(&list, "%s ", tp_name(pmids, i));
    const char *text = tp_buffer_text(&list);
    if (!tp_buffer_finish(&list, error))
        return FALSE;
    tp_spool_put(spool, QUERY_KEY, query);
    tp_spool_put(spool, DATE_KEY, result->date);
    tp_spool_put(spool, LIST_KEY, text);
    return tp_spool_save(spool, error);
}

void tp_forget_search(tp_spool *spool)
{
    tp_spool_put(spool, QUERY_KEY, "");
    tp_spool_save(spool, NULL);
}

gboolean tp_search_pmids(tp_context *context, tp_eutils *eutils, tp_spool *spool, const char *query,
                         tp_names *pmids, tp_search_result *result, GError **error)
{
    if (recall(spool, query, pmids, result)) {
        tp_note(context, "going on with the search of %s, which found %u record%s", result->date,
                result->count, result->count == 1 ? "" : "s");
        return tp_names_ok(pmids, error);
    }
    return search_pubmed(context, eutils, query, pmids, &result->count, error) &&
           (pmids->count < result->count || remember(spool, query, pmids, result, error));
}
