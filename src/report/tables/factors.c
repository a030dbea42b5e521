#include "report/tables/factors.h"

#include "base/parallel.h"
#include "read/result_names.h"
#include "report/json.h"
#include "report/tables/csv.h"

enum {
    DIGITS = 8,
    LOSS_DIGITS = 10,
};

size_t tp_cluster_size(const tp_fit *fit, size_t component)
{
    size_t size = 0;
    for (size_t row = 0; row < fit->problem->x->rows; row++)
        size += fit->clusters[row] == (int)component;
    return size;
}

static void put_name(tp_buffer *out, const tp_matrix_file *matrix, tp_side side, size_t line)
{
    char spare[24];
    tp_csv_text(out, tp_line_name(matrix, side, line, spare));
}

static void write_w(const tp_factor_report *report, tp_buffer *out)
{
    const tp_fit *fit = report->fit;
    tp_csv_text(out, "name");
    for (size_t a = 0; a < fit->rank; a++)
        tp_printf(out, "component_%zu,", a + 1);
    tp_csv_end_row(out);
    for (size_t row = 0; row < fit->problem->x->rows; row++) {
        put_name(out, report->matrix, TP_ROWS, row);
        for (size_t a = 0; a < fit->rank; a++)
            tp_csv_number(out, tp_fit_w(fit, row, a), DIGITS);
        tp_csv_end_row(out);
    }
}

static void write_h(const tp_factor_report *report, tp_buffer *out)
{
    const tp_fit *fit = report->fit;
    tp_csv_text(out, "component");
    for (size_t column = 0; column < fit->problem->x->columns; column++)
        put_name(out, report->matrix, TP_COLUMNS, column);
    tp_csv_end_row(out);
    for (size_t a = 0; a < fit->rank; a++) {
        tp_printf(out, "component_%zu,", a + 1);
        for (size_t column = 0; column < fit->problem->x->columns; column++)
            tp_csv_number(out, tp_fit_h(fit, a, column), DIGITS);
        tp_csv_end_row(out);
    }
}

/* No heading may be empty, or repeat one of the file's own. */
static void put_carried_heading(tp_buffer *out, const tp_matrix_file *matrix, size_t place)
{
    const char *heading = tp_name(&matrix->text, matrix->carried[place]);
    if (!*heading)
        tp_printf(out, "text_%zu,", place + 1);
    else if (tp_is_one_of(tp_span_of(heading), "name|cluster"))
        tp_printf(out, "input_%s,", heading);
    else
        tp_csv_text(out, heading);
}

static void write_rows(const tp_factor_report *report, tp_buffer *out)
{
    const tp_matrix_file *matrix = report->matrix;
    const size_t carried = matrix->carried_count;
    tp_put(out, "name,cluster,");
    for (size_t place = 0; place < carried; place++)
        put_carried_heading(out, matrix, place);
    tp_csv_end_row(out);
    for (size_t row = 0; row < report->fit->problem->x->rows; row++) {
        put_name(out, matrix, TP_ROWS, row);
        tp_csv_integer(out, report->fit->clusters[row] + 1);
        for (size_t place = 0; place < carried; place++)
            tp_csv_text(out, tp_name(&matrix->text, matrix->carried[(row + 1) * carried + place]));
        tp_csv_end_row(out);
    }
}

static void add_crosstabs(json_object *summary, const tp_factor_report *report)
{
    json_object *crosstabs = tp_json_array(summary, "survey");
    for (size_t i = 0; i < report->crosstabs_count; i++) {
        const tp_rank_result *result = &report->crosstabs[i];
        json_object *line = tp_json_object(crosstabs, NULL);
        tp_json_integer(line, "k", (gint64)result->rank);
        tp_json_number(line, "loss", result->loss, LOSS_DIGITS);
        tp_json_number(line, "rms_residual", result->rms_residual, DIGITS);
        tp_json_number(line, "cophenetic_correlation", result->stability, 6);
    }
}

static void add_trace(json_object *summary, const tp_buffer *trace)
{
    json_object *steps = tp_json_array(summary, "trace");
    for (size_t i = 0; i < tp_count(trace, tp_nmf_step); i++) {
        const tp_nmf_step *step = tp_items(trace, tp_nmf_step) + i;
        json_object *line = tp_json_object(steps, NULL);
        tp_json_integer(line, "iteration", (gint64)i + 1);
        tp_json_number(line, "seconds", step->seconds, 6);
        tp_json_number(line, "loss", step->loss, LOSS_DIGITS);
        if (step->penalty > 0)
            tp_json_number(line, "penalty", step->penalty, LOSS_DIGITS);
    }
}

static void write_summary(tp_context *context, const tp_factor_report *report, tp_buffer *out)
{
    const tp_fit *fit = report->fit;
    g_autoptr(json_object) summary = json_object_new_object();
    tp_json_text(summary, "command", "factor");
    tp_json_settings(summary, "settings", report->settings);
    tp_json_integer(summary, "rows", (gint64)fit->problem->x->rows);
    tp_json_integer(summary, "columns", (gint64)fit->problem->x->columns);
    tp_json_integer(summary, "missing", (gint64)report->missing);
    tp_json_integer(summary, "k", (gint64)fit->rank);
    tp_json_text(summary, "solver", report->solver);
    tp_json_text(summary, "init", report->init);
    tp_json_number(summary, "loss", fit->outcome.loss, LOSS_DIGITS);
    tp_json_number(summary, "penalty", fit->outcome.penalty, LOSS_DIGITS);
    tp_json_number(summary, "rms_residual", fit->rms_residual, DIGITS);
    tp_json_integer(summary, "iterations", (gint64)tp_count(&fit->outcome.trace, tp_nmf_step));
    tp_json_text(summary, "stopped_by", fit->outcome.stopped_by);
    tp_json_integer(summary, "runs", (gint64)fit->runs);
    tp_json_integer(summary, "best_run", (gint64)fit->best_run + 1);
    tp_json_number(summary, "cophenetic_correlation", fit->stability, 6);
    json_object *sizes = tp_json_array(summary, "cluster_sizes"),
                *notes = tp_json_array(summary, "notes");
    for (size_t a = 0; a < fit->rank; a++)
        tp_json_integer(sizes, NULL, (gint64)tp_cluster_size(fit, a));
    for (guint i = 0; i < tp_notes(context)->len; i++)
        tp_json_text(notes, NULL, tp_notes(context)->pdata[i]);
    if (report->crosstabs_count)
        add_crosstabs(summary, report);
    add_trace(summary, &fit->outcome.trace);
    tp_json_write(out, summary, TRUE);
}

static const struct {
    const char *name;
    void (*write)(const tp_factor_report *report, tp_buffer *out);
} tables[] = {{"H.csv", write_h}, {"W.csv", write_w}, {"rows.csv", write_rows}};

typedef struct {
    const tp_factor_report *report;
    tp_buffer *files[G_N_ELEMENTS(tables)];
} writing;

static gboolean write_table(void *data, size_t index, int worker, GError **error)
{
    const writing *self = data;
    tp_csv_begin(self->files[index]);
    tables[index].write(self->report, self->files[index]);
    return TRUE;
}

gboolean tp_write_factors(tp_context *context, const tp_factor_report *report, tp_output *output,
                          GError **error)
{
    writing self = {report};
    tp_progress(context, "Writing results", -1);
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        self.files[i] = tp_output_file(output, tables[i].name);
    write_summary(context, report, tp_output_file(output, TP_SUMMARY_FILE));
    return tp_parallel(context, G_N_ELEMENTS(tables), write_table, &self, error);
}
