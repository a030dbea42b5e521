#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#include "base/os.h"

enum {
    CACHE_LINE = 64,
    HUGE_PAGE = 2 << 20,
};

void *tp_allocate(size_t count, size_t size, gboolean zeroed, GError **error)
{
    size_t bytes = 0;
    void *memory = NULL;
    if (!g_size_checked_mul(&bytes, count, size) ||
        posix_memalign(&memory, bytes >= HUGE_PAGE ? HUGE_PAGE : CACHE_LINE, MAX(bytes, 1)) != 0) {
        tp_set_error(error, TP_ERROR_MEMORY, "out of memory: %.0f MiB more was needed",
                     1 + (double)count * (double)size / (1 << 20));
        return NULL;
    }
    if (bytes >= HUGE_PAGE)
        tp_prefer_huge_pages(memory, bytes);
    return zeroed ? memset(memory, 0, bytes) : memory;
}
