#include "api/destinations.h"

#include "base/files.h"
#include "model/file/file.h"
#include "read/inputs.h"

static gboolean check_model_is_unedited(const tp_destination *destination, GError **error)
{
    g_autofree char *file = g_build_filename(destination->folder, TP_MODEL_FILE, NULL);
    tp_model_stamp stamp = {0};
    if (destination->force || !tp_folder_holds(destination->folder, TP_MODEL_FILE))
        return TRUE;
    if (!tp_read_stamp(file, &stamp, NULL))
        return tp_fail(error, TP_ERROR_OVERWRITE,
                       "%s is not a model that this topicle can read, and may hold your work; "
                       "choose another folder, or add --force to replace it",
                       file);
    return !stamp.edits ||
           tp_fail(error, TP_ERROR_OVERWRITE,
                   "%s has been edited; choose another folder, or add --force to replace "
                   "it and lose its %u edit%s",
                   file, stamp.edits, stamp.edits == 1 ? "" : "s");
}

static gboolean check_no_model(const tp_destination *destination, GError **error)
{
    return !tp_folder_holds(destination->folder, TP_MODEL_FILE) ||
           tp_fail(error, TP_ERROR_OVERWRITE,
                   "%s holds a model, whose results these would replace; choose another folder",
                   destination->folder);
}

#define MODEL_FILES                                                                                \
    .kind = TP_KIND_RUN, .files = {TP_MODEL_FILE, "documents.csv", "topics.csv",   "report.html",  \
                                   "trends.csv",  "fields.csv",    TP_SUMMARY_FILE},               \
    .marker = TP_SUMMARY_FILE, .core = TP_MODEL_FILE, .signs = {TP_MODEL_FILE, "documents.csv"}

const tp_file_set tp_model_files = {MODEL_FILES, .check = check_model_is_unedited};
const tp_file_set tp_revised_files = {MODEL_FILES};
const tp_file_set tp_edit_files = {"edits", .core = TP_EDITS_FILE};
const tp_file_set tp_trial_files = {"trials", {"k.csv"}};

const tp_file_set tp_assigned_files = {
    .kind = TP_KIND_RUN,
    .files = {"documents.csv", TP_SUMMARY_FILE},
    .marker = TP_SUMMARY_FILE,
    .check = check_no_model,
};

const tp_file_set tp_factor_files = {
    .kind = TP_KIND_RUN,
    .files = {"W.csv", "H.csv", "rows.csv", TP_SUMMARY_FILE},
    .marker = TP_SUMMARY_FILE,
    .check = check_no_model,
};

const tp_file_set tp_matrix_files = {
    .kind = "matrix",
    .files = {"matrix.mtx", "rows.csv", "terms.csv"},
    .signs = {"matrix.mtx", "terms.csv"},
};

const tp_file_set tp_comparison_files = {
    .kind = "comparison",
    .files = {"compare.html", "compare.csv", "compare-agreement.csv", "compare-topics.csv",
              "compare-documents.csv"},
    .signs = {"compare.html", "compare-agreement.csv"},
};

static void add_option(void *destination, const tp_option *option, const char *value,
                       gboolean given)
{
    if (given && option->placeholder &&
        (strstr(option->placeholder, "FILE") || strstr(option->placeholder, "MATRIX")))
        tp_destination_add_input(destination, value);
}

/* An argument that cannot be listed is left for its reader to report. */
static void add_argument(tp_context *context, const char *argument, tp_destination *destination)
{
    tp_buffer list = {0};
    tp_list_inputs(context, (const char *const[]){argument, NULL}, &list, NULL);
    for (size_t i = 0; i < tp_count(&list, tp_input); i++)
        tp_destination_add_input(destination, tp_items(&list, tp_input)[i].path);
    tp_inputs_clear(&list);
}

gboolean tp_choose_folder(const tp_call *call, const char *folder, const tp_file_set *set,
                          gboolean force, tp_destination *destination, GError **error)
{
    if (!folder)
        return TRUE;
    tp_destination_set_folder(destination, folder, set, force);
    if (g_file_test(folder, G_FILE_TEST_IS_DIR)) { /* a new folder holds no input */
        tp_settings_each(call->settings, add_option, destination);
        for (const char *const *argument = call->arguments; *argument; argument++)
            add_argument(call->context, *argument, destination);
    }
    return tp_destination_check(destination, error);
}

/* A model records paths as they were typed, from a working folder that it does not record. So a
 * target whose path ends in the same way is taken to be that input, unless it is an earlier export
 * and the input is found elsewhere. */
static void add_recorded(tp_destination *destination, const char *target, gboolean is_listed,
                         const char *recorded)
{
    g_autofree char *ending = g_canonicalize_filename(recorded, "/");
    tp_destination_add_input(destination, recorded);
    if (g_str_has_suffix(target, ending) &&
        !(is_listed && g_file_test(recorded, G_FILE_TEST_EXISTS)))
        tp_destination_add_input(destination, target);
}

static void add_model_inputs(const tp_model *model, const char *target, tp_destination *destination)
{
    g_autoptr(GTree) manifest = tp_manifest_read(destination->folder);
    const gboolean is_listed = g_tree_lookup(manifest, destination->name) != NULL;
    const tp_names *sources = &model->data.corpus->sources;
    for (uint32_t i = 0; i < sources->count; i++)
        add_recorded(destination, target, is_listed, tp_name(sources, i));
    for (size_t run = 0; run <= model->update_count; run++) {
        const char *command = run ? model->updates[run - 1].command : model->command;
        g_auto(GStrv) words = NULL; /* among them are the guide, the weights and the like */
        if (command && g_shell_parse_argv(command, NULL, &words, NULL))
            for (char **word = words; *word; word++)
                add_recorded(destination, target, is_listed, *word);
    }
}

gboolean tp_choose_export(const tp_model *model, const char *path, gboolean force,
                          tp_destination *destination, GError **error)
{
    tp_destination_set_file(destination, path, force);
    g_autofree char *target = realpath(path, NULL);
    if (target)
        add_model_inputs(model, target, destination);
    return tp_destination_check(destination, error);
}

static gboolean list_kept(void *name, void *entry, void *data)
{
    GString *names = data;
    if (g_str_equal(((const tp_written *)entry)->kind, TP_KIND_KEPT))
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", (const char *)name);
    return FALSE;
}

void tp_note_kept_text(tp_context *context, const char *folder)
{
    g_autoptr(GTree) manifest = tp_manifest_read(folder);
    g_autoptr(GString) names = g_string_new(NULL);
    g_tree_foreach(manifest, list_kept, names);
    if (names->len)
        tp_note(context,
                "before you share %s, remove what earlier runs left there, which may hold text: %s",
                folder, names->str);
}
