/* Chooses what a report holds of a corpus that is too large for it. */
#ifndef TP_REPORT_HTML_QUOTA_H
#define TP_REPORT_HTML_QUOTA_H

#include "model/model.h"

enum {
    TP_PRIORITIES = 1 << 16,
};

/* The documents whose priority is below `documents` are held, and those below `texts` keep their
 * text. Each topic's most typical come first, and the rest in an order drawn from their content. */
typedef struct {
    uint16_t *priorities; /* by document; NULL if all are 0 */
    uint32_t documents, texts;
} tp_page_quota;

/* In bytes of the file: a document without its text, and a token of text. */
typedef struct {
    double document, token;
} tp_page_costs;

gboolean tp_fit_page_quota(const tp_model *model, tp_page_costs costs, size_t room,
                           tp_page_quota *quota, GError **error);

static inline void tp_page_quota_clear(tp_page_quota *quota)
{
    g_free(quota->priorities);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_page_quota, tp_page_quota_clear)

typedef enum {
    TP_HOLDS_NOTHING,
    TP_HOLDS_RECORD,
    TP_HOLDS_TEXT,
} tp_page_holding;

static inline tp_page_holding tp_page_holds(const tp_page_quota *quota, size_t document)
{
    const uint32_t priority = quota->priorities ? quota->priorities[document] : 0;
    return priority >= quota->documents ? TP_HOLDS_NOTHING
           : priority >= quota->texts   ? TP_HOLDS_RECORD
                                        : TP_HOLDS_TEXT;
}

/* Each topic's `most` most typical rows, padded with TP_NONE. The caller frees them. */
uint32_t *tp_typical_rows(const tp_model *model, size_t most);

#endif
