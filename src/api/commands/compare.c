/* topicle compare: every method on the same terms. */
#include "api/destinations.h"
#include "api/training.h"
#include "read/read.h"
#include "report/comparison.h"
#include "text/options.h"
#include "topics/trends/fields.h"

enum {
    KEYWORDS = 10,
};

typedef struct {
    char *folder, *labels, *methods;
    gboolean force;
} compare_options;

static const tp_option own_options[] = {
    {"output", TP_STRING, offsetof(compare_options, folder), "DIR",
     .help = "Save the page and the tables in this folder", .letters = "o", .common = TRUE,
     .unrecorded = TRUE},
    {"labels", TP_STRING, offsetof(compare_options, labels), "FIELD",
     .help = "Also score the topics against the known classes in this field", .common = TRUE},
    {"methods", TP_STRING, offsetof(compare_options, methods), "LIST",
     "weighted-nmf,nmf,kmeans,lda,lsi",
     .help = "The methods to run; topics are matched with those of the first"},
    TP_FORCE_OPTION(offsetof(compare_options, force)),
    {0},
};

static const tp_option_group own_group = {"Comparison", sizeof(compare_options), own_options};

typedef struct {
    tp_method_id ids[TP_METHOD_COUNT];
    size_t count;
    unsigned bits;
} method_list;

static gboolean parse_methods(const char *text, method_list *list, GError **error)
{
    g_auto(GStrv) names = g_strsplit_set(text, ",; ", -1);
    for (char **name = names; *name; name++) {
        tp_method_id id = 0;
        while (id < TP_METHOD_COUNT && g_ascii_strcasecmp(*name, tp_method_at(id)->name) != 0)
            id++;
        if (id == TP_METHOD_COUNT && **name)
            return tp_fail(error, TP_ERROR_OPTION,
                           "--methods takes any of weighted-nmf, nmf, kmeans, lda and lsi, not "
                           "\"%s\"",
                           *name);
        if (id < TP_METHOD_COUNT && !(list->bits >> id & 1)) {
            list->ids[list->count++] = id;
            list->bits |= 1U << id;
        }
    }
    return list->count || tp_fail(error, TP_ERROR_OPTION, "--methods needs at least one method");
}

static gboolean run(tp_call *call, GError **error)
{
    const compare_options *options = tp_settings_values(call->settings, &own_group);
    g_auto(tp_training) training = {0};
    method_list methods = {0};
    if (!parse_methods(options->methods, &methods, error) ||
        !tp_training_plan(call, methods.bits, &training, error))
        return FALSE;
    if (training.count.least < training.count.most)
        return tp_fail(error, TP_ERROR_OPTION,
                       "compare takes one number of topics; cluster -k %zu..%zu helps to choose it",
                       training.count.least, training.count.most);
    tp_model *model = training.model;
    model->keywords = training.fitting.options->top ? training.fitting.options->top : KEYWORDS;
    g_auto(tp_destination) destination = {0};
    if (!tp_choose_folder(call, options->folder, &tp_comparison_files, options->force, &destination,
                          error) ||
        !tp_training_prepare(call, &training, error) ||
        !tp_check_fields(call->context, model->data.corpus, "labels",
                         (const char *const[]){options->labels, NULL}, error))
        return FALSE;
    g_autoptr(tp_comparison) comparison =
        tp_compare(call->context, model, &training.fitting, training.count.most, methods.ids,
                   methods.count, options->labels, error);
    if (!comparison)
        return FALSE;
    tp_record_call(call, "compare", model);
    if (options->folder) {
        g_autoptr(tp_output) output = tp_output_begin(call->context, &destination, error);
        if (!output || !tp_write_comparison(call->context, comparison, output, error) ||
            !tp_output_commit(output, error))
            return FALSE;
    }
    tp_print_comparison(comparison, call->out);
    return TRUE;
}

const tp_command tp_compare_command = {
    .info = {"compare", "INPUT...", "Set weighted NMF beside plain NMF, k-means, LDA and LSI",
             "topicle compare speeches.csv -k 20 -o comparison"},
    .least_arguments = 1,
    .groups =
        (const tp_option_group *const[]){&own_group, &tp_topic_option_group, &tp_text_option_group,
                                         &tp_read_option_group, &tp_matrix_option_group,
                                         &tp_nmf_method_group, &tp_job_option_group, NULL},
    .run = run,
};
