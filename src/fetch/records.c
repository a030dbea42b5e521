#include "fetch/records.h"

enum {
    BATCH = 500,
    RETRIES_BEFORE_HALVING = 2,
    MOST_FAILED_IN_A_ROW = 4, /* single records; by then the fault is the server's */
};

typedef struct {
    tp_context *context;
    tp_eutils *eutils;
    tp_spool *spool;
    const tp_names *wanted;
    tp_names failed; /* PMIDs whose request failed even alone */
    int failed_in_a_row;
    GError **failure;
} fetching;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlBuffer, xmlBufferFree)

static gboolean keep_node(tp_spool *spool, const char *key, xmlNode *node, GError **error)
{
    g_autoptr(xmlBuffer) text = xmlBufferCreate();
    if (!text || xmlNodeDump(text, node->doc, node, 0, 0) < 0)
        return tp_fail_memory(error);
    tp_spool_put(spool, key, (const char *)xmlBufferContent(text));
    return TRUE;
}

static gboolean keep_records(tp_spool *spool, xmlDoc *reply, GError **error)
{
    xmlNode *root = xmlDocGetRootElement(reply);
    gboolean any = FALSE;
    for (xmlNode *record = xmlFirstElementChild(root); record;
         record = xmlNextElementSibling(record)) {
        const xmlNode *citation = tp_node_child(
            record, tp_node_is(record, "PubmedBookArticle") ? "BookDocument" : "MedlineCitation");
        const xmlNode *pmid = tp_node_child(citation, "PMID");
        if (!pmid)
            continue;
        any = TRUE;
        /* A record takes along the prefixes that the reply's root declares. */
        for (const xmlNs *space = root->nsDef; space; space = space->next)
            xmlNewNs(record, space->href, space->prefix);
        if (!keep_node(spool, tp_node_text(pmid), record, error))
            return FALSE;
    }
    if (any && reply->intSubset &&
        !keep_node(spool, TP_DOCTYPE_KEY, (xmlNode *)reply->intSubset, error))
        return FALSE;
    return tp_spool_save(spool, error);
}

static GString *describe_batch(const tp_names *pmids, guint32 first, guint32 count)
{
    GString *form = g_string_new("retmode=xml&id=");
    for (guint32 i = first; i < first + count; i++)
        g_string_append_printf(form, "%s%s", i == first ? "" : ",", tp_name(pmids, i));
    return form;
}

/* A batch that keeps failing is halved, since it may be too large for the server or hold a record
 * that the server cannot send. A single record gets all the retries, which outlasts an outage. */
static gboolean fetch_batch(fetching *self, guint32 first, guint32 count, int patience,
                            GError **error)
{
    tp_progress(self->context, "Downloading", (double)first / self->wanted->count);
    g_autoptr(GString) form = describe_batch(self->wanted, first, count);
    tp_eutils_request request = {TP_EFETCH, form->str, patience};
    if (count == 1)
        request.patience = self->failed_in_a_row ? RETRIES_BEFORE_HALVING : G_MAXINT;
    g_autoptr(GError) fault = NULL;
    g_autoptr(xmlDoc) reply = tp_eutils_ask(self->eutils, &request, &fault);
    if (reply) {
        self->failed_in_a_row = 0;
        return keep_records(self->spool, reply, error);
    }
    if (!request.is_suspect || (count == 1 && ++self->failed_in_a_row == MOST_FAILED_IN_A_ROW))
        return tp_fail(error, fault->code, "%s", fault->message);
    if (count > 1)
        return fetch_batch(self, first, count / 2, 0, error) &&
               fetch_batch(self, first + count / 2, count - count / 2, 0, error);
    tp_names_add_text(&self->failed, tp_name(self->wanted, first));
    tp_set_error(self->failure, fault->code, "%s", fault->message);
    return tp_names_ok(&self->failed, error);
}

static gboolean fetch(fetching *self, GError **error)
{
    const guint32 count = self->wanted->count;
    for (guint32 first = 0; first < count; first += BATCH)
        if (!fetch_batch(self, first, MIN(BATCH, count - first), RETRIES_BEFORE_HALVING, error))
            return FALSE;
    return TRUE;
}

/* The PMIDs that the spool lacks, less any in `except`. */
static gboolean find_missing(const tp_names *pmids, tp_spool *spool, const tp_names *except,
                             tp_names *missing, GError **error)
{
    tp_names_clear(missing);
    for (guint32 i = 0; i < pmids->count; i++) {
        const char *pmid = tp_name(pmids, i);
        if (!tp_spool_get(spool, pmid) && (!except || tp_names_find_text(except, pmid) == TP_NONE))
            tp_names_add_text(missing, pmid);
    }
    return tp_names_ok(missing, error) && tp_spool_save(spool, error);
}

gboolean tp_fetch_records(tp_context *context, tp_eutils *eutils, const tp_names *pmids,
                          tp_spool *spool, tp_shortfall *shortfall, GError **error)
{
    tp_names *missing = &shortfall->pmids;
    if (!find_missing(pmids, spool, NULL, missing, error))
        return FALSE;
    if (missing->count < pmids->count)
        tp_note(context, "resuming: %u of %u records are here already",
                pmids->count - missing->count, pmids->count);
    /* A reply may be whole and yet short of records, so ask until a repeat brings no more. */
    fetching self = {context, eutils, spool, missing, .failure = &shortfall->failure};
    guint32 before = G_MAXUINT32;
    gboolean ok = TRUE;
    for (int round = 0; ok && missing->count && (round < 2 || missing->count < before); round++) {
        before = missing->count;
        ok = fetch(&self, error) && find_missing(pmids, spool, &self.failed, missing, error);
    }
    tp_names_clear(&self.failed);
    return ok && find_missing(pmids, spool, NULL, missing, error);
}
