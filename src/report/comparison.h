/* A comparison of methods, for a terminal, as tables and as a page. */
#ifndef TP_REPORT_COMPARISON_H
#define TP_REPORT_COMPARISON_H

#include "base/output/output.h"
#include "model/comparison.h"

typedef struct {
    const char *name;    /* of its column in compare.csv */
    const char *meaning; /* for people */
} tp_score_info;

extern const tp_score_info tp_score_infos[TP_SCORE_COUNT];

/* One line on what was compared, without its end. */
void tp_put_comparison_scope(const tp_comparison *comparison, tp_buffer *out);

void tp_print_comparison(const tp_comparison *comparison, tp_buffer *out);

void tp_write_comparison_page(const tp_comparison *comparison, tp_buffer *out);

/* Adds the page and the tables to the output, which the caller commits. Their names are not those
 * of a model's files, so one folder can hold both. */
gboolean tp_write_comparison(tp_context *context, const tp_comparison *comparison,
                             tp_output *output, GError **error);

#endif
