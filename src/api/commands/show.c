/* topicle show: looks into a saved model. */
#include "api/folder.h"
#include "api/requests/request.h"

static const tp_option option_table[] = {{"json", TP_FLAG, .help = "Answer in JSON"}, {0}};
static const tp_option_group output_group = {"Results", sizeof(gboolean), option_table};

static gboolean run(tp_call *call, GError **error)
{
    if (!tp_check_question(call->settings, error))
        return FALSE;
    if (call->arguments[1])
        return tp_fail(
            error, TP_ERROR_OPTION,
            "show takes one folder, so \"%s\" is too much; put quotes around several words",
            call->arguments[1]);
    g_autoptr(tp_model) model = tp_open_results(call->context, call->arguments[0], error);
    g_autoptr(json_object) json =
        tp_settings_text(call->settings, "json") ? json_object_new_object() : NULL;
    if (!model ||
        !tp_ask(&(tp_response){call->context, model, json, call->out}, call->settings, error))
        return FALSE;
    if (json)
        tp_json_write(call->out, json, TRUE);
    return TRUE;
}

const tp_command tp_show_command = {
    .info = {"show", "DIR", "Look into saved topics, their documents and their words",
             "topicle show topics --topic 3"},
    .least_arguments = 1,
    .groups = (const tp_option_group *const[]){&tp_question_option_group, &output_group,
                                               &tp_job_option_group, NULL},
    .run = run,
};
