#include "base/order.h"

#include <string.h>

#include "base/memory.h"

gboolean tp_sort_keyed(tp_keyed *items, size_t count, GError **error)
{
    g_autofree tp_keyed *spare = tp_new(tp_keyed, count, error);
    if (!spare)
        return FALSE;
    uint64_t varying = 0;
    for (size_t i = 1; i < count; i++)
        varying |= items[i].key ^ items[0].key;
    tp_keyed *from = items, *to = spare;
    for (int shift = 0; shift < 64; shift += 8) {
        if (!(varying >> shift & 255))
            continue;
        size_t next[257] = {0};
        for (size_t i = 0; i < count; i++)
            next[(from[i].key >> shift & 255) + 1]++;
        for (int digit = 1; digit < 256; digit++)
            next[digit] += next[digit - 1];
        for (size_t i = 0; i < count; i++)
            to[next[from[i].key >> shift & 255]++] = from[i];
        tp_keyed *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != items)
        memcpy(items, from, count * sizeof *items);
    return TRUE;
}

size_t tp_find_keyed(const tp_keyed *items, size_t count, uint64_t key)
{
    size_t low = 0;
    for (size_t high = count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (items[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
