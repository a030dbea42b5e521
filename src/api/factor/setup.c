#include "api/factor/setup.h"

#include "base/output/destination.h"
#include "read/matrices/companions.h"

enum {
    ITERATIONS = 1000,
    RANGE_RESTARTS = 10,
};

#define FIELD(name) offsetof(tp_factor_options, name)

static const tp_option factor_options[] = {
    {"rank", TP_STRING, FIELD(rank), "N|A..B",
     .help = "How many components to find; a range such as 2..10 compares ranks", .letters = "kr",
     .common = TRUE},
    {"output", TP_STRING, FIELD(folder), "DIR",
     .help = "Save W, H, each row's cluster and a summary in this folder", .letters = "o",
     .common = TRUE, .unrecorded = TRUE},
    {"weights", TP_STRING, FIELD(weights), "relative|FILE",
     .help = "Weigh the columns: relative evens out measurements on different scales",
     .common = TRUE},
    {"restarts", TP_INTEGER, FIELD(restarts), "N",
     .help = "Keep the best of N runs, and say how well they agree (default: 1, or 10 for a range)",
     .min = 1, .max = 10000, .common = TRUE},
    {"cell-weights", TP_STRING, FIELD(cell_weights), "MATRIX",
     .help = "Give each cell its own weight, with the solver hals or mu"},
    {"w0", TP_STRING, FIELD(w0), "MATRIX", .help = "Start from this W, with --h0"},
    {"h0", TP_STRING, FIELD(h0), "MATRIX", .help = "Start from this H, with --w0"},
    {"tol", TP_NUMBER, FIELD(tolerance), "X",
     .help = "Stop once iterations gain less than this share of the loss (default: 1e-6; 1e-5 "
             "for kl); for pg, once the projected gradient has shrunk to this share (1e-4)",
     .max = 1},
    {"time-limit", TP_NUMBER, FIELD(time_limit), "SECONDS",
     .help = "Stop each rank's runs after this long", .min = 1e-9, .max = 1e9},
    {"l1", TP_NUMBER, FIELD(l1), "X", "0",
     .help = "Add X times the sum of W and H to the loss, for sparser factors", .max = 1e30},
    {"l2", TP_NUMBER, FIELD(l2), "X", "0",
     .help = "Add X times the sum of their squares, for smaller factors", .max = 1e30},
    {"normalize-w", TP_FLAG, FIELD(normalize_w),
     .help = "Make W's columns sum to 1, as Lee and Seung do"},
    {"textbook", TP_FLAG, FIELD(textbook),
     .help = "Leave out the warm-up of the default start, and the acceleration of hals"},
    {"seed", TP_INTEGER, FIELD(seed), "N", "0", .help = "Seed the random numbers", .max = 9e15},
    TP_FORCE_OPTION(FIELD(force)),
    {0},
};

const tp_option_group tp_factor_option_group = {"Factors", sizeof(tp_factor_options),
                                                factor_options};

static const tp_option file_options[] = {
    {"header", TP_CHOICE, offsetof(tp_matrix_file_options, header), "auto|yes|no", "auto",
     .help = "Whether the table's first row names its columns"},
    {"text-column", TP_LIST, offsetof(tp_matrix_file_options, text_columns), "NAME",
     .help = "Keep this column, by name or number, out of the matrix; may be repeated"},
    {"encoding", TP_STRING, offsetof(tp_matrix_file_options, encoding), "NAME",
     .help = "The encoding of files that are not UTF-8, such as windows-1252"},
    {0},
};

const tp_option_group tp_matrix_file_option_group = {"Reading", sizeof(tp_matrix_file_options),
                                                     file_options};

static gboolean parse_ranks(const char *text, tp_factor_setup *setup, GError **error)
{
    guint64 least = 0, most = 0;
    if (!tp_parse_range(text, TP_MOST_RANK, &least, &most))
        return tp_fail(error, TP_ERROR_OPTION,
                       "-k takes a whole number from 1 to %d, or a range such as 2..10; not \"%s\"",
                       TP_MOST_RANK, text);
    setup->least_rank = least;
    setup->most_rank = most;
    return TRUE;
}

static double default_tolerance(const tp_nmf_method *method)
{
    if (method->solver == TP_SOLVER_PG)
        return 1e-4;
    return method->loss == TP_LOSS_KL ? 1e-5 : 1e-6;
}

/* Whether the solver and the start are the loss's own, by name or not. */
static gboolean is_default(const tp_nmf_method *method)
{
    const int solver = method->loss == TP_LOSS_KL ? TP_SOLVER_MOMENTUM : TP_SOLVER_HALS;
    return (method->solver == TP_SOLVER_AUTO || method->solver == solver) &&
           tp_nmf_init(method) == tp_nmf_init(&(tp_nmf_method){method->loss});
}

