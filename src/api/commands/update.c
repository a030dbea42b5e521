/* topicle update: adds new records to a saved model, and keeps its topics. */
#include "api/commands/update.h"

#include "api/folder.h"
#include "api/prepare.h"
#include "model/update/update.h"
#include "report/updates.h"
#include "text/corpus/selection.h"

typedef struct {
    char *folder;
    gboolean force;
} update_options;

static const tp_option output_options[] = {
    {"output", TP_STRING, offsetof(update_options, folder), "DIR2",
     .help = "Save the updated report, tables and model in this folder, which may be DIR itself",
     .letters = "o", .common = TRUE, .unrecorded = TRUE},
    {"force", TP_FLAG, offsetof(update_options, force),
     .help =
         "Replace even another edited model, or files that topicle did not write; never an input",
     .unrecorded = TRUE},
    {0},
};

static const tp_option_group output_group = {"Results", sizeof(update_options), output_options};

#define FIELD(name) offsetof(tp_text_options, name)

static const tp_option choice_options[] = {
    {"where", TP_LIST, FIELD(where), "FIELD=VALUE",
     .help = "Add only the documents with this value, or with != those without it "
             "(default: as before)"},
    {"years", TP_STRING, FIELD(years), "A..B",
     .help = "Add only the documents of these years (default: as before, but with no last year)"},
    {"metadata", TP_STRING, FIELD(metadata), "FILE",
     .help = "Take fields from a table with a column of file names or ids"},
    {"weights", TP_LIST, FIELD(weights), "FILE",
     .help = "Weights for new terms, if the model's file of them has moved"},
    {"stop-words", TP_LIST, FIELD(stop_words), "FILE",
     .help = "Words that must not become new terms, if the model's file of them has moved"},
    {"synonyms", TP_STRING, FIELD(synonyms), "FILE",
     .help = "Synonyms among new terms, if the model's file of them has moved"},
    {0},
};

static const tp_option_group choice_group = {"Documents and words", sizeof(tp_text_options),
                                             choice_options};

/* Sets the option as the last run had it, unless it was given. */
static gboolean carry_over(tp_settings *settings, const tp_call *call, json_object *last,
                           const char *name, GError **error)
{
    return tp_settings_given(call->settings, name) ||
           tp_settings_set_json(settings, name, json_object_object_get(last, name), error);
}

/* An update is there to add what came later, so only the first year still holds. */
static gboolean open_years(tp_context *context, tp_settings *settings, const char *years,
                           GError **error)
{
    long first = 0, last = 0;
    if (!tp_parse_years(years, &first, &last, error))
        return FALSE;
    g_autofree char *open = g_strdup_printf("%ld..", first);
    if (last < G_MAXINT)
        tp_note(context,
                "the model's years ended with %ld, but later documents are added too; "
                "--years sets a limit",
                last);
    return !first || tp_settings_set(settings, "years", open, error);
}

/* The saved terms have their weights and synonyms already, and saved text shows which words were
 * removed. So a list that is gone matters only for words that the model has never met. */
static gboolean carry_list(tp_settings *settings, const tp_call *call, const tp_model *model,
                           json_object *last, const char *name, GError **error)
{
    static const tp_option_group *const groups[] = {&choice_group, NULL};
    const tp_read_options *reading = tp_settings_values(settings, &tp_read_option_group);
    g_autoptr(tp_settings) alone = tp_settings_new(groups);
    g_autoptr(GError) failure = NULL;
    if (!carry_over(alone, call, last, name, error))
        return FALSE;
    g_autoptr(tp_steering) steering =
        tp_steering_read(tp_settings_values(alone, &choice_group), reading->encoding, &failure);
    if (steering)
        return carry_over(settings, call, last, name, error);
    g_autofree char *no_text = tp_model_setting(model, "no-text");
    if (no_text && (g_str_equal(name, "stop-words") ||
                    (g_str_equal(name, "weights") && !model->data.lexicon->struck)))
        return tp_fail(error, failure->code,
                       "%s; a model without text cannot tell which words that file removed, so "
                       "name it again with --%s",
                       failure->message, name);
    tp_note(call->context,
            "%s; the model's terms keep what it said, and --%s names it again for "
            "new ones",
            failure->message, name);
    return TRUE;
}

static void copy_given(void *settings, const tp_option *option, const char *value, gboolean given)
{
    if (given && value)
        tp_settings_set(settings, option->name, value, NULL);
}

/* The call's options, and for the rest those of the model's last run or update. */
static tp_settings *settle_options(const tp_call *call, const tp_model *model, GError **error)
{
    static const tp_option_group *const groups[] = {&choice_group, &tp_read_option_group, NULL};
    g_autoptr(tp_settings) settings = tp_settings_new(groups);
    g_autoptr(json_object) last = json_tokener_parse(
        model->update_count ? model->updates[model->update_count - 1].settings : model->settings);
    const char *years = json_object_get_string(json_object_object_get(last, "years"));
    tp_settings_each(call->settings, copy_given, settings);
    if (json_object_object_get(last, "metadata") && !tp_settings_given(settings, "metadata"))
        tp_note(call->context, "the model was made with --metadata; give it again if the new "
                               "documents need it");
    if (json_object_object_get(last, "where") && !tp_settings_given(settings, "where"))
        tp_note(call->context, "the model's --where applies to the new records too");
    return tp_model_restore(model, &tp_read_option_group, settings, error) &&
                   carry_over(settings, call, last, "where", error) &&
                   (!years || tp_settings_given(settings, "years") ||
                    open_years(call->context, settings, years, error)) &&
                   carry_list(settings, call, model, last, "weights", error) &&
                   carry_list(settings, call, model, last, "stop-words", error) &&
                   carry_list(settings, call, model, last, "synonyms", error)
               ? g_steal_pointer(&settings)
               : NULL;
}

