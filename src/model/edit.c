#include "model/edit.h"

tp_edit *tp_edit_new(tp_edit_kind kind)
{
    tp_edit *edit = g_new0(tp_edit, 1);
    edit->kind = kind;
    edit->names_before = g_ptr_array_new_with_free_func(g_free);
    return edit;
}

void tp_edit_free(tp_edit *edit)
{
    if (!edit)
        return;
    g_free(edit->account);
    g_free(edit->topics);
    tp_rule_free(edit->child);
    g_free(edit->id);
    g_ptr_array_unref(edit->names_before);
    g_free(edit);
}

gboolean tp_edit_names(const tp_edit *edit, uint32_t topic)
{
    for (size_t i = 0; i < edit->topic_count; i++)
        if (edit->topics[i] == topic)
            return TRUE;
    return FALSE;
}

size_t tp_topic_width(const tp_rule *rule, const GPtrArray *edits)
{
    size_t width = tp_rule_width(rule);
    for (guint e = 0; e < edits->len; e++) {
        const tp_edit *edit = edits->pdata[e];
        for (size_t i = 0; i < edit->topic_count; i++)
            width = MAX(width, edit->topics[i] + 1);
    }
    return width;
}

/* `numbers` stand for the rule's topics 1, 2..., unless NULL. */
static void add_strands(GArray *strands, const tp_rule *rule, const uint32_t *numbers)
{
    for (uint32_t a = 0; a < tp_component_count(rule); a++) {
        const uint32_t own = rule->components[a].topic;
        const tp_strand strand = {rule, a, numbers && own ? numbers[own - 1] : own};
        if (own)
            g_array_append_val(strands, strand);
    }
}

GArray *tp_strands_new(const tp_rule *rule, const GPtrArray *edits)
{
    GArray *strands = g_array_new(FALSE, FALSE, sizeof(tp_strand));
    add_strands(strands, rule, NULL);
    for (guint e = 0; e < edits->len; e++) {
        const tp_edit *edit = edits->pdata[e];
        for (guint i = strands->len; i-- > 0;) {
            tp_strand *strand = &g_array_index(strands, tp_strand, i);
            if (edit->kind == TP_EDIT_MERGE && tp_edit_names(edit, strand->topic))
                strand->topic = edit->topics[0];
            else if (edit->kind == TP_EDIT_SPLIT && strand->topic == edit->topics[0])
                g_array_remove_index(strands, i);
        }
        if (edit->kind == TP_EDIT_SPLIT)
            add_strands(strands, edit->child, edit->topics);
    }
    return strands;
}
