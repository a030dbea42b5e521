#include "model/edit/revise.h"

#include "base/memory.h"
#include "model/edit/split.h"
#include "model/query/duplicates.h"
#include "model/shares.h"
#include "topics/describe/subtopics.h"

enum {
    LONGEST_NAME = 200, /* characters */
};

/* A revision whose last edit is the new one. */
static tp_model *start_edit(const tp_model *model, tp_edit_kind kind, const uint32_t *topics,
                            size_t count, tp_edit **edit)
{
    tp_model *next = tp_model_revise(model);
    *edit = tp_edit_new(kind, tp_copy_names(model->given_names));
    (*edit)->topics = g_memdup2(topics, count * sizeof *topics);
    (*edit)->topic_count = count;
    g_ptr_array_add(next->edits, *edit);
    return next;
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

/* Two topics cannot have one automatic name, so an edit could change that of a topic that it left
 * alone. Such a topic is given its old name. */
static gboolean keep_names(const tp_topics *before, tp_model *next)
{
    const tp_edit *edit = tp_last_edit(next);
    gboolean changed = FALSE;
    for (const tp_topic *old = before->items; old < before->items + before->count; old++) {
        const tp_topic *now = tp_topic_numbered(next->topics, old->number);
        if (now && now->size == old->size && !tp_edit_names(edit, old->number) &&
            strcmp(now->name, old->name) != 0) {
            tp_model_name_topic(next, old->number, old->name);
            changed = TRUE;
        }
    }
    return changed;
}

/* A name moves no document. */
static gboolean place(tp_context *context, const tp_model *model, tp_model *next,
                      const tp_edit *edit, GError **error)
{
    if (edit->kind != TP_EDIT_RENAME)
        return tp_model_place(context, next, error);
    const size_t rows = model->data.counts->rows, documents = model->data.corpus->document_count;
    if (!(next->rows = tp_new(tp_placement, rows, error)) ||
        !(next->documents = tp_new(tp_placement, documents, error)))
        return FALSE;
    memcpy(next->rows, model->rows, rows * sizeof *next->rows);
    memcpy(next->documents, model->documents, documents * sizeof *next->documents);
    return TRUE;
}

/* Takes `next`, and gives it back placed and described. */
static tp_model *finish_edit(tp_context *context, const tp_model *model, tp_model *next,
                             GError **error)
{
    gboolean done = place(context, model, next, tp_last_edit(next), error);
    do
        done = done && tp_model_describe_topics(context, next, model, error);
    while (done && keep_names(model->topics, next));
    if (!done)
        g_clear_pointer(&next, tp_model_free);
    return next;
}

/* Whether a person named the topic, or one that it took in, in the first `count` edits. */
static gboolean was_renamed(const GPtrArray *edits, guint count, uint32_t topic)
{
    while (count-- > 0) {
        const tp_edit *edit = edits->pdata[count];
        if (!edit->topic_count || edit->topics[0] != topic)
            continue;
        if (edit->kind == TP_EDIT_RENAME)
            return TRUE;
        for (size_t i = 1; edit->kind == TP_EDIT_MERGE && i < edit->topic_count; i++)
            if (was_renamed(edits, count, edit->topics[i]))
                return TRUE;
    }
    return FALSE;
}

/* A name from a guide or a person, and not an automatic one that was only kept; or NULL. */
static const char *chosen_name(const tp_model *model, uint32_t topic)
{
    g_autofree char *guide = tp_model_setting(model, "guide");
    return topic < model->given_names->len &&
                   (guide || was_renamed(model->edits, model->edits->len, topic))
               ? model->given_names->pdata[topic]
               : NULL;
}

tp_model *tp_rename_topic(tp_context *context, const tp_model *model, uint32_t topic,
                          const char *name, GError **error)
{
    g_autofree char *own = g_strdup(name);
    if (!g_utf8_validate(own, -1, NULL) || g_utf8_strlen(own, -1) > LONGEST_NAME)
        return tp_fail_null(error, TP_ERROR_OPTION,
                            "a name must be UTF-8 text of up to %d characters", LONGEST_NAME);
    for (char *at = own; *at; at++)
        *at = g_ascii_iscntrl(*at) ? ' ' : *at;
    g_strstrip(own);
    for (size_t t = 0; t < model->topics->count; t++) {
        const tp_topic *other = &model->topics->items[t];
        if (other->number != topic && strcmp(other->name, own) == 0)
            return tp_fail_null(error, TP_ERROR_INPUT,
                                "topic %u has that name already; to join the two, use: merge %u %u",
                                other->number, other->number, topic);
    }
    tp_edit *edit = NULL;
    tp_model *next = start_edit(model, TP_EDIT_RENAME, &topic, 1, &edit);
    edit->account = *own ? g_strdup_printf("renamed topic %u \"%s\"", topic, own)
                         : g_strdup_printf("gave topic %u its automatic name", topic);
    tp_model_name_topic(next, topic, *own ? own : NULL);
    return finish_edit(context, model, next, error);
}

tp_model *tp_merge_topics(tp_context *context, const tp_model *model, const uint32_t *topics,
                          size_t count, GError **error)
{
    tp_edit *edit = NULL;
    tp_model *next = start_edit(model, TP_EDIT_MERGE, topics, count, &edit);
    g_autofree char *list = list_topics(edit);
    edit->account = g_strdup_printf("merged topics %s into %u", list, topics[0]);
    const char *name = NULL;
    for (size_t i = 0; i < count && !name; i++)
        name = chosen_name(model, topics[i]);
    tp_model_name_topic(next, topics[0], name);
    return finish_edit(context, model, next, error);
}

static uint32_t last_number(const tp_model *model)
{
    return tp_topic_width(model->classifier, model->edits) - 1;
}

static gboolean has_room(const tp_model *model, size_t more, GError **error)
{
    return (model->topics->count + more <= TP_MOST_TOPICS &&
            last_number(model) + more <= TP_LAST_TOPIC_NUMBER) ||
           tp_fail(error, TP_ERROR_INPUT, "a model can have %d topics, numbered up to %d",
                   TP_MOST_TOPICS, TP_LAST_TOPIC_NUMBER);
}

tp_model *tp_split_topic(tp_context *context, const tp_model *model, uint32_t topic, size_t parts,
                         GError **error)
{
    if (!has_room(model, parts - 1, error))
        return NULL;
    g_autoptr(tp_classifier) child = tp_learn_child(context, model, topic, parts, error);
    if (!child)
        return NULL;
    const uint32_t found = tp_classifier_width(child) - 1;
    if (found < 2)
        return tp_fail_null(error, TP_ERROR_INPUT,
                            "the documents of topic %u are too alike to split", topic);
    if (found < parts)
        tp_note(context, "topic %u holds only %u distinct topics, not %zu", topic, found, parts);
    g_autofree uint32_t *numbers = g_new(uint32_t, found);
    for (uint32_t i = 0; i < found; i++)
        numbers[i] = i ? last_number(model) + i : topic;
    tp_edit *edit = NULL;
    tp_model *next = start_edit(model, TP_EDIT_SPLIT, numbers, found, &edit);
    g_autofree char *list = list_topics(edit);
    edit->child = g_steal_pointer(&child);
    edit->account = g_strdup_printf("split topic %u (%s) into %s", topic,
                                    tp_topic_numbered(model->topics, topic)->name, list);
    tp_model_name_topic(next, topic, NULL);
    return finish_edit(context, model, next, error);
}

tp_model *tp_raise_subtopic(tp_context *context, const tp_model *model, const tp_topic *subtopic,
                            GError **error)
{
    if (!has_room(model, 1, error))
        return NULL;
    tp_classifier *child = tp_subtopic_classifier(
        context, &model->classifier->weighting, tp_topic_numbered(model->topics, subtopic->number),
        subtopic->subtopic, error);
    if (!child)
        return NULL;
    const uint32_t numbers[] = {subtopic->number, last_number(model) + 1};
    char label[TP_LABEL_SIZE];
    tp_edit *edit = NULL;
    tp_model *next = start_edit(model, TP_EDIT_SPLIT, numbers, G_N_ELEMENTS(numbers), &edit);
    edit->child = child;
    tp_model_name_topic(next, subtopic->number, chosen_name(model, subtopic->number));
    edit->account = g_strdup_printf("raised subtopic %s (%s) to topic %u",
                                    tp_topic_label(subtopic, label), subtopic->name, numbers[1]);
    return finish_edit(context, model, next, error);
}

static gboolean can_move(const tp_model *model, uint32_t document)
{
    const tp_reason reason = tp_model_reason(model, document);
    return reason == TP_INCLUDED || reason == TP_DISCARDED;
}

static tp_model *refuse_move(const tp_model *model, uint32_t document, uint32_t topic,
                             GError **error)
{
    g_auto(tp_buffer) scratch = {0};
    tp_record record;
    if (!tp_corpus_record(model->data.corpus, document, &scratch, &record, error))
        return NULL;
    if (model->documents[document].topics[0] == topic)
        return tp_fail_null(error, TP_ERROR_INPUT, "document %s is in topic %u already", record.id,
                            topic);
    return tp_fail_null(error, TP_ERROR_INPUT,
                        "document %s was left out (%s), so it cannot be moved", record.id,
                        tp_reason_text(tp_model_reason(model, document)));
}

static int by_hash(const void *left, const void *right)
{
    const tp_moved *a = left, *b = right;
    return a->hash != b->hash ? (a->hash > b->hash) - (a->hash < b->hash) : strcmp(a->id, b->id);
}

/* `moves` flags the documents. Each block of records is read once at most. */
static gboolean list_moved(const tp_corpus *corpus, const guchar *moves, size_t count,
                           tp_edit *edit, GError **error)
{
    g_auto(tp_buffer) scratch = {0};
    if (!(edit->moved = tp_new(tp_moved, count, error)))
        return FALSE;
    for (size_t b = 0; b < corpus->block_count; b++) {
        const tp_block *block = &corpus->blocks[b];
        if (!memchr(moves + block->first, TRUE, block->count))
            continue;
        const char *packed = tp_block_records(corpus, b, &scratch, error);
        if (!packed)
            return FALSE;
        for (size_t i = block->first; i < block->first + block->count; i++) {
            tp_record record;
            packed = tp_record_unpack(packed, &record);
            if (moves[i])
                edit->moved[edit->moved_count++] =
                    (tp_moved){corpus->documents[i].hash, g_strdup(record.id)};
        }
    }
    qsort(edit->moved, count, sizeof *edit->moved, by_hash);
    return TRUE;
}

tp_model *tp_move_documents(tp_context *context, const tp_model *model, const uint32_t *documents,
                            size_t count, uint32_t topic, GError **error)
{
    g_autofree guchar *moves = tp_new0(guchar, model->data.corpus->document_count, error);
    if (!moves)
        return NULL;
    size_t moving = 0, termless = 0, source = 0;
    for (const uint32_t *own = documents; own < documents + count; own++) {
        termless += !can_move(model, *own);
        if (moves[*own] || !can_move(model, *own) || model->documents[*own].topics[0] == topic)
            continue;
        moves[*own] = TRUE;
        source = model->documents[*own].topics[0];
        moving++;
    }
    if (!moving)
        return refuse_move(model, documents[0], topic, error);
    if (termless)
        tp_note(context, "%zu of the documents had been left out, and cannot be moved", termless);
    tp_edit *edit = NULL;
    g_autoptr(tp_model) next = start_edit(model, TP_EDIT_MOVE, &topic, 1, &edit);
    if (!list_moved(model->data.corpus, moves, moving, edit, error))
        return NULL;
    edit->account = moving > 1 ? g_strdup_printf("moved %zu documents to topic %u", moving, topic)
                               : g_strdup_printf("moved document %s from topic %zu to %u",
                                                 edit->moved->id, source, topic);
    return finish_edit(context, model, g_steal_pointer(&next), error);
}

tp_model *tp_discard_topics(tp_context *context, const tp_model *model, const uint32_t *topics,
                            size_t count, GError **error)
{
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        size += tp_topic_numbered(model->topics, topics[i])->size;
    if (size == tp_count_records(model).passages)
        return tp_fail_null(error, TP_ERROR_INPUT, "no document would be left in a topic");
    tp_edit *edit = NULL;
    tp_model *next = start_edit(model, TP_EDIT_DISCARD, topics, count, &edit);
    g_autofree char *list = list_topics(edit);
    g_autofree char *named =
        count > 1 ? g_strconcat("topics ", list, NULL)
                  : g_strdup_printf("topic %s (%s)", list,
                                    tp_topic_numbered(model->topics, topics[0])->name);
    edit->account =
        g_strdup_printf("discarded %s, with %zu %s%s", named, size,
                        tp_model_is_split(model) ? "passage" : "document", size == 1 ? "" : "s");
    return finish_edit(context, model, next, error);
}

tp_model *tp_settle_pair(tp_context *context, const tp_model *model, size_t number,
                         gboolean is_same, GError **error)
{
    const tp_corpus *corpus = model->data.corpus;
    if (!number || number > tp_doubtful_count(corpus))
        return tp_fail_null(error, TP_ERROR_NOT_FOUND,
                            "there is no doubtful pair %zu; show --duplicates lists them", number);
    if (tp_pair_status_of(model, number - 1) != TP_PAIR_DOUBTFUL)
        return tp_fail_null(error, TP_ERROR_INPUT, "pair %zu is settled already", number);
    const tp_pair *pair = tp_pair_at(corpus, number - 1);
    g_auto(tp_buffer) scratch = {0}, other_scratch = {0};
    tp_record copy, kept;
    if (!tp_corpus_record(corpus, pair->copy, &scratch, &copy, error) ||
        !tp_corpus_record(corpus, pair->kept, &other_scratch, &kept, error))
        return NULL;
    tp_edit *edit = NULL;
    tp_model *next = start_edit(model, is_same ? TP_EDIT_SAME : TP_EDIT_DIFFERENT, NULL, 0, &edit);
    edit->pair = number - 1;
    edit->account = is_same
                        ? g_strdup_printf("left out %s as a copy of %s", copy.id, kept.id)
                        : g_strdup_printf("kept %s and %s as different works", copy.id, kept.id);
    return finish_edit(context, model, next, error);
}

tp_model *tp_undo_edit(tp_context *context, const tp_model *model, GError **error)
{
    const int undone = tp_undoable_edit(model);
    if (undone < 0)
        return tp_fail_null(error, TP_ERROR_INPUT, "the model has no edit to undo");
    const tp_edit *last = model->edits->pdata[undone];
    g_autoptr(tp_model) next = tp_model_revise(model);
    g_ptr_array_remove_index(next->edits, (guint)undone);
    g_ptr_array_unref(next->given_names);
    next->given_names = tp_copy_names(last->names_before);
    return place(context, model, next, last, error) &&
                   tp_model_describe_topics(context, next, model, error)
               ? g_steal_pointer(&next)
               : NULL;
}
