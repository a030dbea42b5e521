#include "read/syntax/json_table.h"

json_object *tp_parse_json_table(const char *text)
{
    /* Parsing is strict, so that "[1] words.csv" is still taken as a file's name. */
    return *text == '{' || *text == '[' ? tp_parse_json(text) : NULL;
}

static void add_cell(GPtrArray *cells, const char *text)
{
    g_ptr_array_add(cells, g_strstrip(g_utf8_make_valid(text ? text : "", -1)));
}

static gboolean visit_row(size_t line, const char *key, json_object *value, tp_row_visitor visit,
                          void *data, GError **error)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    if (key)
        add_cell(cells, key);
    if (!json_object_is_type(value, json_type_array))
        add_cell(cells, json_object_get_string(value));
    else
        for (size_t i = 0; i < json_object_array_length(value); i++)
            add_cell(cells, json_object_get_string(json_object_array_get_idx(value, i)));
    const tp_row row = {line, cells->len, (const char *const *)cells->pdata, ',', .in_sheet = TRUE};
    return !cells->len || visit(data, &row, error);
}

gboolean tp_visit_json_table(json_object *table, tp_row_visitor visit, void *data, GError **error)
{
    gboolean done = TRUE;
    if (json_object_is_type(table, json_type_array)) {
        for (size_t i = 0; done && i < json_object_array_length(table); i++)
            done = visit_row(i + 1, NULL, json_object_array_get_idx(table, i), visit, data, error);
        return done;
    }
    size_t line = 0;
    json_object_object_foreach(table, key, value)
    {
        done = done && visit_row(++line, key, value, visit, data, error);
    }
    return done;
}
