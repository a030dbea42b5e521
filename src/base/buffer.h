/* Bytes that grow in memory, or drain to a file or a callback. After a failure, later writes are
 * dropped, so a writer checks once, at the end. Start one with {0}. */
#ifndef TP_BASE_BUFFER_H
#define TP_BASE_BUFFER_H

#include <string.h>

#include "base/error.h"

/* Takes the bytes; returns 0 or an errno value. */
typedef int (*tp_drain)(void *user, const char *bytes, size_t length);

typedef struct {
    char *data;
    size_t length, capacity;
    int failure;    /* an errno value */
    tp_drain drain; /* if set, a full buffer is emptied into it instead of growing */
    void *user;
} tp_buffer;

gboolean tp_buffer_make_room(tp_buffer *buffer, size_t length);

/* Room for `length` more bytes, or NULL. The caller adds what it used to buffer->length. */
static inline char *tp_buffer_reserve(tp_buffer *buffer, size_t length)
{
    if (buffer->capacity - buffer->length <= length && !tp_buffer_make_room(buffer, length))
        return NULL;
    return buffer->data + buffer->length;
}

static inline void tp_put_bytes(tp_buffer *buffer, const void *bytes, size_t length)
{
    char *room = length ? tp_buffer_reserve(buffer, length) : NULL;
    if (room) {
        memcpy(room, bytes, length);
        buffer->length += length;
    }
}

static inline void tp_put(tp_buffer *buffer, const char *text)
{
    tp_put_bytes(buffer, text, strlen(text));
}

static inline void tp_put_char(tp_buffer *buffer, char c)
{
    tp_put_bytes(buffer, &c, 1);
}

/* Numbers are written with a decimal point in every locale. */
void tp_printf(tp_buffer *buffer, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A buffer as a growing array of one type. */
#define tp_push(buffer, type, ...) tp_put_bytes(buffer, &(type){__VA_ARGS__}, sizeof(type))
#define tp_items(buffer, type) ((type *)(void *)(buffer)->data)
#define tp_count(buffer, type) ((buffer)->length / sizeof(type))

/* The content as a C string, valid until the next write; "" after a failure. */
const char *tp_buffer_text(tp_buffer *buffer);

/* Drains what is left, if there is a drain, and reports any failure so far. */
gboolean tp_buffer_finish(tp_buffer *buffer, GError **error);

/* Frees the memory and leaves an empty buffer. */
void tp_buffer_clear(tp_buffer *buffer);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_buffer, tp_buffer_clear)

#endif