/* Why the options do not go together, or NULL. */
static const char *find_conflict(const tp_factor_options *options, const tp_factor_setup *setup)
{
    if (!options->w0 != !options->h0)
        return "--w0 and --h0 go together";
    if (options->w0 && setup->least_rank < setup->most_rank)
        return "--w0 and --h0 are for one rank, not a range";
    if (options->w0 && setup->plan.solving.method.init != TP_INIT_AUTO && setup->plan.restarts == 1)
        return "give either --init, or --w0 and --h0";
    if (options->normalize_w && (options->l1 > 0 || options->l2 > 0))
        return "--normalize-w cannot go with --l1 or --l2, which set the scale of W themselves";
    if (!options->w0 && !setup->most_rank)
        return "factor needs -k N, the number of components; to compare several, try -k 2..10";
    return NULL;
}

gboolean tp_factor_plan(const tp_call *call, tp_factor_setup *setup, GError **error)
{
    const tp_factor_options *options = tp_settings_values(call->settings, &tp_factor_option_group);
    tp_nmf_method method =
        *(tp_nmf_method *)tp_settings_values(call->settings, &tp_nmf_method_group);
    if (!setup->most_rank && options->rank && !parse_ranks(options->rank, setup, error))
        return FALSE;
    const size_t restarts = setup->least_rank < setup->most_rank ? RANGE_RESTARTS : 1;
    const gboolean own_tolerance = tp_settings_given(call->settings, "tol");
    method.max_iter = method.max_iter ? method.max_iter : ITERATIONS;
    setup->plan = (tp_fit_plan){
        {method,
         own_tolerance ? options->tolerance : default_tolerance(&method),
         options->time_limit,
         {options->l1, options->l1},
         {options->l2, options->l2}},
        .restarts = options->restarts ? (size_t)options->restarts : restarts,
        .seed = (uint64_t)options->seed,
        .normalise_w = options->normalize_w,
        .warm_up = !options->textbook && is_default(&method),
    };
    setup->plan.solving.accelerated = !options->textbook;
    const char *conflict = find_conflict(options, setup);
    if (conflict)
        return tp_fail(error, TP_ERROR_OPTION, "%s", conflict);
    return tp_nmf_check(&setup->plan.solving, error);
}

static gboolean read_start(tp_context *context, const tp_factor_options *options,
                           const char *encoding, const tp_matrix_file *matrix,
                           tp_factor_setup *setup, GError **error)
{
    const tp_companion w = {"--w0", {0, setup->most_rank}, {TRUE, FALSE}};
    if (!tp_read_companion(context, options->w0, encoding, matrix, &w, &setup->w0, error))
        return FALSE;
    const tp_companion h = {"--h0", {setup->w0.columns, 0}, {FALSE, TRUE}};
    setup->least_rank = setup->most_rank = setup->w0.columns;
    setup->plan.w0 = &setup->w0;
    setup->plan.h0 = &setup->h0;
    return tp_read_companion(context, options->h0, encoding, matrix, &h, &setup->h0, error);
}

gboolean tp_factor_pose(const tp_call *call, tp_matrix_file *matrix, tp_factor_setup *setup,
                        GError **error)
{
    tp_context *context = call->context;
    const tp_factor_options *options = tp_settings_values(call->settings, &tp_factor_option_group);
    const tp_matrix_file_options *reading =
        tp_settings_values(call->settings, &tp_matrix_file_option_group);
    const gboolean relative =
        options->weights && g_ascii_strcasecmp(options->weights, "relative") == 0;
    const tp_companion each_cell = {"--cell-weights", .shared = {TRUE, TRUE}, .gaps_allowed = TRUE};
    g_autofree double *columns = NULL;
    tp_values *cells = &setup->cell_weights;
    if (options->cell_weights)
        tp_values_clear(cells);
    if ((options->w0 && !read_start(context, options, reading->encoding, matrix, setup, error)) ||
        !tp_fit_check_size(matrix->values.rows, matrix->values.columns, setup->most_rank, error) ||
        (options->weights && !relative &&
         !(columns = tp_read_column_weights(context, options->weights, reading->encoding, matrix,
                                            error))) ||
        (options->cell_weights &&
         !tp_read_companion(context, options->cell_weights, reading->encoding, matrix, &each_cell,
                            cells, error)))
        return FALSE;
    tp_nmf_options *solving = &setup->plan.solving;
    const tp_weights weights = {columns ? columns : setup->column_weights, relative,
                                cells->rows ? cells : NULL};
    setup->plan.rank = setup->least_rank;
    solving->started = g_get_monotonic_time();
    setup->problem =
        tp_problem_new(context, &matrix->values, &weights, (tp_loss)solving->method.loss, error);
    tp_values_clear(cells);
    if (!setup->problem)
        return FALSE;
    solving->cell_weights = setup->problem->cell_weights;
    if (setup->problem->counted_cells == 0)
        return tp_fail(error, TP_ERROR_INPUT,
                       "every cell of the matrix is missing or has weight 0");
    return tp_nmf_check(solving, error);
}

void tp_factor_setup_clear(tp_factor_setup *setup)
{
    tp_problem_free(setup->problem);
    tp_values_clear(&setup->w0);
    tp_values_clear(&setup->h0);
    tp_values_clear(&setup->cell_weights);
}
