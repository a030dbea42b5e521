/* What the page is told of a model, whether a report carries it or the app sends it: the facts,
 * the entries and the records. src/page/model reads them. */
#ifndef TP_REPORT_HTML_DATA_H
#define TP_REPORT_HTML_DATA_H

#include "model/query/crosstabs.h"

/* A document's marks on the page are these, and above them those of its placement. */
enum {
    TP_PAGE_RETRACTED = 1,
    TP_PAGE_TITLE_ONLY = 2,
    TP_PAGE_OWN_MARKS = 2, /* bits */
};

/* It lasts only until the model is next edited. Threads may share it. */
typedef struct {
    const tp_model *model;
    const tp_crosstabs *crosstabs;
    /* The entries name the topics' keywords and headings by number, in order of first mention. */
    uint32_t *keyword_of_term; /* from 1; 0 for a term that is no keyword */
    size_t keywords;
    tp_names headings;  /* caseless */
    uint8_t *own_marks; /* by document */
} tp_page_data;

/* The model and the crosstabs must outlive the result. */
tp_page_data *tp_page_data_new(tp_context *context, const tp_model *model,
                               const tp_crosstabs *crosstabs, GError **error);

void tp_page_data_free(tp_page_data *data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_page_data, tp_page_data_free)

/* Its number, or TP_NONE if no topic shows it. */
uint32_t tp_page_heading(const tp_page_data *data, const char *heading, size_t length);

static inline uint32_t tp_page_marks(const tp_page_data *data, size_t document)
{
    const tp_placement *own = &data->model->documents[document];
    return own->topics[0] ? (uint32_t)own->marks << TP_PAGE_OWN_MARKS | data->own_marks[document]
                          : 0;
}

#endif
