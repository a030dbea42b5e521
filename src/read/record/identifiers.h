/* DOIs and PMIDs, as exports write them. */
#ifndef TP_READ_RECORD_IDENTIFIERS_H
#define TP_READ_RECORD_IDENTIFIERS_H

#include "base/span.h"

/* The DOI within a link or a citation; empty if there is none. */
tp_span tp_doi_of(tp_span text);

/* The DOI that a note or a link starts with, as in "doi: 10.1000/x" or a link to doi.org. One that
 * comes later may be another work's. */
tp_span tp_leading_doi(tp_span text);

/* The number in "123", "PMID: 123" or a link to PubMed; empty for anything else. */
tp_span tp_pmid_of(tp_span text);

/* Whether a reference manager's name for a database means PubMed. */
gboolean tp_is_from_pubmed(tp_span database);

#endif
