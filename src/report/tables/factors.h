/* The results of `topicle factor`, as files and as terminal text. */
#ifndef TP_REPORT_TABLES_FACTORS_H
#define TP_REPORT_TABLES_FACTORS_H

#include "base/output/output.h"
#include "nmf/fit.h"
#include "read/matrices/matrix_file.h"

/* One line of a survey of ranks. */
typedef struct {
    size_t rank;
    double loss, rms_residual, stability;
} tp_rank_result;

typedef struct {
    const tp_matrix_file *matrix; /* for its names and text */
    size_t missing;
    const tp_fit *fit;
    const char *solver, *init;
    const tp_settings *settings;
    const tp_rank_result *crosstabs;
    size_t crosstabs_count; /* 0 for a single rank */
} tp_factor_report;

gboolean tp_write_factors(tp_context *context, const tp_factor_report *report, tp_output *output,
                          GError **error);
void tp_print_factors(const tp_factor_report *report, tp_buffer *out);

/* The rows whose cluster is this component. */
size_t tp_cluster_size(const tp_fit *fit, size_t component);

#endif
