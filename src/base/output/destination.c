#include "base/output/destination.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"

typedef struct {
    dev_t device;
    ino_t inode;
} file_identity;

void tp_destination_set_folder(tp_destination *destination, const char *folder,
                               const tp_file_set *set, gboolean force)
{
    *destination = (tp_destination){set, g_strdup(folder), .force = force};
}

void tp_destination_set_file(tp_destination *destination, const char *path, gboolean force)
{
    static const tp_file_set single = {TP_KIND_SINGLE};
    *destination =
        (tp_destination){&single, g_path_get_dirname(path), g_path_get_basename(path), force};
}

void tp_destination_clear(tp_destination *destination)
{
    g_clear_pointer(&destination->folder, g_free);
    g_clear_pointer(&destination->name, g_free);
    tp_buffer_clear(&destination->inputs);
}

void tp_destination_add_input(tp_destination *destination, const char *path)
{
    struct stat status;
    if ((g_str_equal(path, "-") ? fstat(STDIN_FILENO, &status) : stat(path, &status)) == 0)
        tp_push(&destination->inputs, file_identity, status.st_dev, status.st_ino);
}

gboolean tp_destination_reads(const tp_destination *destination, const char *path)
{
    const file_identity *inputs = tp_items(&destination->inputs, file_identity);
    struct stat status;
    if (stat(path, &status) != 0)
        return FALSE;
    for (size_t i = 0; i < tp_count(&destination->inputs, file_identity); i++)
        if (inputs[i].device == status.st_dev && inputs[i].inode == status.st_ino)
            return TRUE;
    return FALSE;
}

gboolean tp_destination_has_unlisted_set(const tp_destination *destination, GTree *manifest)
{
    const tp_file_set *set = destination->set;
    for (size_t i = 0; i < G_N_ELEMENTS(set->signs); i++)
        if (!set->signs[i] || g_tree_lookup(manifest, set->signs[i]) ||
            !tp_folder_holds(destination->folder, set->signs[i]))
            return FALSE;
    return TRUE;
}

static gboolean check_owner(const tp_destination *destination, const char *name, const char *path,
                            GError **error)
{
    const char *place = destination->name ? "name" : "folder";
    g_autoptr(GTree) manifest = tp_manifest_read(destination->folder);
    const tp_written *entry = g_tree_lookup(manifest, name);
    if (destination->name && tp_manifest_has_result(manifest, name))
        return tp_fail(error, TP_ERROR_OVERWRITE,
                       "%s is one of a run's results; choose another name", path);
    if (destination->force || g_strcmp0(name, destination->set->core) == 0 ||
        (entry ? g_str_equal(entry->kind, destination->set->kind)
               : tp_destination_has_unlisted_set(destination, manifest)))
        return TRUE;
    return tp_fail(
        error, TP_ERROR_OVERWRITE, "%s %s; choose another %s, or add --force to replace it", path,
        entry ? "is another command's result" : "exists, and topicle has no record of writing it",
        place);
}

gboolean tp_destination_check_file(const tp_destination *destination, const char *name,
                                   GError **error)
{
    g_autofree char *path = g_build_filename(destination->folder, name, NULL);
    struct stat status;
    if (lstat(path, &status) != 0)
        return TRUE;
    if (tp_destination_reads(destination, path))
        return tp_fail(error, TP_ERROR_OVERWRITE,
                       "%s is an input, and would be overwritten; choose another %s", path,
                       destination->name ? "name" : "folder");
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return tp_fail_system(error, path, S_ISDIR(status.st_mode) ? EISDIR : EEXIST);
    return check_owner(destination, name, path, error);
}

gboolean tp_destination_check(const tp_destination *destination, GError **error)
{
    const tp_file_set *set = destination->set;
    if (destination->inputs.failure)
        return tp_fail_memory(error);
    g_autofree char *inside = g_strconcat(destination->folder, "/.", NULL);
    if (*destination->folder && access(inside, W_OK) != 0 && errno != ENOENT)
        return tp_fail(error, TP_ERROR_SYSTEM, "%s: cannot write results there: %s",
                       destination->folder, g_strerror(errno));
    if (set->check && !set->check(destination, error))
        return FALSE;
    for (size_t i = 0; i < G_N_ELEMENTS(set->files) && set->files[i]; i++)
        if (!tp_destination_check_file(destination, set->files[i], error))
            return FALSE;
    return !destination->name || tp_destination_check_file(destination, destination->name, error);
}
