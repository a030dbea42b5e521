/* Where each document and passage lies, for the page's lists and its map: a run of numbers in
 * LEB128, which src/page/model/entries.ts reads. A list is its length and then its numbers.
 *
 * A document has its number, reason, marks, year, original + 1, whether its text is at hand, its
 * topic's place + 1 and its number of passages. Then come lists: of its topics' places and their
 * shares, if it is split; of its headings; and of its slices in each of the crosstabs.
 *
 * Each of its passages has its topic's place + 1, and if that is not 0, its subtopic + 1, marks,
 * voice, fit and typicality, and two lists: of its topics' places and their shares, and of the
 * steps from each keyword that it holds to the next. Fits and shares are in thousandths. */
#ifndef TP_REPORT_HTML_ENTRIES_H
#define TP_REPORT_HTML_ENTRIES_H

#include "report/html/data.h"

/* A document, while its block is at hand. */
typedef struct {
    uint32_t number;
    tp_record record;
    size_t first_row, end_row;
    const tp_sparse *counts; /* its block's */
    size_t counts_first;     /* the first row of those */
} tp_page_document;

typedef void (*tp_page_visitor)(void *data, const tp_page_document *document);

/* Visits, in order, the documents of the corpus's blocks from `first` to `end` - 1. */
gboolean tp_each_page_document(const tp_model *model, size_t first, size_t end,
                               tp_page_visitor visit, void *data, GError **error);

void tp_put_page_entry(tp_buffer *out, const tp_page_data *data, const tp_page_document *document,
                       gboolean has_text);

/* Every document's entry. */
gboolean tp_write_page_entries(tp_context *context, const tp_page_data *data, tp_buffer *out,
                               GError **error);

#endif
