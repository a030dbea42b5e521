/* What the tables and the answers flag about a document. */
#ifndef TP_REPORT_MARKS_H
#define TP_REPORT_MARKS_H

#include "topics/place/placement.h"

/* Appends "retracted" if the record is, and then a placement's marks, parted by "; ". */
void tp_put_record_marks(tp_buffer *out, uint8_t marks, const tp_record *record);

#endif
