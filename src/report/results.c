#include "report/results.h"

#include "read/result_names.h"
#include "report/html/html.h"
#include "report/summary.h"
#include "report/tables/crosstabs.h"
#include "report/tables/duplicates.h"
#include "report/tables/tables.h"
#include "report/tables/whole_factors.h"

gboolean tp_write_results(tp_context *context, const tp_model *model, const tp_crosstabs *crosstabs,
                          gboolean with_factors, tp_output *output, GError **error)
{
    tp_progress(context, "Writing results", -1);
    g_autoptr(json_object) summary = tp_summary_new(model, error);
    if (!summary ||
        !tp_write_report(context, model, summary, crosstabs, tp_output_file(output, "report.html"),
                         error) ||
        !tp_write_documents(context, model, tp_output_file(output, "documents.csv"), error) ||
        (tp_model_is_split(model) &&
         !tp_write_passages(context, model, tp_output_file(output, "passages.csv"), error)) ||
        !tp_write_duplicates(context, model, output, error) ||
        (with_factors && !tp_write_model_w(context, model, tp_output_file(output, "W.csv"), error)))
        return FALSE;
    if (with_factors)
        tp_write_model_h(model, tp_output_file(output, "H.csv"));
    tp_write_topics(model, tp_output_file(output, "topics.csv"));
    tp_write_trends(model->topics, crosstabs, tp_output_file(output, "trends.csv"));
    tp_write_fields(model->topics, crosstabs, tp_output_file(output, "fields.csv"));
    tp_json_write(tp_output_file(output, TP_SUMMARY_FILE), summary, TRUE);
    return TRUE;
}
