/* duplicates.csv: each pair of records that cite one work, or may, with the evidence. */
#ifndef TP_REPORT_TABLES_DUPLICATES_H
#define TP_REPORT_TABLES_DUPLICATES_H

#include "base/output/output.h"
#include "model/model.h"

/* Writes no file if there are no pairs. */
gboolean tp_write_duplicates(tp_context *context, const tp_model *model, tp_output *output,
                             GError **error);

#endif
