/* The table of edits. */
#include "api/requests/request.h"
#include "base/memory.h"
#include "model/edit/revise.h"
#include "model/query/lookup.h"
#include "model/search/search.h"
#include "report/terminal/details.h"

#define MOVE_USAGE "move ID... N, or move --search QUERY N"

typedef struct {
    gint64 parts;
    char *search;
} edit_options;

static const tp_option option_table[] = {
    {"topics", TP_INTEGER, offsetof(edit_options, parts), "K", "2",
     .help = "How many topics a split makes", .letters = "kr", .min = 2, .max = TP_MOST_TOPICS,
     .common = TRUE},
    {"search", TP_STRING, offsetof(edit_options, search), "QUERY",
     .help = "Move the documents that show --search finds", .common = TRUE},
    {0},
};

const tp_option_group tp_edit_option_group = {"Edits", sizeof(edit_options), option_table};

typedef struct {
    tp_context *context;
    const tp_model *model;
    const char *const *words; /* after the action */
    const edit_options *options;
} editing;

static gboolean read_topic(const editing *self, const char *word, uint32_t *topic, GError **error)
{
    gint64 number = 0;
    if (!g_ascii_string_to_signed(word, 10, 0, G_MAXINT64, &number, NULL))
        return tp_fail(error, TP_ERROR_OPTION, "expected a topic's number, not \"%s\"", word);
    *topic = (uint32_t)number;
    return tp_model_topic(self->model, number, error) != NULL;
}

static gboolean read_topics(const editing *self, uint32_t *topics, size_t count, GError **error)
{
    for (size_t i = 0; i < count; i++) {
        if (!read_topic(self, self->words[i], &topics[i], error))
            return FALSE;
        for (size_t j = 0; j < i; j++)
            if (topics[j] == topics[i])
                return tp_fail(error, TP_ERROR_OPTION, "topic %u is named twice", topics[i]);
    }
    return TRUE;
}

static tp_model *rename_topic(const editing *self, GError **error)
{
    uint32_t topic = 0;
    g_autofree char *name = g_strjoinv(" ", (char **)self->words + 1);
    return read_topic(self, self->words[0], &topic, error)
               ? tp_rename_topic(self->context, self->model, topic, name, error)
               : NULL;
}

static tp_model *merge(const editing *self, GError **error)
{
    const size_t count = g_strv_length((char **)self->words);
    g_autofree uint32_t *topics = g_new(uint32_t, count);
    return read_topics(self, topics, count, error)
               ? tp_merge_topics(self->context, self->model, topics, count, error)
               : NULL;
}

static tp_model *split(const editing *self, GError **error)
{
    uint32_t topic = 0;
    return read_topic(self, self->words[0], &topic, error)
               ? tp_split_topic(self->context, self->model, topic, (size_t)self->options->parts,
                                error)
               : NULL;
}

static tp_model *raise_subtopic(const editing *self, GError **error)
{
    const tp_topic *found = tp_model_find(self->model, self->words[0], error);
    if (found && !found->subtopic)
        return tp_fail_null(error, TP_ERROR_OPTION,
                            "%u is a topic already; raise takes a subtopic, such as %u.2",
                            found->number, found->number);
    return found ? tp_raise_subtopic(self->context, self->model, found, error) : NULL;
}

static tp_model *move_matches(const editing *self, uint32_t topic, GError **error)
{
    g_auto(tp_buffer) hits = {0};
    if (!tp_search(self->context, self->model, self->options->search, &hits, NULL, error))
        return NULL;
    const size_t count = tp_count(&hits, tp_hit);
    if (!count)
        return tp_fail_null(error, TP_ERROR_NOT_FOUND, "no document matches the search");
    g_autofree uint32_t *documents = tp_new(uint32_t, count, error);
    for (size_t i = 0; documents && i < count; i++)
        documents[i] = tp_items(&hits, tp_hit)[i].document;
    return documents ? tp_move_documents(self->context, self->model, documents, count, topic, error)
                     : NULL;
}

