/* Lists of PMIDs, from a search or from a file. A list is a tp_names of decimal numbers. */
#ifndef TP_FETCH_PMIDS_H
#define TP_FETCH_PMIDS_H

#include "base/names.h"
#include "fetch/eutils.h"
#include "fetch/spool.h"

void tp_add_pmid(tp_names *pmids, guint32 pmid);

typedef struct {
    guint32 count; /* of the records that PubMed says it has */
    char date[sizeof "2027-01-02"];
} tp_search_result;

/* Adds what the search finds. The spool keeps a whole list with `result`'s date, and gives both
 * back when a download of the same search is resumed. */
gboolean tp_search_pmids(tp_context *context, tp_eutils *eutils, tp_spool *spool, const char *query,
                         tp_names *pmids, tp_search_result *result, GError **error);

/* Makes the next run search anew. */
void tp_forget_search(tp_spool *spool);

/* Reads a list, or a table with a column named PMID. */
gboolean tp_read_pmids(tp_context *context, const char *path, tp_names *pmids, GError **error);

#endif
