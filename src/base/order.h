/* Sorting by numeric keys, in linear time. */
#ifndef TP_BASE_ORDER_H
#define TP_BASE_ORDER_H

#include <stdint.h>

#include "base/error.h"

typedef struct {
    uint64_t key;
    uint32_t index;
} tp_keyed;

/* Ascending; items with equal keys keep their order. */
gboolean tp_sort_keyed(tp_keyed *items, size_t count, GError **error);

/* The first place in sorted items whose key is not below `key`; `count` if there is none. */
size_t tp_find_keyed(const tp_keyed *items, size_t count, uint64_t key);

/* A key that puts larger values first. */
static inline uint64_t tp_descending(float value)
{
    union {
        float value;
        uint32_t bits;
    } number = {value};
    return number.bits >> 31 ? number.bits : number.bits ^ 0x7fffffffU;
}

#endif
