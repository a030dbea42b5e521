#include "model/edit/edit.h"

tp_edit *tp_edit_new(tp_edit_kind kind, GPtrArray *names_before)
{
    tp_edit *edit = g_atomic_rc_box_new0(tp_edit);
    edit->kind = kind;
    edit->names_before = names_before;
    return edit;
}

static void clear_edit(void *data)
{
    tp_edit *edit = data;
    g_free(edit->account);
    g_free(edit->topics);
    tp_classifier_free(edit->child);
    for (size_t i = 0; i < edit->moved_count; i++)
        g_free(edit->moved[i].id);
    g_free(edit->moved);
    g_ptr_array_unref(edit->names_before);
}

void tp_edit_free(tp_edit *edit)
{
    if (edit)
        g_atomic_rc_box_release_full(edit, clear_edit);
}

tp_edit *tp_edit_widen(tp_context *context, tp_edit *edit, const tp_weighting *wider,
                       GError **error)
{
    if (!edit->child)
        return g_atomic_rc_box_acquire(edit);
    g_autoptr(tp_edit) copy = tp_edit_new(edit->kind, g_ptr_array_ref(edit->names_before));
    copy->account = g_strdup(edit->account);
    copy->topics = g_memdup2(edit->topics, edit->topic_count * sizeof *edit->topics);
    copy->topic_count = edit->topic_count;
    copy->arrival = edit->arrival;
    copy->child = tp_classifier_widen(context, edit->child, wider, error);
    return copy->child ? g_steal_pointer(&copy) : NULL;
}

gboolean tp_edit_names(const tp_edit *edit, uint32_t topic)
{
    for (size_t i = 0; i < edit->topic_count; i++)
        if (edit->topics[i] == topic)
            return TRUE;
    return FALSE;
}

const tp_moved *tp_first_moved(const tp_edit *edit, uint64_t hash)
{
    size_t low = 0;
    for (size_t high = edit->moved_count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (edit->moved[middle].hash < hash)
            low = middle + 1;
        else
            high = middle;
    }
    return edit->moved + low;
}

size_t tp_topic_width(const tp_classifier *classifier, const GPtrArray *edits)
{
    size_t width = tp_classifier_width(classifier);
    for (guint e = 0; e < edits->len; e++) {
        const tp_edit *edit = edits->pdata[e];
        for (size_t i = 0; i < edit->topic_count; i++)
            width = MAX(width, edit->topics[i] + 1);
    }
    return width;
}

/* The edit's topics stand for the classifier's 1, 2..., unless it is NULL. */
static void add_live_components(GArray *live_components, const tp_classifier *classifier,
                                const tp_edit *edit)
{
    for (uint32_t a = 0; a < tp_component_count(classifier); a++) {
        const uint32_t own = classifier->components[a].topic;
        if (!own || (edit && own > edit->topic_count))
            continue;
        const tp_live_component live_component = {classifier, a,
                                                  edit ? edit->topics[own - 1] : own};
        g_array_append_val(live_components, live_component);
    }
}

GArray *tp_live_components_new(const tp_classifier *classifier, const GPtrArray *edits)
{
    GArray *live_components = g_array_new(FALSE, FALSE, sizeof(tp_live_component));
    add_live_components(live_components, classifier, NULL);
    for (guint e = 0; e < edits->len; e++) {
        const tp_edit *edit = edits->pdata[e];
        for (guint i = live_components->len; i-- > 0;) {
            tp_live_component *live_component =
                &g_array_index(live_components, tp_live_component, i);
            if (edit->kind == TP_EDIT_MERGE && tp_edit_names(edit, live_component->topic))
                live_component->topic = edit->topics[0];
            else if ((edit->kind == TP_EDIT_SPLIT && live_component->topic == edit->topics[0]) ||
                     (edit->kind == TP_EDIT_DISCARD && tp_edit_names(edit, live_component->topic)))
                g_array_remove_index(live_components, i);
        }
        if (edit->child)
            add_live_components(live_components, edit->child, edit);
    }
    return live_components;
}
