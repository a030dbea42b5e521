/* trends.csv and fields.csv. Each has a header even with no rows. */
#ifndef TP_REPORT_TABLES_SURVEY_TABLES_H
#define TP_REPORT_TABLES_SURVEY_TABLES_H

#include "model/query/survey.h"

void tp_write_trends(const tp_topics *topics, const tp_survey *survey, tp_buffer *out);

void tp_write_fields(const tp_topics *topics, const tp_survey *survey, tp_buffer *out);

#endif
