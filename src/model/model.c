#include "model/model.h"

#include "model/file/parts.h"
#include "model/search/index.h"

tp_model *tp_model_new(void)
{
    tp_model *model = g_atomic_rc_box_new0(tp_model);
    model->notes = g_ptr_array_new_with_free_func(g_free);
    model->given_names = g_ptr_array_new_with_free_func(g_free);
    model->edits = g_ptr_array_new_with_free_func((GDestroyNotify)tp_edit_free);
    model->search_index = tp_search_index_new();
    return model;
}

tp_model *tp_model_ref(const tp_model *model)
{
    return g_atomic_rc_box_acquire((tp_model *)model);
}

GPtrArray *tp_copy_names(const GPtrArray *names)
{
    GPtrArray *copy = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < names->len; i++)
        g_ptr_array_add(copy, g_strdup(names->pdata[i]));
    return copy;
}

tp_model *tp_model_borrow(const tp_model *model, const tp_model *origin)
{
    tp_model *next = g_atomic_rc_box_dup(sizeof *model, (tp_model *)model);
    next->origin = tp_model_ref(origin);
    next->given_names = tp_copy_names(model->given_names);
    next->edits = g_ptr_array_new_with_free_func((GDestroyNotify)tp_edit_free);
    for (guint i = 0; i < model->edits->len; i++)
        g_ptr_array_add(next->edits, g_atomic_rc_box_acquire(model->edits->pdata[i]));
    next->rows = next->documents = NULL;
    next->topics = NULL;
    return next;
}

/* It borrows from the first model, so that earlier revisions can be freed. */
tp_model *tp_model_revise(const tp_model *model)
{
    return tp_model_borrow(model, model->origin ? model->origin : model);
}

static void clear_model(void *data)
{
    tp_model *model = data;
    g_ptr_array_unref(model->given_names);
    g_ptr_array_unref(model->edits);
    g_free(model->rows);
    g_free(model->documents);
    if (!model->origin || model->topics != model->origin->topics)
        tp_topics_free(model->topics);
    if (model->origin) {
        model->data.lexicon = NULL;
        if (tp_is_assignment(model))
            tp_dataset_clear(&model->data);
        tp_model_free(model->origin);
        return;
    }
    g_free(model->command);
    g_free(model->settings);
    g_ptr_array_unref(model->notes);
    for (size_t i = 0; model->updates && i < model->update_count; i++) {
        g_free(model->updates[i].command);
        g_free(model->updates[i].settings);
        g_free(model->updates[i].inputs);
    }
    g_free(model->updates);
    tp_dataset_clear(&model->data);
    tp_classifier_free(model->classifier);
    tp_parts_free(model->file);
    tp_search_index_free(model->search_index);
}

void tp_model_free(tp_model *model)
{
    if (model)
        g_atomic_rc_box_release_full(model, clear_model);
}

void tp_model_name_topic(tp_model *model, uint32_t number, const char *name)
{
    if (number >= model->given_names->len)
        g_ptr_array_set_size(model->given_names, (int)number + 1);
    g_free(model->given_names->pdata[number]);
    model->given_names->pdata[number] = g_strdup(name);
}

gboolean tp_model_describe(tp_context *context, tp_model *model, GError **error)
{
    g_free(model->documents);
    model->documents = tp_place_documents(&model->data, model->rows,
                                          tp_classifier_width(model->classifier), error);
    if (!model->documents)
        return FALSE;
    tp_mark_unplaced(&model->data, model->documents);
    return tp_model_describe_topics(context, model, NULL, error);
}

gboolean tp_model_describe_topics(tp_context *context, tp_model *model, const tp_model *earlier,
                                  GError **error)
{
    g_autoptr(GArray) live_components = tp_live_components_new(model->classifier, model->edits);
    g_autofree tp_component *components = g_new(tp_component, live_components->len);
    for (guint i = 0; i < live_components->len; i++) {
        const tp_live_component *live_component =
            &g_array_index(live_components, tp_live_component, i);
        components[i] = live_component->classifier->components[live_component->component];
        components[i].topic = live_component->topic;
    }
    const tp_description description = {
        &model->data,
        &model->classifier->weighting,
        model->rows,
        model->documents,
        components,
        live_components->len,
        model->given_names,
        model->keywords,
        earlier ? earlier->topics : NULL,
        earlier && earlier->data.counts == model->data.counts ? earlier->rows : NULL};
    tp_topics_free(model->topics);
    model->topics = tp_describe(context, &description, error);
    return model->topics != NULL;
}

