#include "app/home.h"

#include <errno.h>
#include <ftw.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/guards.h"

#define INPUTS_FOLDER "topicle-inputs"

struct app_home {
    char *path;
    gboolean is_named;   /* by the user, so that the first results go in the folder itself */
    GMutex lock;         /* guards the tables */
    GHashTable *results; /* by name; none is ever removed */
    GHashTable *batches; /* a set of the numbers of those that no results are made from yet */
};

app_home *app_home_new(const char *path)
{
    app_home *self = g_new0(app_home, 1);
    self->path = g_strdup(path ? path : "");
    self->is_named = path != NULL;
    g_mutex_init(&self->lock);
    self->results =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)app_results_free);
    self->batches = g_hash_table_new(NULL, NULL);
    return self;
}

/* Relative if the home is, so that a model's recorded command tells nothing of this machine. */
static char *path_of(const app_home *self, const char *name)
{
    return *self->path || *name ? g_build_filename(self->path, name, NULL) : g_strdup(".");
}

static char *batch_path(const app_home *self, int batch)
{
    g_autofree char *name = g_strdup_printf(INPUTS_FOLDER "/%d", batch);
    return path_of(self, name);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    return remove(path);
}

static void remove_batch(void *batch, void *unused, void *self)
{
    g_autofree char *path = batch_path(self, GPOINTER_TO_INT(batch));
    g_autofree char *parent = g_path_get_dirname(path);
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    rmdir(parent); /* if it is empty */
}

void app_home_free(app_home *self)
{
    g_hash_table_foreach(self->batches, remove_batch, self);
    g_hash_table_unref(self->batches);
    g_hash_table_unref(self->results);
    g_mutex_clear(&self->lock);
    g_free(self->path);
    g_free(self);
}

static gboolean is_subfolder_name(const char *name)
{
    return app_stays_inside(name) && !strchr(name, '/');
}

static gint64 saved_time(const app_home *self, const char *name)
{
    g_autofree char *path = path_of(self, name);
    return !*name || (is_subfolder_name(name) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK))
               ? app_saved_time(path)
               : 0;
}

static void list_results(const app_home *self, const char *name, json_object *list)
{
    const gint64 saved = saved_time(self, name);
    if (!saved)
        return;
    json_object *item = json_object_new_object();
    json_object_object_add(item, "name", json_object_new_string(name));
    json_object_object_add(item, "saved", json_object_new_int64(saved));
    json_object_array_add(list, item);
}

void app_home_describe(const app_home *self, json_object *answer)
{
    g_autofree char *path = g_canonicalize_filename(self->path, NULL);
    g_autofree char *shown = g_utf8_make_valid(path, -1);
    json_object *list = json_object_new_array();
    json_object_object_add(answer, "home", json_object_new_string(shown));
    json_object_object_add(answer, "results", list);
    list_results(self, "", list);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        list_results(self, name, list);
}

static app_results *results_named(app_home *self, const char *name)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    g_autofree char *path = path_of(self, name);
    if (!g_hash_table_contains(self->results, name))
        g_hash_table_insert(self->results, g_strdup(name), app_results_new(path));
    return g_hash_table_lookup(self->results, name);
}

app_results *app_home_results(app_home *self, const char *name, GError **error)
{
    if (saved_time(self, name))
        return results_named(self, name);
    app_fail(error, APP_NOT_FOUND, "there are no such results in the app's folder");
    return NULL;
}

/* Making the folder is what claims its name. */
static char *make_subfolder(const app_home *self, const char *wanted, GError **error)
{
    for (int copy = 1;; copy++) {
        g_autofree char *name =
            copy > 1 ? g_strdup_printf("%s-%d", wanted, copy) : g_strdup(wanted);
        g_autofree char *path = path_of(self, name);
        if (mkdir(path, 0777) == 0)
            return g_steal_pointer(&name);
        if (errno != EEXIST) {
            app_fail_system(error, path);
            return NULL;
        }
    }
}

char *app_home_add(app_home *self, const char *wanted, topicle_job *job, app_model *made,
                   GError **error)
{
    if (!is_subfolder_name(wanted) || *wanted == '-') {
        app_fail(error, APP_FORBIDDEN, "that cannot be the name of a folder of results");
        return NULL;
    }
    g_autofree char *own = path_of(self, ""), *model = g_build_filename(own, "model.db", NULL);
    g_autofree char *name = self->is_named && !g_file_test(model, G_FILE_TEST_EXISTS)
                                ? g_strdup("")
                                : make_subfolder(self, wanted, error);
    app_results *results = name ? results_named(self, name) : NULL;
    if (results && app_results_replace(results, job, made, NULL, FALSE, error))
        return g_steal_pointer(&name);
    if (results && *name)
        rmdir(app_results_path(results));
    return NULL;
}

gboolean app_home_complete(app_home *self, gint64 microseconds, GError **error)
{
    g_mutex_lock(&self->lock);
    g_autoptr(GList) all = g_hash_table_get_values(self->results);
    g_mutex_unlock(&self->lock);
    gboolean done = TRUE;
    for (GList *own = all; own; own = own->next)
        done = app_results_complete(own->data, microseconds, done ? error : NULL) && done;
    return done;
}

int app_batch_new(app_home *self, GError **error)
{
    g_autofree char *parent = path_of(self, INPUTS_FOLDER);
    if (g_mkdir_with_parents(parent, 0777) != 0)
        return app_fail_system(error, parent);
    for (int batch = 1;; batch++) {
        g_autofree char *path = batch_path(self, batch);
        /* Results may be shared, and these files may hold columns that a report leaves out. */
        if (mkdir(path, 0700) == 0) {
            g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
            g_hash_table_add(self->batches, GINT_TO_POINTER(batch));
            return batch;
        }
        if (errno != EEXIST)
            return app_fail_system(error, path);
    }
}

/* Only a batch that this server made can be named. */
static char *open_batch(app_home *self, int batch, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    if (g_hash_table_contains(self->batches, GINT_TO_POINTER(batch)))
        return batch_path(self, batch);
    app_fail(error, APP_NOT_FOUND, "those files are no longer waiting; choose them again");
    return NULL;
}

char *app_batch_file(app_home *self, int batch, const char *name, GError **error)
{
    if (!app_stays_inside(name)) {
        app_fail(error, APP_FORBIDDEN, "that cannot be the name of a file");
        return NULL;
    }
    g_autofree char *folder = open_batch(self, batch, error);
    if (!folder)
        return NULL;
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    return g_mkdir_with_parents(parent, 0777) == 0 || app_fail_system(error, parent)
               ? g_steal_pointer(&path)
               : NULL;
}

/* A download leaves a hidden record of itself. */
static const char *next_shown(GDir *folder)
{
    const char *name = g_dir_read_name(folder);
    while (name && *name == '.')
        name = g_dir_read_name(folder);
    return name;
}

/* Several files go as their folder, so that any of no known format are skipped with a note. */
gboolean app_batch_offer(app_home *self, int batch, topicle_job *job, GError **error)
{
    g_autofree char *path = open_batch(self, batch, error);
    g_autoptr(GDir) folder = path ? g_dir_open(path, 0, error) : NULL;
    if (!folder)
        return FALSE;
    const char *name = next_shown(folder);
    if (!name)
        return app_fail(error, APP_FAILED, "there are no files to read");
    g_autofree char *first = g_build_filename(path, name, NULL);
    topicle_job_add_argument(job, next_shown(folder) ? path : first);
    return TRUE;
}

void app_batch_keep(app_home *self, int batch)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    g_hash_table_remove(self->batches, GINT_TO_POINTER(batch));
}
