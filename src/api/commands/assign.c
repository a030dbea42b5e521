/* topicle assign: puts new documents into a saved model's topics. */
#include "api/commands/assign.h"

#include "api/folder.h"
#include "report/tables/assigned.h"

typedef struct {
    char *folder;
    gboolean force;
} assign_options;

static const tp_option output_options[] = {
    {"output", TP_STRING, offsetof(assign_options, folder), "DIR2",
     .help = "Save each document's topic in this folder, instead of printing it", .letters = "o",
     .common = TRUE, .unrecorded = TRUE},
    TP_FORCE_OPTION(offsetof(assign_options, force)),
    {0},
};

static const tp_option_group output_group = {"Results", sizeof(assign_options), output_options};

static const tp_option choice_options[] = {
    {"where", TP_LIST, offsetof(tp_text_options, where), "FIELD=VALUE",
     .help = "Assign only the documents with this value, or with != those without it"},
    {"years", TP_STRING, offsetof(tp_text_options, years), "A..B",
     .help = "Assign only the documents of these years"},
    {"metadata", TP_STRING, offsetof(tp_text_options, metadata), "FILE",
     .help = "Take fields from a table with a column of file names or ids"},
    {0},
};

static const tp_option_group choice_group = {"Documents", sizeof(tp_text_options), choice_options};

static void note_lapsed_choices(tp_call *call, const tp_model *model)
{
    for (const tp_option *option = choice_options; option->name; option++) {
        g_autofree char *value = tp_model_setting(model, option->name);
        if (value && !tp_settings_given(call->settings, option->name))
            tp_note(call->context,
                    "the model was made with --%s; give it again if it should apply here",
                    option->name);
    }
}

static gboolean save(tp_context *context, const tp_destination *destination,
                     const tp_assignment *assignment, GError **error)
{
    g_autoptr(tp_output) output = tp_output_begin(context, destination, error);
    return output && tp_write_assigned(context, assignment, output, error) &&
           tp_output_commit(output, error);
}

tp_assignment *tp_assign_call(tp_call *call, const tp_model *model, const char *const *inputs,
                              GError **error)
{
    const assign_options *options = tp_settings_values(call->settings, &output_group);
    g_auto(tp_destination) destination = {0};
    tp_call reading = *call;
    reading.arguments = inputs;
    if (!tp_choose_folder(&reading, options->folder, &tp_assigned_files, options->force,
                          &destination, error) ||
        (options->folder && tp_model_is_split(model) &&
         !tp_destination_check_file(&destination, "passages.csv", error)) ||
        !tp_model_restore(model, &tp_read_option_group, call->settings, error))
        return NULL;
    note_lapsed_choices(call, model);
    g_autoptr(tp_assignment) assignment =
        tp_assign(call->context, model, tp_settings_values(call->settings, &tp_read_option_group),
                  tp_settings_values(call->settings, &choice_group), inputs, error);
    return assignment && (!options->folder || save(call->context, &destination, assignment, error))
               ? g_steal_pointer(&assignment)
               : NULL;
}

static gboolean run(tp_call *call, GError **error)
{
    const assign_options *options = tp_settings_values(call->settings, &output_group);
    g_autoptr(tp_model) model = tp_open_results(call->context, call->arguments[0], error);
    g_autoptr(tp_assignment) assignment =
        model ? tp_assign_call(call, model, call->arguments + 1, error) : NULL;
    if (!assignment)
        return FALSE;
    if (!options->folder)
        return tp_print_assigned_documents(call->context, assignment, call->out, error);
    tp_print_assigned_topics(assignment, call->out);
    return TRUE;
}

const tp_command tp_assign_command = {
    .info = {"assign", "DIR INPUT...", "Put new documents into saved topics",
             "topicle assign topics this-month.nbib -o new"},
    .least_arguments = 2,
    .groups = (const tp_option_group *const[]){&output_group, &choice_group, &tp_read_option_group,
                                               &tp_job_option_group, NULL},
    .run = run,
};
