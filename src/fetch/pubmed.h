/* A PubMed search, or a list of PMIDs, to a file of PubMed XML. */
#ifndef TP_FETCH_PUBMED_H
#define TP_FETCH_PUBMED_H

#include "fetch/eutils.h"

typedef struct {
    char *output, *ids;
    gboolean allow_missing, force;
} tp_pubmed_options;

extern const tp_option_group tp_pubmed_option_group;

/* `query` is NULL when there is a list. Gives the number of records written. */
gboolean tp_download_pubmed(tp_context *context, const tp_pubmed_options *options,
                            const tp_eutils_options *connection, const char *query,
                            guint32 *written, GError **error);

#endif
