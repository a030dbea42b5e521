/* What `topicle factor` prints. */
#include <math.h>

#include "report/tables/factors.h"
#include "report/terminal/columns.h"

enum {
    LEADING_COLUMNS = 5,
    NAME_COLUMNS = 14,
};

static void print_shape(const tp_factor_report *report, tp_buffer *out)
{
    const tp_matrix *x = report->fit->problem->x;
    const tp_matrix_file *matrix = report->matrix;
    char rows[32], columns[32];
    tp_printf(out, "%s × %s matrix", tp_grouped(x->rows, rows), tp_grouped(x->columns, columns));
    if (report->missing)
        tp_printf(out, ", %s missing", tp_grouped(report->missing, rows));
    for (size_t place = 0; place < MIN(matrix->carried_count, (size_t)LEADING_COLUMNS); place++) {
        const char *heading = tp_name(&matrix->text, matrix->carried[place]);
        tp_put(out, place ? ", " : "; kept as text: ");
        tp_put_visible(out, *heading ? heading : "a column", NAME_COLUMNS);
    }
    tp_put(out, matrix->carried_count > LEADING_COLUMNS ? " and more\n" : "\n");
}

static void print_crosstabs(const tp_factor_report *report, tp_buffer *out)
{
    tp_printf(out, "\n%5s %14s %14s %10s\n", "k", "loss", "RMS residual", "stability");
    for (size_t i = 0; i < report->crosstabs_count; i++) {
        const tp_rank_result *result = &report->crosstabs[i];
        tp_printf(out, "%5zu %14.7g %14.6g", result->rank, result->loss, result->rms_residual);
        if (!isnan(result->stability))
            tp_printf(out, " %10.3f", result->stability);
        tp_put(out, result->rank == report->fit->rank ? "  kept\n" : "\n");
    }
    tp_put_char(out, '\n');
}

/* The columns in which a component is largest, in the weighted space. */
static void print_leading_columns(const tp_factor_report *report, size_t a, tp_buffer *out)
{
    const tp_dense *h = report->fit->factors->h;
    size_t leaders[LEADING_COLUMNS + 1], count = 0;
    for (size_t column = 0; column < h->rows; column++) {
        const float value = tp_dense_row(h, column)[a];
        size_t place = count;
        for (; place > 0 && value > tp_dense_row(h, leaders[place - 1])[a]; place--)
            leaders[place] = leaders[place - 1];
        leaders[place] = column;
        count += count < LEADING_COLUMNS;
    }
    for (size_t i = 0;
         i < count && tp_dense_row(h, leaders[i])[a] > 1e-3F * tp_dense_row(h, leaders[0])[a];
         i++) {
        char spare[24];
        tp_put(out, i ? ", " : "  ");
        tp_put_visible(out, tp_line_name(report->matrix, TP_COLUMNS, leaders[i], spare),
                       NAME_COLUMNS);
    }
}

void tp_print_factors(const tp_factor_report *report, tp_buffer *out)
{
    const tp_fit *fit = report->fit;
    const size_t iterations = tp_count(&fit->outcome.trace, tp_nmf_step);
    print_shape(report, out);
    if (report->crosstabs_count)
        print_crosstabs(report, out);
    tp_printf(out, "Rank %zu: loss %.7g, RMS residual %.6g (%s, %zu iteration%s, stopped by %s)\n",
              fit->rank, fit->outcome.loss, fit->rms_residual, report->solver, iterations,
              iterations == 1 ? "" : "s", fit->outcome.stopped_by);
    if (fit->runs > 1)
        tp_printf(out,
                  "Best of %zu runs; stability %.3f (cophenetic correlation; 1 if all agree)\n",
                  fit->runs, fit->stability);
    tp_printf(out, "\n%7s %9s  %s\n", "cluster", "rows", "leading columns");
    for (size_t a = 0; a < fit->rank; a++) {
        char size[32];
        tp_printf(out, "%7zu %9s", a + 1, tp_grouped(tp_cluster_size(fit, a), size));
        print_leading_columns(report, a, out);
        tp_put_char(out, '\n');
    }
}
