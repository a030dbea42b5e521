#include "text/duplicates/merge.h"

#include "read/record/retraction.h"
#include "text/corpus/fields.h"

static gboolean is_list(const char *name)
{
    return g_str_equal(name, TP_FIELD_MESH) || g_str_equal(name, TP_FIELD_KEYWORDS) ||
           g_str_equal(name, TP_FIELD_TYPE);
}

static gboolean holds(const char *list, const char *wanted, size_t wanted_length)
{
    const char *value;
    for (size_t length; tp_next_value(&list, &value, &length);)
        if (length == wanted_length && g_ascii_strncasecmp(value, wanted, length) == 0)
            return TRUE;
    return FALSE;
}

static void pack_union(tp_buffer *fields, const char *name, const char *own, const char *more)
{
    g_autoptr(GString) all = g_string_new(own);
    const char *value;
    for (size_t length; more && tp_next_value(&more, &value, &length);)
        if (!holds(own, value, length))
            g_string_append_printf(all, TP_VALUE_SEPARATOR "%.*s", (int)length, value);
    tp_field_pack(fields, name, all->str);
}

/* These describe one record's own text. */
static gboolean is_personal(const char *name)
{
    return g_str_equal(name, TP_FIELD_VERSION) || g_str_equal(name, TP_FIELD_TURNS);
}

void tp_merge_records(const tp_record *kept, const tp_record *copy, tp_buffer *out)
{
    g_auto(tp_buffer) fields = {0};
    const char *name, *value;
    for (const char *cursor = kept->fields; tp_next_field(&cursor, &name, &value);)
        pack_union(&fields, name, value, is_list(name) ? tp_record_field(copy, name) : NULL);
    for (const char *cursor = copy->fields; tp_next_field(&cursor, &name, &value);)
        if (!tp_record_field(kept, name) && !is_personal(name))
            tp_field_pack(&fields, name, value);
    const tp_record *texted = kept->text_length ? kept : copy;
    tp_record merged = {kept->id, *kept->title ? kept->title : copy->title, texted->text,
                        texted->text_length, tp_buffer_text(&fields)};
    if (tp_is_retracted(copy) && !tp_is_retracted(&merged)) /* only the copy's title said so */
        tp_field_pack(&fields, TP_FIELD_RETRACTION, "not cited");
    merged.fields = tp_buffer_text(&fields);
    merged.fields_length = fields.failure ? 0 : fields.length;
    tp_record_pack(out, &merged);
    out->failure = out->failure ? out->failure : fields.failure;
}
