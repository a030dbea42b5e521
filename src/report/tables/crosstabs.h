/* trends.csv and fields.csv. Each has a header even with no rows. */
#ifndef TP_REPORT_TABLES_CROSSTABS_H
#define TP_REPORT_TABLES_CROSSTABS_H

#include "model/query/crosstabs.h"

void tp_write_trends(const tp_topics *topics, const tp_crosstabs *crosstabs, tp_buffer *out);

void tp_write_fields(const tp_topics *topics, const tp_crosstabs *crosstabs, tp_buffer *out);

#endif
