/* Whether a paper has been retracted. The report, the tables and --where all ask here. */
#ifndef TP_READ_RECORD_RETRACTION_H
#define TP_READ_RECORD_RETRACTION_H

#include "read/record/builder.h"

#define TP_FIELD_RETRACTION "retraction_in" /* cites the notice that retracted the paper */
#define TP_RETRACTED_TYPE "Retracted Publication"

/* Keeps the record's first citation of a notice. It fits a tag's `read`, and ignores the role. */
void tp_read_retraction(tp_builder *builder, tp_role role, tp_span citation);

/* By its publication type, its link to a notice or its title. A notice is not itself retracted. */
gboolean tp_is_retracted(const tp_record *record);

#endif
