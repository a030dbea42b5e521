/* topicle matrix: the weighted matrix V, and M, for other programs. */
#include "api/destinations.h"
#include "api/prepare.h"
#include "base/error.h"
#include "read/read.h"
#include "report/tables/term_matrix.h"
#include "text/options.h"

typedef struct {
    char *folder;
    gboolean force;
} matrix_options;

static const tp_option output_options[] = {
    {"output", TP_STRING, offsetof(matrix_options, folder), "DIR",
     .help = "Save the matrix, its terms, its documents and M in this folder", .letters = "o",
     .common = TRUE, .unrecorded = TRUE},
    TP_FORCE_OPTION(offsetof(matrix_options, force)),
    {0},
};

static const tp_option_group output_group = {"Results", sizeof(matrix_options), output_options};

static gboolean run(tp_call *call, GError **error)
{
    const matrix_options *options = tp_settings_values(call->settings, &output_group);
    if (!options->folder)
        return tp_fail(error, TP_ERROR_OPTION, "matrix needs a folder to write to: add -o DIR");
    g_auto(tp_dataset) data = {0};
    g_auto(tp_prepared) prepared = {0};
    g_auto(tp_destination) destination = {0};
    if (!tp_choose_folder(call, options->folder, &tp_matrix_files, options->force, &destination,
                          error) ||
        !tp_prepare(call, FALSE, (tp_sampling){1, SIZE_MAX}, &data, &prepared, error))
        return FALSE;
    g_autoptr(tp_output) output = tp_output_begin(call->context, &destination, error);
    if (!output ||
        !tp_write_term_matrix(call->context, &data, &prepared.weighting, output, error) ||
        !tp_output_commit(output, error))
        return FALSE;
    tp_printf(call->out, "%zu rows, %zu terms\n", data.counts->rows, data.counts->columns);
    return TRUE;
}

const tp_command tp_matrix_command = {
    .info = {"matrix", "INPUT...", "Save the weighted document-term matrix for other programs",
             "topicle matrix abstracts.csv -o matrix"},
    .least_arguments = 1,
    .groups = (const tp_option_group *const[]){&output_group, &tp_text_option_group,
                                               &tp_read_option_group, &tp_matrix_option_group,
                                               &tp_job_option_group, NULL},
    .run = run,
};
