/* Requests to NCBI's E-utilities: at the permitted rate, checked, and repeated after a fault. */
#ifndef TP_FETCH_EUTILS_H
#define TP_FETCH_EUTILS_H

#include "base/context.h"
#include "base/settings.h"
#include "fetch/reply.h"

typedef struct {
    char *email, *base_url;
    gint64 retries;
} tp_eutils_options;

extern const tp_option_group tp_eutils_option_group;

typedef struct tp_eutils tp_eutils;

/* Reads NCBI_API_KEY and NCBI_EMAIL from the environment. */
tp_eutils *tp_eutils_new(tp_context *context, const tp_eutils_options *options, GError **error);
void tp_eutils_free(tp_eutils *eutils);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_eutils, tp_eutils_free)

typedef enum {
    TP_ESEARCH,
    TP_EFETCH
} tp_eutility;

typedef struct {
    tp_eutility utility;
    const char *parameters; /* URL-encoded */
    int patience;           /* the most retries, within --retries, of a fault that it may cause */
    gboolean is_suspect;    /* set after such a fault, when asking for less may help */
} tp_eutils_request;

/* Gives a whole reply of the right kind, which the caller owns. */
xmlDoc *tp_eutils_ask(tp_eutils *eutils, tp_eutils_request *request, GError **error);

#endif
