#include "base/output/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/os.h"
#include "base/output/replacement.h"
#include "base/parallel.h"

#define TEMPORARY_PREFIX TP_OWN_PREFIX "unfinished-"

typedef struct {
    char *name, *path, *temporary;
    int descriptor;
    guint64 hash;
    tp_buffer buffer;
} output_file;

struct tp_output {
    tp_context *context;
    const tp_destination *destination;
    const char *folder;
    int descriptor; /* holds the folder's lock */
    gboolean made_folder;
    GPtrArray *files;
    output_file *marker;
};

static void free_file(void *data)
{
    output_file *file = data;
    if (file->descriptor >= 0)
        close(file->descriptor);
    unlink(file->temporary);
    tp_buffer_clear(&file->buffer);
    g_free(file->name);
    g_free(file->path);
    g_free(file->temporary);
    g_free(file);
}

/* Removes a killed run's temporary files. Holding the lock shows that nobody is writing them. */
static void remove_leftovers(const char *folder, int locked)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        if (g_str_has_prefix(name, TEMPORARY_PREFIX))
            unlinkat(locked, name, 0);
}

void tp_output_tidy(const char *folder)
{
    const int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0)
        return;
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0)
        remove_leftovers(folder, descriptor);
    close(descriptor);
}

tp_output *tp_output_begin(tp_context *context, const tp_destination *destination, GError **error)
{
    const char *folder = destination->folder;
    g_autoptr(tp_output) output = g_new0(tp_output, 1);
    output->context = context;
    output->destination = destination;
    output->folder = folder;
    output->files = g_ptr_array_new_with_free_func(free_file);
    output->made_folder = !g_file_test(folder, G_FILE_TEST_EXISTS);
    tp_context_listener(context)->unfinished_outputs++;
    output->descriptor = g_mkdir_with_parents(folder, 0777) == 0
                             ? open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)
                             : -1;
    if (output->descriptor < 0) {
        tp_set_error(error, TP_ERROR_SYSTEM, "%s: cannot write results there: %s", folder,
                     g_strerror(errno));
        return NULL;
    }
    /* Some network file systems have no locks; only a lock that is held is a reason to wait. */
    while (flock(output->descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        tp_progress(context, "Waiting for another run in the folder", -1);
        if (!tp_keep_going(context, error))
            return NULL;
        g_usleep(10 * G_TIME_SPAN_MILLISECOND);
    }
    remove_leftovers(folder, output->descriptor);
    return tp_destination_check(destination, error) ? g_steal_pointer(&output) : NULL;
}

void tp_output_free(tp_output *output)
{
    if (!output)
        return;
    g_ptr_array_unref(output->files);
    if (output->made_folder)
        rmdir(output->folder); /* succeeds only if nothing was committed */
    if (output->descriptor >= 0)
        close(output->descriptor);
    tp_context_listener(output->context)->unfinished_outputs--;
    g_free(output);
}

static int write_to_file(void *user, const char *bytes, size_t length)
{
    const output_file *file = user;
    return tp_write_all(file->descriptor, bytes, length);
}

static output_file *add_file(tp_output *output, const char *name)
{
    output_file *file = g_new0(output_file, 1);
    file->name = g_strdup(name);
    file->path = g_build_filename(output->folder, name, NULL);
    file->temporary = g_strconcat(output->folder, "/" TEMPORARY_PREFIX, name, NULL);
    file->descriptor = open(file->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    file->buffer = (tp_buffer){.drain = write_to_file, .user = file};
    file->buffer.failure = file->descriptor < 0 ? errno : 0;
    struct stat old;
    if (!file->buffer.failure && stat(file->path, &old) == 0) /* keep the old file's permissions */
        fchmod(file->descriptor, (old.st_mode & 0777) | S_IRUSR | S_IWUSR);
    g_ptr_array_add(output->files, file);
    if (g_strcmp0(name, output->destination->set->marker) == 0)
        output->marker = file;
    return file;
}

tp_buffer *tp_output_file(tp_output *output, const char *name)
{
    return &add_file(output, name)->buffer;
}

const char *tp_output_path(tp_output *output, const char *name, int *descriptor, GError **error)
{
    const output_file *file = add_file(output, name);
    *descriptor = file->descriptor;
    return !file->buffer.failure || tp_fail_system(error, file->path, file->buffer.failure)
               ? file->temporary
               : NULL;
}

const char *tp_output_folder(const tp_output *output)
{
    return output->folder;
}

static gboolean drain_file(void *data, size_t index, int worker, GError **error)
{
    output_file *file = ((tp_output *)data)->files->pdata[index];
    if (!tp_buffer_finish(&file->buffer, NULL))
        return tp_fail_system(error, file->path, file->buffer.failure);
    tp_start_flushing(file->descriptor);
    file->hash = tp_hash_file(file->temporary); /* while the disk works */
    return TRUE;
}

/* Every file has started flushing by now, so the file system can commit them together. */
static gboolean flush_file(void *data, size_t index, int worker, GError **error)
{
    const output_file *file = ((tp_output *)data)->files->pdata[index];
    return fsync(file->descriptor) == 0 || tp_fail_system(error, file->path, errno);
}

static gboolean put_in_place(const output_file *file, GError **error)
{
    return rename(file->temporary, file->path) == 0 || tp_fail_system(error, file->path, errno);
}

/* Adds the manifest as the last file. */
static gboolean plan(tp_output *output, tp_replacement *replacement, GError **error)
{
    const guint count = output->files->len;
    for (guint i = 0; i < count; i++) {
        const output_file *file = output->files->pdata[i];
        if (!tp_destination_check_file(output->destination, file->name, error))
            return FALSE;
        tp_replacement_add(replacement, file->name, file->hash);
    }
    tp_replacement_plan(replacement, tp_output_file(output, TP_MANIFEST_FILE));
    return drain_file(output, count, 0, error);
}

gboolean tp_output_commit(tp_output *output, GError **error)
{
    const GPtrArray *files = output->files;
    const guint count = files->len;
    g_autoptr(tp_replacement) replacement =
        tp_replacement_new(output->context, output->destination);
    if (!tp_parallel(output->context, count, drain_file, output, error) ||
        !plan(output, replacement, error) ||
        !tp_parallel(output->context, files->len, flush_file, output, error))
        return FALSE;
    /* If the process dies at any step, the manifest still lists all of topicle's files here. */
    if (!tp_replacement_clear_way(replacement, error) || !put_in_place(files->pdata[count], error))
        return FALSE;
    for (guint i = 0; i < count; i++)
        if (files->pdata[i] != output->marker && !put_in_place(files->pdata[i], error))
            return FALSE;
    return !output->marker || put_in_place(output->marker, error);
}