static tp_model *move(const editing *self, GError **error)
{
    const size_t count = g_strv_length((char **)self->words) - 1;
    uint32_t topic = 0;
    if (!count == !self->options->search)
        return tp_fail_null(error, TP_ERROR_OPTION, "the call is: topicle edit DIR " MOVE_USAGE);
    if (!read_topic(self, self->words[count], &topic, error))
        return NULL;
    if (!count)
        return move_matches(self, topic, error);
    g_autofree uint32_t *documents = g_new(uint32_t, count);
    return tp_find_documents(self->context, self->model, self->words, count, documents, error)
               ? tp_move_documents(self->context, self->model, documents, count, topic, error)
               : NULL;
}

static tp_model *discard(const editing *self, GError **error)
{
    const size_t count = g_strv_length((char **)self->words);
    g_autofree uint32_t *topics = g_new(uint32_t, count);
    return read_topics(self, topics, count, error)
               ? tp_discard_topics(self->context, self->model, topics, count, error)
               : NULL;
}

static tp_model *settle(const editing *self, gboolean is_same, GError **error)
{
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(self->words[0], 10, 0, G_MAXUINT32, &number, NULL))
        return tp_fail_null(error, TP_ERROR_OPTION,
                            "expected a pair's number from show --duplicates, not \"%s\"",
                            self->words[0]);
    return tp_settle_pair(self->context, self->model, (size_t)number, is_same, error);
}

static tp_model *settle_as_same(const editing *self, GError **error)
{
    return settle(self, TRUE, error);
}

static tp_model *settle_as_different(const editing *self, GError **error)
{
    return settle(self, FALSE, error);
}

static tp_model *undo(const editing *self, GError **error)
{
    return tp_undo_edit(self->context, self->model, error);
}

typedef struct {
    const char *name, *usage;
    size_t least, most; /* words */
    tp_model *(*apply)(const editing *self, GError **error);
    const char *options[4]; /* those that it takes */
} action;

static const action actions[] = {
    {"rename", "rename N \"name\"", 2, SIZE_MAX, rename_topic},
    {"merge", "merge N M...", 2, SIZE_MAX, merge},
    {"split", "split N [-k K]", 1, 1, split, {"topics"}},
    {"raise", "raise N.M", 1, 1, raise_subtopic},
    {"move", MOVE_USAGE, 1, SIZE_MAX, move, {"search"}},
    {"discard", "discard N...", 1, SIZE_MAX, discard},
    {"same", "same PAIR", 1, 1, settle_as_same},
    {"different", "different PAIR", 1, 1, settle_as_different},
    {"undo", "undo", 0, 0, undo},
};

static gboolean fits(const action *own, size_t words, const tp_settings *settings)
{
    for (const tp_option *option = option_table; option->name; option++)
        if (tp_settings_given(settings, option->name) &&
            !g_strv_contains(own->options, option->name))
            return FALSE;
    return words >= own->least && words <= own->most;
}

static const action *choose_action(const char *const *words, const tp_settings *settings,
                                   GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (const action *own = actions; own < actions + G_N_ELEMENTS(actions); own++) {
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", own->name);
        if (g_ascii_strcasecmp(own->name, words[0]) != 0)
            continue;
        if (fits(own, g_strv_length((char **)words + 1), settings))
            return own;
        return tp_fail_null(error, TP_ERROR_OPTION, "the call is: topicle edit DIR %s", own->usage);
    }
    return tp_fail_null(error, TP_ERROR_OPTION, "an edit is one of %s; not \"%s\"", names->str,
                        words[0]);
}

gboolean tp_check_edit(const char *const *words, const tp_settings *settings, GError **error)
{
    return choose_action(words, settings, error) != NULL;
}

tp_model *tp_apply_edit(const tp_response *response, const char *const *words,
                        const tp_settings *settings, GError **error)
{
    const action *chosen = choose_action(words, settings, error);
    const editing self = {response->context, response->model, words + 1,
                          tp_settings_values(settings, &tp_edit_option_group)};
    g_autoptr(tp_model) edited = chosen ? chosen->apply(&self, error) : NULL;
    return edited && tp_render_edit(response, edited, error) ? g_steal_pointer(&edited) : NULL;
}
