/* What the page asks of an open model, wherever the engine runs. src/page/app/source.ts asks. */
#ifndef TP_API_REQUESTS_PAGE_H
#define TP_API_REQUESTS_PAGE_H

#include "report/html/data.h"
#include "report/terminal/hits.h"

#define TP_PAGE_KEY "page"

extern const tp_option_group tp_page_option_group;

/* What the answers about one revision of a model share. Start one with {0}. */
typedef struct {
    GMutex lock; /* held through each answer that uses the rest */
    tp_model *model;
    tp_crosstabs *crosstabs;
    tp_page_data *data;
} tp_page_cache;

void tp_page_cache_clear(tp_page_cache *cache);

/* Writes the bytes to the response's `out`. */
gboolean tp_answer_page(const tp_response *response, const tp_settings *settings,
                        tp_page_cache *cache, GError **error);

#endif
