/* The files of `topicle matrix`. */
#ifndef TP_REPORT_TABLES_TERM_MATRIX_H
#define TP_REPORT_TABLES_TERM_MATRIX_H

#include "base/output/output.h"
#include "topics/dataset.h"
#include "topics/weights/weighting.h"

gboolean tp_write_term_matrix(tp_context *context, const tp_dataset *data,
                              const tp_weighting *weighting, tp_output *output, GError **error);

#endif
