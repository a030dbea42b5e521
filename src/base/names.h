/* A set of strings, numbered from 0 in the order of their arrival. Start one with {0}.
 * Threads may share one that no longer changes. */
#ifndef TP_BASE_NAMES_H
#define TP_BASE_NAMES_H

#include <stdint.h>

#include "base/buffer.h"

#define TP_NONE UINT32_MAX

typedef struct {
    uint32_t count;
    tp_buffer text;   /* the strings, each with its NUL */
    tp_buffer starts; /* size_t: where each begins in text */
    struct tp_name_slot *slots;
    size_t slot_count;
} tp_names;

/* The string's number, added if it is new. TP_NONE when out of memory, which tp_names_ok reports.
 */
uint32_t tp_names_add(tp_names *names, const char *text, size_t length);

/* The string's number, or TP_NONE. */
uint32_t tp_names_find(const tp_names *names, const char *text, size_t length);

static inline uint32_t tp_names_add_text(tp_names *names, const char *text)
{
    return tp_names_add(names, text, strlen(text));
}

static inline uint32_t tp_names_find_text(const tp_names *names, const char *text)
{
    return tp_names_find(names, text, strlen(text));
}

/* Valid until the next addition. */
static inline const char *tp_name(const tp_names *names, uint32_t number)
{
    return names->text.data + tp_items(&names->starts, size_t)[number];
}

static inline size_t tp_name_length(const tp_names *names, uint32_t number)
{
    const size_t *starts = tp_items(&names->starts, size_t);
    return (number + 1 < names->count ? starts[number + 1] : names->text.length) - starts[number] -
           1;
}

/* Adds each of the other set's strings, in their order. */
void tp_names_add_all(tp_names *names, const tp_names *other);

/* The strings' numbers, in byte order of the strings. The caller frees them. */
uint32_t *tp_names_order(const tp_names *names, GError **error);

/* Numbers the strings anew, in that order. */
gboolean tp_names_sort(tp_names *names, GError **error);

gboolean tp_names_ok(const tp_names *names, GError **error);

void tp_names_clear(tp_names *names);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_names, tp_names_clear)

#endif
