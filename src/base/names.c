#include "base/names.h"

#include <errno.h>
#include <stdlib.h>

#include "base/hash.h"
#include "base/memory.h"

/* Most words fit the key, so that finding them touches only their slot. */
struct tp_name_slot {
    uint64_t key;    /* a short string's bytes, or a longer one's hash */
    uint32_t length; /* plus one; 0 marks a free slot */
    uint32_t number;
};

static inline uint64_t key_of(const char *text, size_t length)
{
    if (length > sizeof(uint64_t))
        return tp_hash(text, length, 0);
    if (length >= sizeof(uint32_t)) {
        uint32_t head, tail;
        memcpy(&head, text, sizeof head);
        memcpy(&tail, text + length - sizeof tail, sizeof tail);
        return (uint64_t)head << 32 | tail;
    }
    const guchar *bytes = (const guchar *)text;
    return length ? (uint64_t)(bytes[0] << 16 | bytes[length / 2] << 8 | bytes[length - 1]) : 0;
}

static inline struct tp_name_slot *slot_of(const tp_names *names, const char *text, size_t length,
                                           uint64_t key)
{
    for (size_t i = tp_mix(key);; i++) {
        struct tp_name_slot *slot = &names->slots[i & (names->slot_count - 1)];
        if (slot->key == key && slot->length == length + 1 &&
            (length <= sizeof key || memcmp(tp_name(names, slot->number), text, length) == 0))
            return slot;
        if (!slot->length)
            return slot;
    }
}

static gboolean grow(tp_names *names)
{
    size_t count = MAX(64, names->slot_count * (names->slot_count < 1 << 16 ? 4 : 2));
    struct tp_name_slot *slots = tp_new0(struct tp_name_slot, count, NULL);
    if (!slots || names->count > G_MAXINT32) {
        g_free(slots);
        names->text.failure = ENOMEM;
        return FALSE;
    }
    for (size_t old = 0; old < names->slot_count; old++) {
        if (!names->slots[old].length)
            continue;
        size_t i = tp_mix(names->slots[old].key);
        while (slots[i & (count - 1)].length)
            i++;
        slots[i & (count - 1)] = names->slots[old];
    }
    g_free(names->slots);
    names->slots = slots;
    names->slot_count = count;
    return TRUE;
}

uint32_t tp_names_add(tp_names *names, const char *text, size_t length)
{
    if (2 * (size_t)names->count >= names->slot_count && !grow(names))
        return TP_NONE;
    uint64_t key = key_of(text, length);
    struct tp_name_slot *slot = slot_of(names, text, length, key);
    if (slot->length)
        return slot->number;
    char *room = tp_buffer_reserve(&names->text, length + 1);
    if (!room || !tp_buffer_reserve(&names->starts, sizeof(size_t)))
        return TP_NONE;
    tp_put_bytes(&names->starts, &names->text.length, sizeof(size_t));
    memcpy(room, text, length);
    room[length] = '\0';
    names->text.length += length + 1;
    *slot = (struct tp_name_slot){key, (uint32_t)length + 1, names->count};
    return names->count++;
}

uint32_t tp_names_find(const tp_names *names, const char *text, size_t length)
{
    if (!names->count)
        return TP_NONE;
    const struct tp_name_slot *slot = slot_of(names, text, length, key_of(text, length));
    return slot->length ? slot->number : TP_NONE;
}

static int compare_names(const void *a, const void *b, void *names)
{
    return strcmp(tp_name(names, *(const uint32_t *)a), tp_name(names, *(const uint32_t *)b));
}

uint32_t *tp_names_order(const tp_names *names, GError **error)
{
    uint32_t *order = tp_new(uint32_t, names->count, error);
    if (!order)
        return NULL;
    for (uint32_t i = 0; i < names->count; i++)
        order[i] = i;
    qsort_r(order, names->count, sizeof *order, compare_names, (void *)names);
    return order;
}

gboolean tp_names_sort(tp_names *names, GError **error)
{
    g_autofree uint32_t *order = tp_names_ok(names, error) ? tp_names_order(names, error) : NULL;
    if (!order)
        return FALSE;
    g_auto(tp_names) old = *names;
    *names = (tp_names){0};
    for (uint32_t i = 0; i < old.count; i++)
        tp_names_add(names, tp_name(&old, order[i]), tp_name_length(&old, order[i]));
    return tp_names_ok(names, error);
}

gboolean tp_names_ok(const tp_names *names, GError **error)
{
    return (!names->text.failure && !names->starts.failure) || tp_fail_memory(error);
}

void tp_names_clear(tp_names *names)
{
    tp_buffer_clear(&names->text);
    tp_buffer_clear(&names->starts);
    g_free(names->slots);
    *names = (tp_names){0};
}

void tp_names_add_all(tp_names *names, const tp_names *other)
{
    for (uint32_t i = 0; i < other->count; i++)
        tp_names_add(names, tp_name(other, i), tp_name_length(other, i));
}
