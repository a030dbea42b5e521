#include "base/settings.h"

#include <string.h>

struct tp_settings {
    const tp_option_group *const *groups;
    GPtrArray *structs; /* one for each group */
    GHashTable *given;  /* an option's name to a NULL-terminated GPtrArray of its values */
};

static gboolean parse_number(const tp_option *option, const char *text, void *field, GError **error)
{
    char *end = NULL;
    double number = g_ascii_strtod(text, &end);
    gboolean whole = option->kind == TP_INTEGER;
    if (end == text || *end || !(number >= option->min && number <= option->max) ||
        (whole && number != (double)(gint64)number))
        return tp_fail(error, TP_ERROR_OPTION,
                       "--%s takes a %snumber from %.15g to %.15g, not \"%s\"", option->name,
                       whole ? "whole " : "", option->min, option->max, text);
    if (whole)
        *(gint64 *)field = (gint64)number;
    else
        *(double *)field = number;
    return TRUE;
}

gboolean tp_parse_range(const char *text, guint64 limit, guint64 *least, guint64 *most)
{
    g_auto(GStrv) ends = g_strsplit(text, "..", 2);
    return ends[0] && g_ascii_string_to_unsigned(ends[0], 10, 1, limit, least, NULL) &&
           g_ascii_string_to_unsigned(ends[ends[1] != NULL], 10, *least, limit, most, NULL);
}

static gboolean parse_choice(const tp_option *option, const char *choices, const char *text,
                             int *field, GError **error)
{
    g_auto(GStrv) names = g_strsplit(choices, "|", -1);
    for (int i = 0; names[i]; i++) {
        if (g_ascii_strcasecmp(names[i], text) == 0) {
            *field = i;
            return TRUE;
        }
    }
    g_autofree char *list = g_strjoinv(", ", names);
    return tp_fail(error, TP_ERROR_OPTION, "--%s takes one of %s; not \"%s\"", option->name, list,
                   text);
}

/* Strings are lent to the struct, not copied. */
static gboolean parse(const tp_option *option, const char *text, void *field, GError **error)
{
    switch (option->kind) {
    case TP_FLAG:
        return parse_choice(option, "false|true", text, field, error);
    case TP_CHOICE:
        return parse_choice(option, option->placeholder, text, field, error);
    case TP_INTEGER:
    case TP_NUMBER:
        return parse_number(option, text, field, error);
    case TP_STRING:
        *(const char **)field = text;
        break;
    case TP_LIST:
        break;
    }
    return TRUE;
}

tp_settings *tp_settings_new(const tp_option_group *const *groups)
{
    tp_settings *settings = g_new0(tp_settings, 1);
    settings->groups = groups;
    settings->structs = g_ptr_array_new_with_free_func(g_free);
    settings->given =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (; *groups; groups++) {
        char *values = g_malloc0((*groups)->size);
        g_ptr_array_add(settings->structs, values);
        for (const tp_option *option = (*groups)->options; option->name; option++)
            if (option->fallback)
                parse(option, option->fallback, values + option->offset, NULL);
    }
    return settings;
}

void tp_settings_free(tp_settings *settings)
{
    if (!settings)
        return;
    g_ptr_array_unref(settings->structs);
    g_hash_table_unref(settings->given);
    g_free(settings);
}

static gboolean set(tp_settings *settings, const tp_option *option, const char *value, void *field,
                    GError **error)
{
    if (!value && option->kind != TP_FLAG)
        return tp_fail(error, TP_ERROR_OPTION, "--%s needs a value", option->name);
    g_autofree char *text = g_strdup(value ? value : "true");
    if (!parse(option, text, field, error))
        return FALSE;
    GPtrArray *texts = g_hash_table_lookup(settings->given, option->name);
    if (!texts || option->kind != TP_LIST) {
        texts = g_ptr_array_new_with_free_func(g_free);
        g_ptr_array_add(texts, NULL); /* a list's readers look for it at the end */
        g_hash_table_insert(settings->given, (char *)option->name, texts);
    }
    g_ptr_array_insert(texts, (int)texts->len - 1, g_steal_pointer(&text));
    if (option->kind == TP_LIST)
        *(char ***)field = (char **)texts->pdata;
    return TRUE;
}

