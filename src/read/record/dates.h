/* Dates, as people, spreadsheets and programs write them. */
#ifndef TP_READ_RECORD_DATES_H
#define TP_READ_RECORD_DATES_H

#include "base/span.h"

/* The year of a date in any spelling, or 0. */
int tp_year_of(tp_span date);

#endif
