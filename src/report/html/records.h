/* A document's own words, for the page: strings that each end in a NUL, which
 * src/page/model/records.ts reads. They are its number, id and title, the number of its passages
 * that follow, those passages, each field's name and value, and an empty string. */
#ifndef TP_REPORT_HTML_RECORDS_H
#define TP_REPORT_HTML_RECORDS_H

#include "report/html/data.h"

typedef enum {
    TP_PAGE_WITH_TEXT = 1,
    /* A report is made to be sent on, so it lacks the user's own columns, such as addresses. It
     * has only the bibliographic fields and those of its heat maps. */
    TP_PAGE_WITH_ALL_FIELDS = 2,
} tp_page_parts;

void tp_put_page_record(tp_buffer *out, const tp_page_data *data, uint32_t document,
                        const tp_record *record, tp_page_parts parts);

#endif
