/* The table of solvers, and the options that choose a method. */
#include "base/tuning.h"
#include "nmf/solver.h"

#define LOSS_NAMES "frobenius|kl"
#define SOLVER_NAMES "auto|hals|mu|als|pg|active-set|bpp|newton|momentum"
#define INIT_NAMES "auto|nndsvd|nndsvda|nndsvdar|random|random-vcol"

/* The first that can do a job is its default. */
static const tp_solver *const solvers[] = {
    &tp_hals_solver, &tp_momentum_solver, &tp_mu_solver,         &tp_newton_solver,
    &tp_als_solver,  &tp_pg_solver,       &tp_active_set_solver, &tp_bpp_solver,
};

static const tp_option method_options[] = {
    {"loss", TP_CHOICE, offsetof(tp_nmf_method, loss), LOSS_NAMES, "frobenius",
     .help = "Minimise squared errors, or the Kullback-Leibler divergence, which suits counts"},
    {"solver", TP_CHOICE, offsetof(tp_nmf_method, solver), SOLVER_NAMES, "auto",
     .help = "The algorithm; auto is hals, or momentum for --loss kl"},
    {"init", TP_CHOICE, offsetof(tp_nmf_method, init), INIT_NAMES, "auto",
     .help = "The start; auto is nndsvd, or nndsvda for mu and for --loss kl"},
    {"max-iter", TP_INTEGER, offsetof(tp_nmf_method, max_iter), "N",
     .help = "Stop the solver after N iterations", .min = 1, .max = 1e6},
    {0},
};

const tp_option_group tp_nmf_method_group = {"Solver", sizeof(tp_nmf_method), method_options};

static char *choice_name(const char *names, int place)
{
    g_auto(GStrv) all = g_strsplit(names, "|", -1);
    return g_strdup(all[place]);
}

static tp_iteration iteration_for(const tp_solver *solver, const tp_nmf_options *options)
{
    return (options->cell_weights ? solver->weighted : solver->plain)[options->method.loss];
}

static void refuse_solver(const tp_nmf_options *options, GError **error)
{
    g_autoptr(GString) others = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(solvers); i++) {
        g_autofree char *name = choice_name(SOLVER_NAMES, (int)solvers[i]->id);
        if (iteration_for(solvers[i], options))
            g_string_append_printf(others, "%s%s", others->len ? ", " : "", name);
    }
    g_autofree char *name = choice_name(SOLVER_NAMES, options->method.solver);
    g_autofree char *loss = choice_name(LOSS_NAMES, options->method.loss);
    tp_set_error(error, TP_ERROR_OPTION, "--solver %s cannot minimise --loss %s%s; these can: %s",
                 name, loss, options->cell_weights ? " with cell weights or missing cells" : "",
                 others->str);
}

const tp_solver *tp_find_solver(const tp_nmf_options *options, tp_iteration *iterate,
                                GError **error)
{
    const int wanted = options->method.solver;
    for (size_t i = 0; i < G_N_ELEMENTS(solvers); i++) {
        *iterate = iteration_for(solvers[i], options);
        if (*iterate && (wanted == TP_SOLVER_AUTO || wanted == (int)solvers[i]->id))
            return solvers[i];
    }
    refuse_solver(options, error);
    return NULL;
}

void tp_nmf_fix_h(tp_nmf_options *options, gboolean has_cell_weights)
{
    tp_nmf_method *method = &options->method;
    const gboolean is_kl = method->loss == TP_LOSS_KL;
    method->solver = !is_kl ? TP_SOLVER_HALS : has_cell_weights ? TP_SOLVER_MU : TP_SOLVER_NEWTON;
    /* Plain least squares are solved within one iteration. */
    method->max_iter = is_kl || has_cell_weights ? TP_FIXED_H_ITERATIONS : 1;
    options->tolerance = 0;
    options->fixed_h = TRUE;
}

gboolean tp_nmf_check(const tp_nmf_options *options, GError **error)
{
    tp_iteration iterate = NULL;
    return tp_find_solver(options, &iterate, error) != NULL;
}

char *tp_nmf_solver_name(const tp_nmf_options *options)
{
    tp_iteration iterate = NULL;
    const tp_solver *solver = tp_find_solver(options, &iterate, NULL);
    return choice_name(SOLVER_NAMES, solver ? (int)solver->id : options->method.solver);
}

char *tp_nmf_init_name(const tp_nmf_method *method)
{
    return choice_name(INIT_NAMES, (int)tp_nmf_init(method));
}
