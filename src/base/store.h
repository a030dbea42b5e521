/* Runs of bytes that stay in memory up to a budget, and past it go to a temporary file that has no
 * name, so that nothing is left behind. Threads may share a store. */
#ifndef TP_BASE_STORE_H
#define TP_BASE_STORE_H

#include <stdint.h>

#include "base/buffer.h"

typedef struct tp_store tp_store;

/* Any rank may use a copy of one to get the bytes; only their owner can change or drop them. */
typedef struct {
    size_t length;
    uint32_t number; /* in the owner's store, from 1 */
    int owner;       /* a rank */
} tp_blob;

gboolean tp_is_own(const tp_blob *blob);

tp_store *tp_store_new(size_t budget);

/* One that other ranks cannot borrow from, so a rank may make it on its own. */
tp_store *tp_store_new_private(size_t budget);

/* Fills the empty buffer with a blob that is kept elsewhere. Many may run at once. */
typedef gboolean (*tp_fetch)(void *user, uint64_t number, tp_buffer *bytes, GError **error);

/* A store to be read only, whose blobs hold nothing but a number that `fetch` understands. */
tp_store *tp_store_new_fetching(tp_fetch fetch, void *user);

void tp_store_free(tp_store *store);

/* Keeps the buffer's bytes, and leaves it empty. Reports the buffer's failure, if any. */
gboolean tp_store_put(tp_store *store, tp_buffer *bytes, tp_blob *blob, GError **error);

/* Lends the bytes, which are read into `scratch` if they are not in memory. */
const char *tp_store_get(tp_store *store, const tp_blob *blob, tp_buffer *scratch, GError **error);

/* Keeps `length` bytes of what tp_store_get lent, after they were edited where they lay. */
gboolean tp_store_shorten(tp_store *store, tp_blob *blob, char *bytes, size_t length,
                          GError **error);

/* Accepts a zeroed blob. */
void tp_store_drop(tp_store *store, tp_blob *blob);

#endif
