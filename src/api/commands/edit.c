/* topicle edit: corrects a saved model, and rewrites the files beside it. */
#include "api/commands/command.h"
#include "api/folder.h"
#include "model/edit/revise.h"
#include "model/query/lookup.h"
#include "report/terminal/columns.h"
#include "report/terminal/listing.h"

enum {
    PRINTED_KEYWORDS = 10,
};

typedef struct {
    gint64 parts;
    gboolean force;
} edit_options;

static const tp_option option_table[] = {
    {"topics", TP_INTEGER, offsetof(edit_options, parts), "K", "2",
     .help = "How many topics a split makes", .letters = "kr", .min = 2, .max = TP_MOST_TOPICS,
     .common = TRUE},
    TP_FORCE_OPTION(offsetof(edit_options, force)),
    {0},
};

static const tp_option_group edit_group = {"Edits", sizeof(edit_options), option_table};

typedef struct {
    tp_context *context;
    const char *const *words; /* after the action */
    size_t parts;
    tp_model *model;
    tp_edit *undone;
} editing;

static gboolean read_topic(const editing *self, const char *word, uint32_t *topic, GError **error)
{
    gint64 number = 0;
    if (!g_ascii_string_to_signed(word, 10, 0, G_MAXINT64, &number, NULL))
        return tp_fail(error, TP_ERROR_OPTION, "expected a topic's number, not \"%s\"", word);
    *topic = (uint32_t)number;
    return tp_model_topic(self->model, number, error) != NULL;
}

static gboolean rename_topic(editing *self, GError **error)
{
    uint32_t topic = 0;
    g_autofree char *name = g_strjoinv(" ", (char **)self->words + 1);
    return read_topic(self, self->words[0], &topic, error) &&
           tp_rename_topic(self->context, self->model, topic, name, error);
}

static gboolean merge(editing *self, GError **error)
{
    const size_t count = g_strv_length((char **)self->words);
    g_autofree uint32_t *topics = g_new(uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        if (!read_topic(self, self->words[i], &topics[i], error))
            return FALSE;
        for (size_t j = 0; j < i; j++)
            if (topics[j] == topics[i])
                return tp_fail(error, TP_ERROR_OPTION, "topic %u is named twice", topics[i]);
    }
    return tp_merge_topics(self->context, self->model, topics, count, error);
}

static gboolean split(editing *self, GError **error)
{
    uint32_t topic = 0;
    return read_topic(self, self->words[0], &topic, error) &&
           tp_split_topic(self->context, self->model, topic, self->parts, error);
}

static gboolean move(editing *self, GError **error)
{
    uint32_t document = 0, topic = 0;
    return read_topic(self, self->words[1], &topic, error) &&
           tp_find_document(self->context, self->model, self->words[0], &document, error) &&
           tp_move_document(self->context, self->model, document, topic, error);
}

static gboolean undo(editing *self, GError **error)
{
    self->undone = tp_undo_edit(self->context, self->model, error);
    return self->undone != NULL;
}

typedef struct {
    const char *name, *usage;
    size_t least, most; /* words */
    gboolean (*perform)(editing *self, GError **error);
} action;

static const action actions[] = {
    {"rename", "rename N \"name\"", 2, SIZE_MAX, rename_topic},
    {"merge", "merge N M...", 2, SIZE_MAX, merge},
    {"split", "split N [-k K]", 1, 1, split},
    {"move", "move ID N", 2, 2, move},
    {"undo", "undo", 0, 0, undo},
};

static const action *choose_action(const tp_call *call, GError **error)
{
    const size_t words = g_strv_length((char **)call->arguments) - 2;
    for (const action *own = actions; own < actions + G_N_ELEMENTS(actions); own++) {
        if (g_ascii_strcasecmp(own->name, call->arguments[1]) != 0)
            continue;
        if (words >= own->least && words <= own->most &&
            (own->perform == split || !tp_settings_given(call->settings, "topics")))
            return own;
        tp_set_error(error, TP_ERROR_OPTION, "the call is: topicle edit DIR %s", own->usage);
        return NULL;
    }
    tp_set_error(error, TP_ERROR_OPTION,
                 "after the folder comes rename, merge, split, move or undo, not \"%s\"",
                 call->arguments[1]);
    return NULL;
}

static gboolean print_outcome(const editing *self, tp_buffer *out, GError **error)
{
    const tp_model *model = self->model;
    const tp_edit *edit = self->undone ? self->undone : model->edits->pdata[model->edits->len - 1];
    tp_put(out, self->undone ? "Undone: " : "Done: ");
    tp_put_visible(out, edit->account, SIZE_MAX);
    tp_put_char(out, '\n');
    for (size_t i = 0; i < edit->topic_count; i++) {
        const tp_topic *topic = tp_topic_numbered(model->topics, edit->topics[i]);
        tp_put(out, topic ? "\n" : "");
        if (topic && !tp_print_topic(model, topic, PRINTED_KEYWORDS, out, error))
            return FALSE;
    }
    return TRUE;
}

/* The folder is locked before its model is read, so that an edit builds on any before it. */
static gboolean edit_folder(const char *folder, gboolean force, const action *chosen, editing *self,
                            GError **error)
{
    g_auto(tp_destination) destination = {0};
    tp_destination_set_folder(&destination, folder, &tp_revised_files, force);
    g_auto(tp_saving) saving = {tp_output_begin(self->context, &destination, error)};
    return saving.output && (self->model = tp_model_open(self->context, folder, error)) &&
           (saving.writer =
                tp_model_writer_new(self->context, &self->model->data, saving.output, error)) &&
           chosen->perform(self, error) &&
           tp_saving_commit(self->context, &saving, self->model, error);
}

static gboolean run(tp_call *call, GError **error)
{
    const edit_options *options = tp_settings_values(call->settings, &edit_group);
    const action *chosen = choose_action(call, error);
    g_autofree char *folder = chosen ? tp_results_folder(call->arguments[0], error) : NULL;
    editing self = {call->context, call->arguments + 2, (size_t)options->parts};
    const gboolean done = folder && edit_folder(folder, options->force, chosen, &self, error) &&
                          print_outcome(&self, call->out, error);
    tp_edit_free(self.undone);
    tp_model_free(self.model);
    return done;
}

const tp_command tp_edit_command = {
    .info = {"edit", "DIR rename N NAME | merge N M... | split N | move ID N | undo",
             "Rename, merge or split saved topics, or move a document",
             "topicle edit topics merge 3 7"},
    .least_arguments = 2,
    .groups = (const tp_option_group *const[]){&edit_group, &tp_job_option_group, NULL},
    .run = run,
};
