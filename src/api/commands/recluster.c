#include "api/commands/recluster.h"

#include "read/read.h"

static gboolean is_default(const tp_option *option, json_object *value)
{
    if (option->kind == TP_FLAG)
        return !json_object_get_boolean(value);
    if (value && (option->kind == TP_INTEGER || option->kind == TP_NUMBER))
        return json_object_get_double(value) ==
               g_ascii_strtod(option->fallback ? option->fallback : "0", NULL);
    return !value || g_strcmp0(json_object_get_string(value), option->fallback) == 0;
}

/* The last update has the last word on which documents count. */
static json_object *recorded_settings(const tp_model *model)
{
    json_object *recorded = tp_parse_json(model->settings);
    g_autoptr(json_object) last =
        model->update_count ? tp_parse_json(model->updates[model->update_count - 1].settings)
                            : NULL;
    for (const char *const *name = (const char *const[]){"where", "years", NULL}; last && *name;
         name++)
        json_object_object_add(recorded, *name,
                               json_object_get(json_object_object_get(last, *name)));
    return recorded;
}

/* Options at their defaults stay unset, so that the recorded command stays short. An empty list of
 * words, "{}", stands for none. */
static gboolean restore_group(json_object *recorded, const tp_option_group *group,
                              tp_settings *settings, GError **error)
{
    for (const tp_option *option = group->options; option->name; option++) {
        const char *given = tp_settings_text(settings, option->name);
        json_object *value = json_object_object_get(recorded, option->name);
        if (given && g_regex_match_simple("^\\{ *}$", given, G_REGEX_RAW, 0))
            tp_settings_unset(settings, option->name);
        else if (!tp_settings_given(settings, option->name) && !is_default(option, value) &&
                 !tp_settings_set_json(settings, option->name, value, error))
            return FALSE;
    }
    return TRUE;
}

/* The inputs as the model's command named them, which may be shorter than the list of its files. */
static GStrv recorded_inputs(const tp_model *model)
{
    g_autoptr(GStrvBuilder) inputs = g_strv_builder_new();
    g_auto(GStrv) words = NULL;
    if (!model->update_count && g_str_has_prefix(model->command, "topicle cluster ") &&
        g_shell_parse_argv(model->command, NULL, &words, NULL) && words[2] && *words[2] != '-')
        for (char **word = words + 2; *word && **word != '-'; word++)
            g_strv_builder_add(inputs, *word);
    else
        for (uint32_t i = 0; i < model->data.corpus->sources.count; i++)
            g_strv_builder_add(inputs, tp_name(&model->data.corpus->sources, i));
    return g_strv_builder_end(inputs);
}

tp_model *tp_recluster_call(const tp_call *call, const tp_model *model, GError **error)
{
    const tp_command *cluster = tp_find_command("cluster");
    g_autofree char *no_text = tp_model_setting(model, "no-text");
    if (no_text)
        return tp_fail_null(error, TP_ERROR_INPUT,
                            "this model was saved without its text, so its topics can be found "
                            "anew only from the original files");
    g_autoptr(json_object) recorded = recorded_settings(model);
    for (const tp_option_group *const *group = cluster->groups; *group; group++)
        if (!restore_group(recorded, *group, call->settings, error))
            return NULL;
    tp_read_options *reading = tp_settings_values(call->settings, &tp_read_option_group);
    g_auto(GStrv) inputs = recorded_inputs(model);
    g_autoptr(tp_model) made = NULL;
    tp_call own = *call;
    own.arguments = (const char *const *)inputs;
    own.model = &made;
    reading->stored = model->data.corpus;
    const gboolean done = cluster->run(&own, error);
    reading->stored = NULL;
    return done ? g_steal_pointer(&made) : NULL;
}