const tp_topic *tp_model_topic(const tp_model *model, gint64 number, GError **error)
{
    const tp_topics *topics = model->topics;
    const tp_topic *topic =
        number > 0 && number <= TP_LAST_TOPIC_NUMBER ? tp_topic_numbered(topics, number) : NULL;
    if (topic)
        return topic;
    g_autoptr(GString) numbers = g_string_new(NULL);
    for (size_t first = 0, end = 1; first < topics->count; first = end++) {
        while (end < topics->count &&
               topics->items[end].number == topics->items[end - 1].number + 1)
            end++;
        g_string_append_printf(numbers, "%s%u", first ? ", " : "", topics->items[first].number);
        if (end - first > 1)
            g_string_append_printf(numbers, " to %u", topics->items[end - 1].number);
    }
    tp_set_error(error, TP_ERROR_NOT_FOUND,
                 "there is no topic %" G_GINT64_FORMAT "; the model has %s", number, numbers->str);
    return NULL;
}

const tp_topic *tp_model_find(const tp_model *model, const char *label, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(label, ".", 2);
    gint64 number = 0, place = 0;
    if (!parts[0] || !g_ascii_string_to_signed(parts[0], 10, 1, G_MAXINT, &number, NULL) ||
        (parts[1] && !g_ascii_string_to_signed(parts[1], 10, 1, G_MAXINT, &place, NULL)))
        return tp_fail_null(error, TP_ERROR_OPTION,
                            "expected a topic's number, such as 3, or a subtopic's, such as 3.2; "
                            "not \"%s\"%s",
                            label, strchr(label, ',') ? "; for several, repeat it" : "");
    const tp_topic *topic = tp_model_topic(model, number, error);
    if (!topic || !place)
        return topic;
    if (!topic->subtopic_count)
        return tp_fail_null(error, TP_ERROR_NOT_FOUND, "topic %u has no subtopics", topic->number);
    if ((size_t)place > topic->subtopic_count)
        return tp_fail_null(error, TP_ERROR_NOT_FOUND,
                            "there is no subtopic %s; topic %u has %u.1 to %u.%zu", label,
                            topic->number, topic->number, topic->number, topic->subtopic_count);
    return &topic->subtopics[place - 1];
}

char *tp_model_setting(const tp_model *model, const char *name)
{
    g_autoptr(json_object) all = json_tokener_parse(model->settings);
    json_object *value = json_object_object_get(all, name);
    const gboolean is_off =
        json_object_is_type(value, json_type_boolean) && !json_object_get_boolean(value);
    return is_off ? NULL : g_strdup(json_object_get_string(value));
}

gboolean tp_model_restore(const tp_model *model, const tp_option_group *group,
                          tp_settings *settings, GError **error)
{
    g_autoptr(json_object) all = json_tokener_parse(model->settings);
    for (const tp_option *option = group->options; option->name; option++)
        if (!tp_settings_given(settings, option->name) &&
            !tp_settings_set_json(settings, option->name, json_object_object_get(all, option->name),
                                  NULL))
            return tp_fail(error, TP_ERROR_INPUT,
                           "the model has a setting that this topicle cannot use");
    return TRUE;
}

tp_settings *tp_model_settings(const tp_model *model, const tp_option_group *const *groups,
                               GError **error)
{
    g_autoptr(tp_settings) settings = tp_settings_new(groups);
    gboolean done = TRUE;
    for (; done && *groups; groups++)
        done = tp_model_restore(model, *groups, settings, error);
    return done ? g_steal_pointer(&settings) : NULL;
}

tp_record_counts tp_count_records(const tp_model *model)
{
    const tp_corpus *corpus = model->data.corpus;
    tp_record_counts tally = {.records = corpus->document_count};
    for (size_t i = 0; i < corpus->document_count; i++) {
        const uint8_t marks = model->documents[i].marks;
        tally.by_reason[tp_model_reason(model, i)]++;
        tally.titles_only += model->documents[i].topics[0] && !corpus->documents[i].has_text;
        tally.poor_fits += (marks & TP_POOR_FIT) != 0;
        tally.little_text += (marks & TP_LITTLE_TEXT) != 0;
        tally.duplicates += (marks & TP_DUPLICATE) != 0;
    }
    for (size_t t = 0; t < model->topics->count; t++)
        tally.passages += model->topics->items[t].size;
    return tally;
}
