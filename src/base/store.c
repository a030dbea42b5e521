#include "base/store.h"

#include <errno.h>
#include <pthread.h>
#include <unistd.h>

#include "base/mpi/mpi.h"
#include "base/os.h"

typedef struct {
    char *memory; /* NULL if the bytes are in the file */
    uint64_t offset;
    size_t length;
} place;

struct tp_store {
    pthread_mutex_t lock;
    size_t budget, held;
    tp_buffer places; /* by the blobs' numbers */
    int descriptor;
    uint64_t end;
    gboolean is_published;
    uint32_t publication;
    tp_fetch fetch;
    void *fetch_user;
};

static gboolean fail_on_disk(int cause, GError **error)
{
    return tp_fail(error, TP_ERROR_SYSTEM,
                   "%s: %s; set TMPDIR to another folder for temporary data", tp_temporary_folder(),
                   g_strerror(cause));
}

static gboolean open_file(tp_store *store, GError **error)
{
    store->descriptor = tp_open_temporary_file();
    return store->descriptor >= 0 || fail_on_disk(errno, error);
}

static gboolean transfer(const tp_store *store, const place *blob, char *bytes, gboolean writing,
                         GError **error)
{
    for (size_t done = 0; done < blob->length;) {
        off_t at = (off_t)(blob->offset + done);
        ssize_t moved = writing ? pwrite(store->descriptor, bytes + done, blob->length - done, at)
                                : pread(store->descriptor, bytes + done, blob->length - done, at);
        if (moved == 0 || (moved < 0 && errno != EINTR))
            return fail_on_disk(moved ? errno : EIO, error);
        done += (size_t)MAX(moved, 0);
    }
    return TRUE;
}

/* The caller holds the lock. */
static place *place_of(const tp_store *store, uint32_t number)
{
    return tp_items(&store->places, place) + number - 1;
}

/* Keeps the lock throughout, since a rank that has failed may be dropping its blobs. */
static gboolean provide(void *data, uint32_t number, tp_buffer *out)
{
    tp_store *store = data;
    pthread_mutex_lock(&store->lock);
    const place *own = place_of(store, number);
    char *room = own->length ? tp_buffer_reserve(out, own->length) : NULL;
    const gboolean lent = room && (own->memory ? memcpy(room, own->memory, own->length) != NULL
                                               : transfer(store, own, room, FALSE, NULL));
    out->length += lent ? own->length : 0;
    pthread_mutex_unlock(&store->lock);
    return lent;
}

gboolean tp_is_own(const tp_blob *blob)
{
    return blob->owner == tp_mpi_rank();
}

tp_store *tp_store_new_private(size_t budget)
{
    tp_store *store = g_new0(tp_store, 1);
    pthread_mutex_init(&store->lock, NULL);
    store->budget = budget;
    store->descriptor = -1;
    return store;
}

tp_store *tp_store_new(size_t budget)
{
    tp_store *store = tp_store_new_private(budget);
    store->publication = tp_mpi_publish(provide, store);
    store->is_published = TRUE;
    return store;
}

tp_store *tp_store_new_fetching(tp_fetch fetch, void *user)
{
    tp_store *store = tp_store_new(0);
    store->fetch = fetch;
    store->fetch_user = user;
    return store;
}

void tp_store_free(tp_store *store)
{
    if (!store)
        return;
    if (store->is_published)
        tp_mpi_withdraw(store->publication);
    for (size_t i = 0; i < tp_count(&store->places, place); i++)
        g_free(tp_items(&store->places, place)[i].memory);
    tp_buffer_clear(&store->places);
    if (store->descriptor >= 0)
        close(store->descriptor);
    pthread_mutex_destroy(&store->lock);
    g_free(store);
}

/* The caller holds the lock. Takes the buffer's memory if the budget allows. */
static gboolean find_place(tp_store *store, tp_buffer *bytes, place *found, GError **error)
{
    if (!tp_buffer_reserve(&store->places, sizeof *found))
        return tp_fail_memory(error);
    *found = (place){NULL, store->end, bytes->length};
    if (store->held + found->length <= store->budget) {
        found->memory = g_try_realloc(bytes->data, bytes->length + 1);
        if (!found->memory)
            found->memory = bytes->data;
        *bytes = (tp_buffer){0};
        store->held += found->length;
    } else if (store->descriptor >= 0 || open_file(store, error)) {
        store->end += found->length;
    } else {
        return FALSE;
    }
    tp_put_bytes(&store->places, found, sizeof *found);
    return TRUE;
}

gboolean tp_store_put(tp_store *store, tp_buffer *bytes, tp_blob *blob, GError **error)
{
    *blob = (tp_blob){0};
    if (!tp_buffer_finish(bytes, error))
        return FALSE;
    if (!bytes->length)
        return TRUE;
    place own;
    pthread_mutex_lock(&store->lock);
    const gboolean found = find_place(store, bytes, &own, error);
    if (found)
        *blob = (tp_blob){own.length, tp_count(&store->places, place), tp_mpi_rank()};
    pthread_mutex_unlock(&store->lock);
    bytes->length = 0;
    return found && (own.memory || transfer(store, &own, bytes->data, TRUE, error));
}

const char *tp_store_get(tp_store *store, const tp_blob *blob, tp_buffer *scratch, GError **error)
{
    if (store->fetch) {
        scratch->length = 0;
        return store->fetch(store->fetch_user, blob->number, scratch, error) ? scratch->data : NULL;
    }
    place own = {0};
    if (blob->length && !tp_is_own(blob))
        return tp_mpi_fetch(blob->owner, store->publication, blob->number, scratch, error)
                   ? scratch->data
                   : NULL;
    if (blob->length) {
        pthread_mutex_lock(&store->lock);
        own = *place_of(store, blob->number);
        pthread_mutex_unlock(&store->lock);
    }
    if (own.memory)
        return own.memory;
    scratch->length = 0;
    char *room = tp_buffer_reserve(scratch, own.length);
    return tp_buffer_finish(scratch, error) && transfer(store, &own, room, FALSE, error) ? room
                                                                                         : NULL;
}

gboolean tp_store_shorten(tp_store *store, tp_blob *blob, char *bytes, size_t length,
                          GError **error)
{
    if (!blob->length)
        return TRUE;
    pthread_mutex_lock(&store->lock);
    place *kept = place_of(store, blob->number);
    store->held -= kept->memory ? kept->length - length : 0;
    blob->length = kept->length = length;
    const place own = *kept;
    pthread_mutex_unlock(&store->lock);
    return own.memory || transfer(store, &own, bytes, TRUE, error);
}

void tp_store_drop(tp_store *store, tp_blob *blob)
{
    if (blob->length && tp_is_own(blob)) {
        pthread_mutex_lock(&store->lock);
        const place own = *place_of(store, blob->number);
        *place_of(store, blob->number) = (place){0};
        store->held -= own.memory ? own.length : 0;
        pthread_mutex_unlock(&store->lock);
        g_free(own.memory);
        if (!own.memory && own.length)
            tp_discard_file_range(store->descriptor, own.offset, own.length);
    }
    *blob = (tp_blob){0};
}