static const tp_option *find(const tp_settings *settings, const char *name, void **field)
{
    for (size_t i = 0; settings->groups[i]; i++) {
        for (const tp_option *option = settings->groups[i]->options; option->name; option++) {
            *field = (char *)settings->structs->pdata[i] + option->offset;
            if (g_str_equal(option->name, name) ||
                (option->letters && strlen(name) == 1 && strchr(option->letters, *name)))
                return option;
        }
    }
    return NULL;
}

gboolean tp_settings_set(tp_settings *settings, const char *name, const char *value, GError **error)
{
    void *field = NULL;
    const tp_option *option = find(settings, name, &field);
    return option ? set(settings, option, value, field, error)
                  : tp_fail(error, TP_ERROR_OPTION, "there is no option --%s", name);
}

void tp_settings_unset(tp_settings *settings, const char *name)
{
    void *field = NULL;
    const tp_option *option = find(settings, name, &field);
    *(const void **)field = option->fallback;
    g_hash_table_remove(settings->given, option->name);
}

gboolean tp_settings_set_json(tp_settings *settings, const char *name, json_object *value,
                              GError **error)
{
    void *field = NULL;
    const tp_option *option = find(settings, name, &field);
    if (!option || option->kind != TP_LIST || !json_object_is_type(value, json_type_array))
        return !value || tp_settings_set(settings, name, json_object_get_string(value), error);
    for (size_t i = 0; i < json_object_array_length(value); i++)
        if (!set(settings, option, json_object_get_string(json_object_array_get_idx(value, i)),
                 field, error))
            return FALSE;
    return TRUE;
}

json_object *tp_parse_json(const char *text)
{
    json_tokener *parser = json_tokener_new();
    json_tokener_set_flags(parser, JSON_TOKENER_STRICT);
    json_object *value = json_tokener_parse_ex(parser, text, -1);
    json_tokener_free(parser);
    return value;
}

json_object *tp_parse_options(const char *text, GError **error)
{
    g_autoptr(json_object) options = text ? tp_parse_json(text) : NULL;
    if (json_object_is_type(options, json_type_object))
        return g_steal_pointer(&options);
    tp_set_error(error, TP_ERROR_OPTION, "expected a JSON object, as in {\"top\": 5}");
    return NULL;
}

gboolean tp_settings_set_all(tp_settings *settings, json_object *options, GError **error)
{
    json_object_object_foreach(options, name, value)
    {
        if (!tp_settings_set_json(settings, name, value, error))
            return FALSE;
    }
    return TRUE;
}

const char *tp_settings_text(const tp_settings *settings, const char *name)
{
    const GPtrArray *texts = g_hash_table_lookup(settings->given, name);
    void *field = NULL;
    const tp_option *option = find(settings, name, &field);
    return texts && option && (option->kind != TP_FLAG || *(gboolean *)field) ? texts->pdata[0]
                                                                              : NULL;
}

void *tp_settings_values(const tp_settings *settings, const tp_option_group *group)
{
    for (size_t i = 0; settings->groups[i]; i++)
        if (settings->groups[i] == group)
            return settings->structs->pdata[i];
    return NULL;
}

gboolean tp_settings_given(const tp_settings *settings, const char *name)
{
    return g_hash_table_contains(settings->given, name);
}

void tp_settings_each(const tp_settings *settings, tp_setting_visitor visit, void *data)
{
    for (size_t i = 0; settings->groups[i]; i++) {
        for (const tp_option *option = settings->groups[i]->options; option->name; option++) {
            if (option->unrecorded)
                continue;
            const GPtrArray *texts = g_hash_table_lookup(settings->given, option->name);
            if (!texts)
                visit(data, option, option->kind == TP_FLAG ? "false" : option->fallback, FALSE);
            for (guint j = 0; texts && texts->pdata[j]; j++)
                visit(data, option, texts->pdata[j], TRUE);
        }
    }
}
