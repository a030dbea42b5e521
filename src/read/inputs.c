#include "read/inputs.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/files.h"
#include "base/names.h"
#include "base/output/manifest.h"
#include "read/result_names.h"

typedef struct {
    tp_context *context;
    tp_buffer *inputs;
    tp_names seen; /* the folders entered, so that links cannot lead in circles */
    size_t label_at;
} walk;

gboolean tp_is_hidden(const char *path)
{
    for (const char *end;; path = end + 1) {
        end = path + strcspn(path, "/");
        tp_span name = {path, end};
        if ((*path == '.' && !tp_is_one_of(name, ".|..")) || tp_starts(name, "~$") ||
            tp_is_one_of(name, "__MACOSX|Thumbs.db|desktop.ini"))
            return TRUE;
        if (!*end)
            return FALSE;
    }
}

static gboolean is_output(const char *folder)
{
    return tp_folder_holds(folder, TP_MODEL_FILE) ? tp_folder_holds(folder, TP_SUMMARY_FILE) ||
                                                        tp_folder_holds(folder, "documents.csv")
                                                  : tp_folder_holds(folder, TP_SUMMARY_FILE) &&
                                                        tp_folder_holds(folder, "documents.csv");
}

/* In a folder that was copied without its manifest, results are recognised by their names. */
static gboolean is_own_file(GTree *manifest, gboolean with_output, const char *name)
{
    if (g_str_has_prefix(name, TP_OWN_PREFIX) || tp_manifest_has_result(manifest, name))
        return TRUE;
    return with_output &&
           (g_str_equal(name, TP_MODEL_FILE) ||
            (!tp_manifest_has_result(manifest, TP_SUMMARY_FILE) &&
             tp_is_one_of(tp_span_of(name), "documents.csv|topics.csv|summary.json|report.html")));
}

static gboolean add(walk *self, const char *path, size_t size, tp_skip_reason skipped,
                    GError **error)
{
    tp_input *input = (tp_input *)(void *)tp_buffer_reserve(self->inputs, sizeof *input);
    if (input)
        *input = (tp_input){
            .path = strdup(path), .label_at = self->label_at, .size = size, .skipped = skipped};
    if (!input || !input->path)
        return tp_fail_memory(error);
    self->inputs->length += sizeof *input;
    return TRUE;
}

static int by_name(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static gboolean add_folder(walk *self, const char *path, const struct stat *status, GError **error);

static gboolean add_entry(walk *self, const char *folder, const char *name, GError **error)
{
    if (tp_is_one_of(tp_span_of(name), ".|.."))
        return TRUE;
    g_autofree char *path = g_build_filename(folder, name, NULL);
    struct stat status;
    if (tp_is_hidden(name))
        return add(self, path, 0, TP_SKIPPED_HIDDEN, error);
    if (stat(path, &status) != 0)
        return errno == ENOENT || errno == ELOOP ? add(self, path, 0, TP_SKIPPED_UNKNOWN, error)
                                                 : tp_fail_system(error, path, errno);
    if (S_ISREG(status.st_mode))
        return add(self, path, (size_t)status.st_size, TP_NOT_SKIPPED, error);
    if (!S_ISDIR(status.st_mode))
        return add(self, path, 0, TP_SKIPPED_UNKNOWN, error);
    return is_output(path) ? add(self, path, 0, TP_SKIPPED_OUTPUT, error)
                           : add_folder(self, path, &status, error);
}

static gboolean add_folder(walk *self, const char *path, const struct stat *status, GError **error)
{
    char identity[48];
    g_snprintf(identity, sizeof identity, "%jx:%jx", (uintmax_t)status->st_dev,
               (uintmax_t)status->st_ino);
    if (tp_names_find_text(&self->seen, identity) != TP_NONE)
        return TRUE;
    tp_names_add_text(&self->seen, identity);
    if (!tp_names_ok(&self->seen, error) || !tp_keep_going(self->context, error))
        return FALSE;
    struct dirent **entries;
    int count = scandir(path, &entries, NULL, by_name);
    if (count < 0)
        return tp_fail_system(error, path, errno);
    g_autoptr(GTree) manifest = tp_manifest_read(path);
    gboolean ok = TRUE, with_output = is_output(path);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (!is_own_file(manifest, with_output, name))
            ok = ok && add_entry(self, path, name, error);
        free(entries[i]);
    }
    free(entries);
    return ok;
}

static gboolean add_argument(walk *self, const char *path, GError **error)
{
    struct stat status = {0};
    if (strcmp(path, "-") != 0 && stat(path, &status) != 0)
        return tp_fail_system(error, path, errno);
    if (!S_ISDIR(status.st_mode))
        return add(self, path, S_ISREG(status.st_mode) ? (size_t)status.st_size : 0, TP_NOT_SKIPPED,
                   error);
    g_autofree char *child = g_build_filename(path, "x", NULL);
    self->label_at = strlen(child) - 1;
    return add_folder(self, path, &status, error);
}

gboolean tp_list_inputs(tp_context *context, const char *const *arguments, tp_buffer *inputs,
                        GError **error)
{
    gboolean ok = TRUE;
    for (; ok && *arguments; arguments++) {
        walk self = {.context = context, .inputs = inputs};
        ok = add_argument(&self, *arguments, error);
        tp_names_clear(&self.seen);
    }
    return ok;
}

void tp_inputs_clear(tp_buffer *inputs)
{
    for (size_t i = 0; i < tp_count(inputs, tp_input); i++)
        free(tp_items(inputs, tp_input)[i].path);
    tp_buffer_clear(inputs);
}
