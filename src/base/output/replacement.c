#include "base/output/replacement.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"

typedef enum {
    REMOVE,
    KEEP_CHANGED,
    KEEP_UNCERTAIN, /* no hash tells whether it has been changed */
} fate;

typedef struct {
    fate fate;
    char *path, *kept_path;
} old_file;

struct tp_replacement {
    tp_context *context;
    const tp_destination *destination;
    GTree *old, *next; /* manifests */
    gboolean has_unlisted_set;
    GQueue leaving; /* of old_file */
};

tp_replacement *tp_replacement_new(tp_context *context, const tp_destination *destination)
{
    tp_replacement *self = g_new(tp_replacement, 1);
    *self = (tp_replacement){context, destination, tp_manifest_read(destination->folder),
                             tp_manifest_new()};
    self->has_unlisted_set = tp_destination_has_unlisted_set(destination, self->old);
    return self;
}

static void free_old_file(void *data)
{
    old_file *file = data;
    g_free(file->path);
    g_free(file->kept_path);
    g_free(file);
}

void tp_replacement_free(tp_replacement *self)
{
    if (!self)
        return;
    g_tree_unref(self->old);
    g_tree_unref(self->next);
    g_queue_clear_full(&self->leaving, free_old_file);
    g_free(self);
}

static char *path_of(const tp_replacement *self, const char *name)
{
    return g_build_filename(self->destination->folder, name, NULL);
}

/* Unlike g_file_test, it sees a link that leads nowhere. */
static gboolean exists(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

/* The first free name such as documents.kept-1.csv, which opens in the same program. */
static char *choose_kept_path(tp_replacement *self, const char *name)
{
    const char *ending = name + 1 + strcspn(name + 1, ".");
    for (unsigned number = 1;; number++) {
        g_autofree char *kept =
            g_strdup_printf("%.*s.kept-%u%s", (int)(ending - name), name, number, ending);
        g_autofree char *path = path_of(self, kept);
        if (exists(path))
            continue;
        if (!self->destination->name)
            tp_manifest_put(self->next, kept, TP_KIND_KEPT, 0);
        return g_steal_pointer(&path);
    }
}

static void send_away(tp_replacement *self, const char *name, fate chosen)
{
    old_file *file = g_new(old_file, 1);
    *file = (old_file){chosen, path_of(self, name),
                       chosen == REMOVE ? NULL : choose_kept_path(self, name)};
    if (g_strcmp0(name, self->destination->set->marker) == 0)
        g_queue_push_head(&self->leaving, file);
    else
        g_queue_push_tail(&self->leaving, file);
}

static fate fate_of_replaced(const tp_replacement *self, const char *name, const char *path,
                             guint64 new_hash)
{
    const tp_file_set *set = self->destination->set;
    const tp_written *entry = g_tree_lookup(self->old, name);
    const guint64 written = entry ? entry->hash : 0;
    /* If the marker is missing, a run was interrupted, and the manifest may already describe a
     * core that was never put in place. */
    if (g_strcmp0(name, set->core) == 0 &&
        (!written || !tp_folder_holds(self->destination->folder, set->marker)))
        return REMOVE;
    if (!entry && !self->has_unlisted_set) /* by force */
        return REMOVE;
    const guint64 found = tp_hash_file(path);
    if (found && (found == written || found == new_hash))
        return REMOVE;
    return written ? KEEP_CHANGED : KEEP_UNCERTAIN;
}

void tp_replacement_add(tp_replacement *self, const char *name, guint64 hash)
{
    const tp_destination *destination = self->destination;
    g_autofree char *path = path_of(self, name);
    tp_manifest_put(self->next, name, destination->set->kind, hash);
    if (!exists(path))
        return;
    const fate chosen = fate_of_replaced(self, name, path, hash);
    if (chosen != REMOVE || !(destination->name || g_strcmp0(name, destination->set->core) == 0))
        send_away(self, name, chosen);
}

static gboolean plan_for_listed(void *name, void *value, void *data)
{
    tp_replacement *self = data;
    const tp_destination *destination = self->destination;
    const tp_written *entry = value;
    g_autofree char *path = path_of(self, name);
    if (g_tree_lookup(self->next, name) || !exists(path))
        return FALSE;
    if (destination->name || !g_str_equal(entry->kind, destination->set->kind))
        tp_manifest_put(self->next, name, entry->kind, entry->hash);
    else if (tp_destination_reads(destination, path))
        tp_note(self->context, "%s is from an earlier run, and stays because it is an input", path);
    else if (!entry->hash)
        send_away(self, name, KEEP_UNCERTAIN);
    else if (entry->hash == tp_hash_file(path))
        send_away(self, name, REMOVE);
    else
        tp_note(self->context,
                "%s is from an earlier run, and stays only because it has been changed since",
                path);
    return FALSE;
}

void tp_replacement_plan(tp_replacement *self, tp_buffer *manifest)
{
    const tp_file_set *set = self->destination->set;
    if (set->core && !g_tree_lookup(self->next, set->core)) { /* only the others are made anew */
        g_autofree char *path = path_of(self, set->core);
        tp_manifest_put(self->next, set->core, set->kind, tp_hash_file(path));
    }
    g_tree_foreach(self->old, plan_for_listed, self);
    tp_manifest_write(self->next, manifest);
}

gboolean tp_replacement_clear_way(tp_replacement *self, GError **error)
{
    g_autoptr(GString) uncertain = g_string_new(NULL);
    gboolean done = TRUE;
    for (const GList *link = self->leaving.head; link && done; link = link->next) {
        const old_file *file = link->data;
        if ((file->kept_path ? rename(file->path, file->kept_path) : unlink(file->path)) != 0)
            done = errno == ENOENT || tp_fail_system(error, file->path, errno);
        else if (file->fate == KEEP_CHANGED)
            tp_note(self->context,
                    "%s had been changed since topicle wrote it, so it is kept as %s", file->path,
                    file->kept_path);
        else if (file->fate == KEEP_UNCERTAIN)
            g_string_append_printf(uncertain, "%s%s", uncertain->len ? ", " : "", file->kept_path);
    }
    if (uncertain->len)
        tp_note(self->context,
                "nothing records whether the earlier results had been changed, so they are kept "
                "as %s; delete any that you do not need",
                uncertain->str);
    return done;
}