static void add_struck(const char *struck, tp_steering *steering)
{
    g_auto(GStrv) words = g_strsplit(struck ? struck : "", "\n", -1);
    for (char **word = words; *word; word++)
        g_ptr_array_add(steering->stop_words, g_strdup(*word));
}

static tp_model *update_model(const tp_call *call, const tp_model *model, const char *const *inputs,
                              GError **error)
{
    static const tp_option_group *const groups[] = {&tp_text_option_group, NULL};
    g_autoptr(tp_settings) first = tp_model_settings(model, groups, error);
    g_autoptr(tp_settings) settings = first ? settle_options(call, model, error) : NULL;
    if (!settings)
        return NULL;
    const tp_text_options *choice = tp_settings_values(settings, &choice_group);
    tp_text_options text = *(tp_text_options *)tp_settings_values(first, &tp_text_option_group);
    text.where = choice->where;
    text.years = choice->years;
    text.metadata = choice->metadata;
    tp_read_options reading =
        *(tp_read_options *)tp_settings_values(settings, &tp_read_option_group);
    const tp_read_options *given = tp_settings_values(call->settings, &tp_read_option_group);
    reading.texts = given->texts;
    reading.texts_are_rows = given->texts_are_rows;
    g_autoptr(tp_steering) steering = tp_steering_read(choice, reading.encoding, error);
    if (!steering)
        return NULL;
    add_struck(model->data.lexicon->struck, steering);
    g_autofree char *command = tp_command_line(call, "update"), *all = tp_settings_json(settings);
    tp_model *updated =
        tp_update_model(call->context, model,
                        &(tp_updating){inputs, &reading, &text, steering, command, all}, error);
    if (updated)
        tp_record_notes(call->context, updated);
    return updated;
}

static gboolean choose_folder(const tp_call *call, const char *const *inputs, gboolean is_own,
                              tp_destination *destination, GError **error)
{
    const update_options *options = tp_settings_values(call->settings, &output_group);
    tp_call reading = *call;
    reading.arguments = inputs;
    return tp_choose_folder(&reading, options->folder, is_own ? &tp_revised_files : &tp_model_files,
                            options->force, destination, error);
}

/* The output has been begun if it replaces the model itself. */
static tp_model *update_and_save(const tp_call *call, const tp_model *model,
                                 const char *const *inputs, const tp_destination *destination,
                                 tp_output *output, GError **error)
{
    tp_context *context = call->context;
    g_autoptr(tp_model) updated = NULL;
    g_auto(tp_saving) saving = {output};
    if (destination->folder && tp_model_is_split(model) &&
        !tp_destination_check_file(destination, "passages.csv", error))
        return NULL;
    if (!(updated = update_model(call, model, inputs, error)))
        return NULL;
    if (destination->folder &&
        !((saving.output || (saving.output = tp_output_begin(context, destination, error))) &&
          tp_saving_add_model(context, &saving, &updated->data, error) &&
          tp_saving_commit(context, &saving, updated, error)))
        return NULL;
    return g_steal_pointer(&updated);
}

tp_model *tp_update_call(tp_call *call, const tp_model *model, GError **error)
{
    g_auto(tp_destination) destination = {0};
    return choose_folder(call, call->arguments, FALSE, &destination, error)
               ? update_and_save(call, model, call->arguments, &destination, NULL, error)
               : NULL;
}

static gboolean is_same_model(const char *path, const char *folder)
{
    g_autofree char *file = tp_model_path(path), *own = realpath(file, NULL);
    g_autofree char *target = g_build_filename(folder, TP_MODEL_FILE, NULL);
    g_autofree char *other = realpath(target, NULL);
    return own && g_strcmp0(own, other) == 0;
}

/* A folder that is updated in place is locked before its model is read, so that no edit is lost. */
static gboolean run(tp_call *call, GError **error)
{
    const update_options *options = tp_settings_values(call->settings, &output_group);
    const char *path = call->arguments[0], *const *inputs = call->arguments + 1;
    const gboolean is_own = options->folder && is_same_model(path, options->folder);
    g_auto(tp_destination) destination = {0};
    g_autoptr(tp_output) output = NULL;
    if (!choose_folder(call, inputs, is_own, &destination, error) ||
        (is_own && !(output = tp_output_begin(call->context, &destination, error))))
        return FALSE;
    g_autoptr(tp_model) model =
        (is_own ? tp_model_open : tp_open_results)(call->context, path, error);
    g_autoptr(tp_model) updated =
        model ? update_and_save(call, model, inputs, &destination, g_steal_pointer(&output), error)
              : NULL;
    if (updated && !options->folder)
        tp_note(call->context, "nothing was saved; add -o DIR2 for that");
    return updated && tp_print_update(updated, call->out, error);
}

const tp_command tp_update_command = {
    .info = {"update", "DIR INPUT...", "Add new documents to saved topics, and find what is new",
             "topicle update topics this-year.nbib -o topics-2"},
    .least_arguments = 2,
    .groups = (const tp_option_group *const[]){&output_group, &choice_group, &tp_read_option_group,
                                               &tp_job_option_group, NULL},
    .run = run,
};
