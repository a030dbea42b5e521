#include "report/results.h"

#include "base/parallel.h"
#include "read/result_names.h"
#include "report/html/html.h"
#include "report/summary.h"
#include "report/tables/crosstabs.h"
#include "report/tables/duplicates.h"
#include "report/tables/tables.h"
#include "report/tables/whole_factors.h"

typedef struct {
    tp_context *context;
    const tp_model *model;
    const tp_crosstabs *crosstabs;
    gboolean with_factors;
    tp_output *output;
    tp_buffer *report, *summary;
} results;

static gboolean write_report_and_summary(const results *self, GError **error)
{
    g_autoptr(json_object) summary = tp_summary_new(self->model, error);
    if (!summary ||
        !tp_write_report(self->context, self->model, summary, self->crosstabs, self->report, error))
        return FALSE;
    tp_json_write(self->summary, summary, TRUE);
    return TRUE;
}

static gboolean write_tables(const results *self, GError **error)
{
    tp_context *context = self->context;
    const tp_model *model = self->model;
    tp_output *output = self->output;
    if (!tp_write_documents(context, model, tp_output_file(output, "documents.csv"), error) ||
        (tp_model_is_split(model) &&
         !tp_write_passages(context, model, tp_output_file(output, "passages.csv"), error)) ||
        !tp_write_duplicates(context, model, output, error) ||
        (self->with_factors &&
         !tp_write_model_w(context, model, tp_output_file(output, "W.csv"), error)))
        return FALSE;
    if (self->with_factors)
        tp_write_model_h(model, tp_output_file(output, "H.csv"));
    tp_write_topics(model, tp_output_file(output, "topics.csv"));
    tp_write_trends(model->topics, self->crosstabs, tp_output_file(output, "trends.csv"));
    tp_write_fields(model->topics, self->crosstabs, tp_output_file(output, "fields.csv"));
    return TRUE;
}

/* The two run at once, so only the second adds files to the output. */
static gboolean write_part(void *data, size_t part, int worker, GError **error)
{
    return part == 0 ? write_report_and_summary(data, error) : write_tables(data, error);
}

gboolean tp_write_results(tp_context *context, const tp_model *model, const tp_crosstabs *crosstabs,
                          gboolean with_factors, tp_output *output, GError **error)
{
    tp_progress(context, "Writing results", -1);
    results self = {context, model, crosstabs, with_factors, output};
    self.report = tp_output_file(output, "report.html");
    self.summary = tp_output_file(output, TP_SUMMARY_FILE);
    return tp_parallel(context, 2, write_part, &self, error);
}
