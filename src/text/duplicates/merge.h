/* Makes one record of two copies. */
#ifndef TP_TEXT_DUPLICATES_MERGE_H
#define TP_TEXT_DUPLICATES_MERGE_H

#include "read/record/batch.h"

/* Packs `kept`, with what only `copy` has: a title, an abstract, fields, headings, keywords, types
 * and a retraction. */
void tp_merge_records(const tp_record *kept, const tp_record *copy, tp_buffer *out);

#endif
