/* PubMed's records: from the server to a spool, and from there to one XML file. */
#ifndef TP_FETCH_RECORDS_H
#define TP_FETCH_RECORDS_H

#include "base/names.h"
#include "base/output/destination.h"
#include "fetch/eutils.h"
#include "fetch/spool.h"

/* The spool's key for the server's document type declaration. */
#define TP_DOCTYPE_KEY "doctype"

/* The records that PubMed did not send. Start one with {0}; the caller clears both parts. */
typedef struct {
    tp_names pmids;
    GError *failure; /* set if the request for any of them failed */
} tp_shortfall;

/* Fetches the records that the spool lacks. */
gboolean tp_fetch_records(tp_context *context, tp_eutils *eutils, const tp_names *pmids,
                          tp_spool *spool, tp_shortfall *shortfall, GError **error);

typedef struct {
    const char *query; /* NULL for a list of PMIDs */
    const char *date;
    guint32 missing; /* how many records the file lacks */
} tp_provenance;

/* Writes the spool's records in the order of `pmids`, gzipped if the name ends in .gz. */
gboolean tp_write_records(tp_context *context, const tp_destination *destination,
                          const tp_provenance *provenance, const tp_names *pmids, tp_spool *spool,
                          GError **error);

#endif
