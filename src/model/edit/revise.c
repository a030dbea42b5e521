#include "model/edit/revise.h"

#include "model/edit/split.h"
#include "model/shares.h"

enum {
    LONGEST_NAME = 200, /* characters */
};

static tp_edit *start_edit(tp_model *model, tp_edit_kind kind, const uint32_t *topics, size_t count)
{
    tp_edit *edit = tp_edit_new(kind);
    edit->topics = g_memdup2(topics, count * sizeof *topics);
    edit->topic_count = count;
    for (guint i = 0; i < model->given_names->len; i++)
        g_ptr_array_add(edit->names_before, g_strdup(model->given_names->pdata[i]));
    g_ptr_array_add(model->edits, edit);
    return edit;
}

/* "1, 2 and 3". The caller frees it. */
static char *list_topics(const tp_edit *edit)
{
    GString *list = g_string_new(NULL);
    for (size_t i = 0; i < edit->topic_count; i++) {
        const char *lead = i + 1 == edit->topic_count ? " and " : ", ";
        g_string_append_printf(list, "%s%u", i ? lead : "", edit->topics[i]);
    }
    return g_string_free(list, FALSE);
}

/* An automatic name gives way to another that is the same, so a topic that the edit left alone
 * could lose its own. Such a topic is given its old name. `source` lost a document, or is 0. */
static gboolean finish_edit(tp_context *context, tp_model *model, const tp_edit *edit,
                            uint32_t source, GError **error)
{
    g_autoptr(tp_topics) before = g_steal_pointer(&model->topics);
    if (edit->kind != TP_EDIT_RENAME && !tp_model_place(context, model, error))
        return FALSE;
    for (gboolean settled = FALSE; !settled;) {
        if (!tp_model_describe_topics(context, model, error))
            return FALSE;
        settled = TRUE;
        for (const tp_topic *old = before->items; old < before->items + before->count; old++) {
            const tp_topic *now = tp_topic_numbered(model->topics, old->number);
            if (now && old->number != source && !tp_edit_names(edit, old->number) &&
                strcmp(now->name, old->name) != 0) {
                tp_model_name_topic(model, old->number, old->name);
                settled = FALSE;
            }
        }
    }
    return TRUE;
}

static const char *given_name(const tp_model *model, uint32_t topic)
{
    return topic < model->given_names->len ? model->given_names->pdata[topic] : NULL;
}

gboolean tp_rename_topic(tp_context *context, tp_model *model, uint32_t topic, const char *name,
                         GError **error)
{
    g_autofree char *own = g_strdup(name);
    if (!g_utf8_validate(own, -1, NULL) || g_utf8_strlen(own, -1) > LONGEST_NAME)
        return tp_fail(error, TP_ERROR_OPTION, "a name must be UTF-8 text of up to %d characters",
                       LONGEST_NAME);
    for (char *at = own; *at; at++)
        *at = g_ascii_iscntrl(*at) ? ' ' : *at;
    g_strstrip(own);
    for (size_t t = 0; t < model->topics->count; t++) {
        const tp_topic *other = &model->topics->items[t];
        if (other->number != topic && strcmp(other->name, own) == 0)
            return tp_fail(error, TP_ERROR_INPUT,
                           "topic %u has that name already; to join the two, use: merge %u %u",
                           other->number, other->number, topic);
    }
    tp_edit *edit = start_edit(model, TP_EDIT_RENAME, &topic, 1);
    edit->account = *own ? g_strdup_printf("renamed topic %u \"%s\"", topic, own)
                         : g_strdup_printf("gave topic %u its automatic name", topic);
    tp_model_name_topic(model, topic, *own ? own : NULL);
    return finish_edit(context, model, edit, 0, error);
}

gboolean tp_merge_topics(tp_context *context, tp_model *model, const uint32_t *topics, size_t count,
                         GError **error)
{
    tp_edit *edit = start_edit(model, TP_EDIT_MERGE, topics, count);
    g_autofree char *list = list_topics(edit);
    edit->account = g_strdup_printf("merged topics %s into %u", list, topics[0]);
    for (size_t i = 1; i < count && !given_name(model, topics[0]); i++)
        tp_model_name_topic(model, topics[0], given_name(model, topics[i]));
    return finish_edit(context, model, edit, 0, error);
}

gboolean tp_split_topic(tp_context *context, tp_model *model, uint32_t topic, size_t parts,
                        GError **error)
{
    const uint32_t last = tp_topic_width(model->classifier, model->edits) - 1;
    if (model->topics->count + parts - 1 > TP_MOST_TOPICS ||
        last + parts - 1 > TP_LAST_TOPIC_NUMBER)
        return tp_fail(error, TP_ERROR_INPUT, "a model can have %d topics, numbered up to %d",
                       TP_MOST_TOPICS, TP_LAST_TOPIC_NUMBER);
    g_autoptr(tp_classifier) child = tp_learn_child(context, model, topic, parts, error);
    if (!child)
        return FALSE;
    const uint32_t found = tp_classifier_width(child) - 1;
    if (found < 2)
        return tp_fail(error, TP_ERROR_INPUT, "the documents of topic %u are too alike to split",
                       topic);
    if (found < parts)
        tp_note(context, "topic %u holds only %u distinct topics, not %zu", topic, found, parts);
    g_autofree uint32_t *numbers = g_new(uint32_t, found);
    for (uint32_t i = 0; i < found; i++)
        numbers[i] = i ? last + i : topic;
    tp_edit *edit = start_edit(model, TP_EDIT_SPLIT, numbers, found);
    g_autofree char *list = list_topics(edit);
    edit->child = g_steal_pointer(&child);
    edit->account = g_strdup_printf("split topic %u (%s) into %s", topic,
                                    tp_topic_numbered(model->topics, topic)->name, list);
    tp_model_name_topic(model, topic, NULL);
    return finish_edit(context, model, edit, 0, error);
}

gboolean tp_move_document(tp_context *context, tp_model *model, uint32_t document, uint32_t topic,
                          GError **error)
{
    const tp_document *own = &model->data.corpus->documents[document];
    const uint32_t source = model->documents[document].topics[0];
    g_auto(tp_buffer) scratch = {0};
    tp_record record;
    if (!tp_corpus_record(model->data.corpus, document, &scratch, &record, error))
        return FALSE;
    if (!source)
        return tp_fail(error, TP_ERROR_INPUT,
                       "document %s was left out (%s), so it cannot be moved", record.id,
                       tp_reason_text(own->reason));
    if (source == topic)
        return tp_fail(error, TP_ERROR_INPUT, "document %s is in topic %u already", record.id,
                       topic);
    tp_edit *edit = start_edit(model, TP_EDIT_MOVE, &topic, 1);
    edit->id = g_strdup(record.id);
    edit->hash = own->hash;
    edit->account =
        g_strdup_printf("moved document %s from topic %u to %u", record.id, source, topic);
    return finish_edit(context, model, edit, source, error);
}

tp_edit *tp_undo_edit(tp_context *context, tp_model *model, GError **error)
{
    if (!model->edits->len) {
        tp_set_error(error, TP_ERROR_INPUT, "the model has no edit to undo");
        return NULL;
    }
    g_autoptr(tp_edit) edit = g_ptr_array_steal_index(model->edits, model->edits->len - 1);
    g_ptr_array_unref(model->given_names);
    model->given_names = g_ptr_array_ref(edit->names_before);
    return tp_model_place(context, model, error) && tp_model_describe_topics(context, model, error)
               ? g_steal_pointer(&edit)
               : NULL;
}
