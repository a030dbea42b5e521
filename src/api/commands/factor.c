/* topicle factor: NMF of any non-negative matrix. */
#include <math.h>

#include "api/destinations.h"
#include "api/factor/setup.h"
#include "base/output/output.h"
#include "report/tables/factors.h"

/* Rounded as it is printed, so that the table explains the choice. A single run counts as stable.
 */
static double rounded_stability(const tp_fit *fit)
{
    return isnan(fit->stability) ? 1 : round(fit->stability * 1000);
}

static size_t used_clusters(const tp_fit *fit)
{
    size_t used = 0;
    for (size_t a = 0; a < fit->rank; a++)
        used += tp_cluster_size(fit, a) > 0;
    return used;
}

/* Prefers the more stable rank, and of equals the one with more clusters. A single cluster is
 * trivially stable, so it ranks last. */
static gboolean is_better(const tp_fit *fit, const tp_fit *kept)
{
    if (used_clusters(fit) <= used_clusters(kept))
        return used_clusters(fit) > 1 && rounded_stability(fit) > rounded_stability(kept);
    return used_clusters(kept) <= 1 || rounded_stability(fit) >= rounded_stability(kept);
}

static tp_fit *fit_ranks(tp_context *context, const tp_factor_setup *setup,
                         tp_rank_result *crosstabs, GError **error)
{
    g_autoptr(tp_fit) kept = NULL;
    for (tp_fit_plan plan = setup->plan; plan.rank <= setup->most_rank; plan.rank++) {
        g_autoptr(tp_fit) fit = tp_fit_new(context, setup->problem, &plan, error);
        if (!fit)
            return NULL;
        *crosstabs++ =
            (tp_rank_result){fit->rank, fit->outcome.loss, fit->rms_residual, fit->stability};
        if (!kept || is_better(fit, kept)) {
            tp_fit_free(kept);
            kept = g_steal_pointer(&fit);
        }
        plan.solving.started = 0;
    }
    return g_steal_pointer(&kept);
}

static gboolean save(tp_context *context, const tp_destination *destination,
                     const tp_factor_report *report, GError **error)
{
    g_autoptr(tp_output) output = tp_output_begin(context, destination, error);
    return output && tp_write_factors(context, report, output, error) &&
           tp_output_commit(output, error);
}

static gboolean run(tp_call *call, GError **error)
{
    const tp_factor_options *options = tp_settings_values(call->settings, &tp_factor_option_group);
    g_auto(tp_factor_setup) setup = {0};
    g_auto(tp_matrix_file) matrix = {0};
    g_auto(tp_destination) destination = {0};
    if (call->arguments[1])
        return tp_fail(error, TP_ERROR_OPTION, "factor takes one matrix; \"%s\" is a second",
                       call->arguments[1]);
    if (!tp_factor_plan(call, &setup, error) ||
        !tp_choose_folder(call, options->folder, &tp_factor_files, options->force, &destination,
                          error) ||
        !tp_read_matrix(call->context, call->arguments[0],
                        tp_settings_values(call->settings, &tp_matrix_file_option_group), &matrix,
                        error))
        return FALSE;
    const size_t missing = matrix.values.missing;
    if (!tp_factor_pose(call, &matrix, &setup, error))
        return FALSE;
    const size_t ranks = setup.most_rank - setup.least_rank + 1;
    g_autofree tp_rank_result *crosstabs = g_new(tp_rank_result, ranks);
    g_autoptr(tp_fit) fit = fit_ranks(call->context, &setup, crosstabs, error);
    if (!fit)
        return FALSE;
    g_autofree char *solver = tp_nmf_solver_name(&setup.plan.solving);
    g_autofree char *init = tp_nmf_init_name(&setup.plan.solving.method);
    const tp_factor_report report = {&matrix,
                                     missing,
                                     fit,
                                     solver,
                                     options->w0 ? "given" : init,
                                     call->settings,
                                     crosstabs,
                                     ranks > 1 ? ranks : 0};
    if (options->folder && !save(call->context, &destination, &report, error))
        return FALSE;
    tp_print_factors(&report, call->out);
    return TRUE;
}

const tp_command tp_factor_command = {
    .info = {"factor", "MATRIX -k N",
             "Factorise any non-negative matrix, from CSV or Matrix Market",
             "topicle factor samples.csv -k 3 --weights relative -o factors"},
    .least_arguments = 1,
    .groups =
        (const tp_option_group *const[]){&tp_factor_option_group, &tp_nmf_method_group,
                                         &tp_matrix_file_option_group, &tp_job_option_group, NULL},
    .run = run,
};
