/* topicle app: runs the server of src/app until it is interrupted. */
#include "app/app.h"

#include "api/commands/command.h"
#include "base/embedded.h"
#include "fetch/pubmed.h"
#include "report/json.h"

enum {
    NAP = 50000, /* microseconds */
};

typedef struct {
    gint64 port;
    gboolean no_browser;
} serving_options;

static const tp_option option_table[] = {
    {"port", TP_INTEGER, offsetof(serving_options, port), "N",
     .help = "Listen on this port, instead of any that is free", .max = 65535, .common = TRUE},
    {"no-browser", TP_FLAG, offsetof(serving_options, no_browser),
     .help = "Only print the address, and open no browser", .common = TRUE},
    {0},
};

static const tp_option_group serving_group = {"Serving", sizeof(serving_options), option_table};

static json_object *connection_options(const tp_settings *settings)
{
    json_object *options = json_object_new_object();
    for (const tp_option *option = tp_eutils_option_group.options; option->name; option++)
        tp_json_text(options, option->name, tp_settings_text(settings, option->name));
    return options;
}

static gboolean check_folder(const char *const *arguments, GError **error)
{
    if (arguments[0] && (arguments[1] || !*arguments[0]))
        return tp_fail(error, TP_ERROR_OPTION, "app takes one folder, or none");
    return !arguments[0] || !g_file_test(arguments[0], G_FILE_TEST_EXISTS) ||
           g_file_test(arguments[0], G_FILE_TEST_IS_DIR) ||
           tp_fail(error, TP_ERROR_OPTION,
                   "%s is no folder; run topicle app alone, and drop the file on its page",
                   arguments[0]);
}

static void serve(const tp_call *call, app_server *server)
{
    const serving_options *options = tp_settings_values(call->settings, &serving_group);
    if (!options->no_browser && !app_open_browser(server, NULL))
        tp_note(call->context, "found no way to open a browser, so open the address yourself");
    tp_note(call->context, "the app is running; every change is saved, and Ctrl+C stops it");
    while (tp_keep_going(call->context, NULL)) {
        g_autoptr(GError) failure = NULL;
        g_usleep(NAP);
        if (!app_tend(server, &failure))
            tp_note(call->context,
                    "the edits are saved, but the tables and the report lack them: %s",
                    failure->message);
    }
}

static gboolean run(tp_call *call, GError **error)
{
    const serving_options *serving = tp_settings_values(call->settings, &serving_group);
    g_autoptr(json_object) connection = connection_options(call->settings);
    const app_options options = {.folder = call->arguments[0],
                                 .port = (int)serving->port,
                                 .connection = json_object_get_string(connection),
                                 .page = tp_embedded("src/page/app.html"),
                                 .script = tp_embedded("page/app.js"),
                                 .style = tp_embedded("page/app.css")};
    app_server *server = check_folder(call->arguments, error) ? app_start(&options, error) : NULL;
    if (!server)
        return FALSE;
    tp_listener *listener = tp_context_listener(call->context);
    listener->unfinished_outputs++; /* so that an interrupted process waits for the last save */
    tp_printf(call->out, "%s\n", app_address(server));
    const gboolean is_announced = tp_buffer_finish(call->out, error);
    if (is_announced)
        serve(call, server);
    app_stop(server);
    listener->unfinished_outputs--;
    return is_announced;
}

const tp_command tp_app_command = {
    .info = {"app", "[DIR]", "Find and correct topics in your browser", "topicle app my-review"},
    .groups = (const tp_option_group *const[]){&serving_group, &tp_eutils_option_group,
                                               &tp_job_option_group, NULL},
    .run = run,
};
