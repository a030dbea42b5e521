/* A line is "HASH KIND NAME", with the name escaped as in a URI. The first release listed only a
 * run's files, as "SIZE NAME". */
#include "base/output/manifest.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

enum {
    CHUNK = 1 << 17,
};

static int by_name(const void *a, const void *b, void *unused)
{
    return strcmp(a, b);
}

GTree *tp_manifest_new(void)
{
    return g_tree_new_full(by_name, NULL, g_free, g_free);
}

void tp_manifest_put(GTree *manifest, const char *name, const char *kind, guint64 hash)
{
    tp_written entry = {hash};
    g_strlcpy(entry.kind, kind, sizeof entry.kind);
    g_tree_insert(manifest, g_strdup(name), g_memdup2(&entry, sizeof entry));
}

static void read_line(GTree *manifest, const char *line)
{
    g_auto(GStrv) words = g_strsplit(line, " ", 3);
    const guint count = g_strv_length(words);
    g_autofree char *name = count > 1 ? g_uri_unescape_string(words[count - 1], NULL) : NULL;
    if (!name || strchr(name, '/'))
        return;
    if (count == 3)
        tp_manifest_put(manifest, name, words[1], g_ascii_strtoull(words[0], NULL, 16));
    else
        tp_manifest_put(manifest, name, TP_KIND_RUN, 0);
}

GTree *tp_manifest_read(const char *folder)
{
    GTree *manifest = tp_manifest_new();
    g_autofree char *path = g_build_filename(folder, TP_MANIFEST_FILE, NULL), *text = NULL;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_get_contents(path, &text, NULL, NULL))
        return manifest;
    char *rest = NULL;
    for (char *line = strtok_r(text, "\r\n", &rest); line; line = strtok_r(NULL, "\r\n", &rest))
        read_line(manifest, line);
    return manifest;
}

static gboolean write_line(void *name, void *value, void *out)
{
    const tp_written *entry = value;
    g_autofree char *escaped = g_uri_escape_string(name, NULL, FALSE);
    tp_printf(out, "%016" G_GINT64_MODIFIER "x %s %s\n", entry->hash, entry->kind, escaped);
    return FALSE;
}

void tp_manifest_write(GTree *manifest, tp_buffer *out)
{
    g_tree_foreach(manifest, write_line, out);
}

gboolean tp_manifest_has_result(GTree *manifest, const char *name)
{
    const tp_written *entry = g_tree_lookup(manifest, name);
    return entry && !g_str_equal(entry->kind, TP_KIND_SINGLE);
}

static guint64 hash_content(int descriptor)
{
    g_autofree char *chunk = g_malloc(CHUNK);
    XXH3_state_t *state = XXH3_createState();
    ssize_t count = -1;
    if (XXH3_64bits_reset(state) == XXH_OK)
        while ((count = read(descriptor, chunk, CHUNK)) > 0 || (count < 0 && errno == EINTR))
            XXH3_64bits_update(state, chunk, (size_t)MAX(count, 0));
    const guint64 hash = count == 0 ? XXH3_64bits_digest(state) : 0;
    XXH3_freeState(state);
    return hash;
}

guint64 tp_hash_file(const char *path)
{
    const int descriptor = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return 0;
    struct stat status;
    const guint64 hash =
        fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) ? hash_content(descriptor) : 0;
    close(descriptor);
    return hash;
}
