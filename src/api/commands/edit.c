/* topicle edit: corrects a saved model, and rewrites the files beside it. */
#include "api/folder.h"
#include "api/requests/request.h"

typedef struct {
    gboolean json, force;
} output_options;

static const tp_option option_table[] = {
    {"json", TP_FLAG, offsetof(output_options, json), .help = "Answer in JSON"},
    TP_FORCE_OPTION(offsetof(output_options, force)),
    {0},
};

static const tp_option_group output_group = {"Results", sizeof(output_options), option_table};

/* The folder is locked before its model is read, so that an edit builds on any before it. */
static gboolean edit_folder(const tp_call *call, const tp_destination *destination,
                            tp_response response, GError **error)
{
    tp_context *context = call->context;
    g_autoptr(tp_model) model = NULL, edited = NULL;
    g_auto(tp_saving) saving = {tp_output_begin(context, destination, error)};
    return saving.output &&
           (response.model = model = tp_model_open(context, destination->folder, error)) &&
           tp_saving_add_model(context, &saving, &model->data, error) &&
           (edited = tp_apply_edit(&response, call->arguments + 1, call->settings, error)) &&
           tp_saving_commit(context, &saving, edited, error);
}

static gboolean run(tp_call *call, GError **error)
{
    const output_options *options = tp_settings_values(call->settings, &output_group);
    g_autofree char *folder = tp_check_edit(call->arguments + 1, call->settings, error)
                                  ? tp_results_folder(call->arguments[0], error)
                                  : NULL;
    if (!folder)
        return FALSE;
    g_auto(tp_destination) destination = {0};
    tp_destination_set_folder(&destination, folder, &tp_revised_files, options->force);
    g_autoptr(json_object) json = options->json ? json_object_new_object() : NULL;
    g_auto(tp_buffer) text = {0}; /* printed only once the edit is saved */
    if (!edit_folder(call, &destination, (tp_response){call->context, NULL, json, &text}, error))
        return FALSE;
    if (json)
        tp_json_write(&text, json, TRUE);
    tp_put_bytes(call->out, text.data, text.length);
    return TRUE;
}

const tp_command tp_edit_command = {
    .info = {"edit",
             "DIR rename N NAME | merge N M... | split N | raise N.M | move ID... N | discard N | "
             "same PAIR | different PAIR | undo",
             "Rename, merge, split or discard saved topics, or move documents",
             "topicle edit topics merge 3 7"},
    .least_arguments = 2,
    .groups = (const tp_option_group *const[]){&tp_edit_option_group, &output_group,
                                               &tp_job_option_group, NULL},
    .run = run,
};
