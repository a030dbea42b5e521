#include "model/file/serialiser.h"

#include "base/memory.h"

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

#define NO_TEXT "\xff" /* which no UTF-8 holds */

const tp_shape tp_u32_shape = TP_SHAPE(uint32_t, {0, sizeof(uint32_t)});
static const tp_shape text_shape = TP_SHAPE(char *, {0, 0});

typedef struct {
    uint64_t rows, columns;
} table_header;

gboolean tp_require(tp_serialiser *serialiser, const char *name, gboolean holds)
{
    g_autofree char *whole = holds ? NULL : g_strconcat(serialiser->prefix, name, NULL);
    return !serialiser->error &&
           (holds || tp_parts_damaged(serialiser->parts, whole, &serialiser->error));
}

gboolean tp_serialise_bytes(tp_serialiser *serialiser, const char *name)
{
    g_autofree char *whole = g_strconcat(serialiser->prefix, name, NULL);
    tp_buffer *bytes = &serialiser->bytes;
    if (serialiser->error || !tp_buffer_finish(bytes, &serialiser->error))
        return FALSE;
    return serialiser->opening ? tp_parts_get(serialiser->parts, whole, bytes, &serialiser->error)
                               : tp_parts_put(serialiser->parts, whole, bytes->data, bytes->length,
                                              &serialiser->error);
}

static inline void copy_each(char *to, size_t to_step, const char *from, size_t from_step,
                             size_t size, size_t count)
{
    for (size_t i = 0; i < count; i++)
        memcpy(to + i * to_step, from + i * from_step, size);
}

/* A constant size makes each copy one move. */
static void copy_column(char *to, size_t to_step, const char *from, size_t from_step, size_t size,
                        size_t count)
{
    if (size == sizeof(uint32_t))
        copy_each(to, to_step, from, from_step, sizeof(uint32_t), count);
    else if (size == sizeof(uint16_t))
        copy_each(to, to_step, from, from_step, sizeof(uint16_t), count);
    else
        copy_each(to, to_step, from, from_step, size, count);
}

static size_t size_in_memory(tp_column column)
{
    return column.is_size_t ? sizeof(size_t) : column.size;
}

static char **text_at(const void *items, const tp_shape *shape, size_t row, tp_column column)
{
    return (void *)((char *)items + row * shape->size + column.offset);
}

static void save_table(tp_serialiser *serialiser, const char *name, const tp_shape *shape,
                       const char *items, size_t count)
{
    tp_buffer *bytes = &serialiser->bytes;
    bytes->length = 0;
    tp_push(bytes, table_header, count, shape->column_count);
    for (size_t c = 0; count && !serialiser->error && c < shape->column_count; c++) {
        const tp_column column = shape->columns[c];
        for (size_t row = 0; !column.size && row < count; row++) {
            const char *text = *text_at(items, shape, row, column);
            tp_put(bytes, text ? text : NO_TEXT);
            tp_put_char(bytes, '\0');
        }
        char *room = column.size ? tp_buffer_reserve(bytes, count * column.size) : NULL;
        if (room) {
            if (column.is_size_t)
                memset(room, 0, count * column.size);
            copy_column(room, column.size, items + column.offset, shape->size,
                        size_in_memory(column), count);
            bytes->length += count * column.size;
        }
    }
    tp_serialise_bytes(serialiser, name);
}

/* Loads the table's bytes, and returns its number of rows. */
static size_t open_table(tp_serialiser *serialiser, const char *name, const tp_shape *shape)
{
    const tp_buffer *bytes = &serialiser->bytes;
    if (!tp_serialise_bytes(serialiser, name) ||
        !tp_require(serialiser, name, bytes->length >= sizeof(table_header)))
        return 0;
    const table_header *header = tp_items(bytes, table_header);
    if (header->columns > shape->column_count)
        tp_parts_too_new(serialiser->parts, &serialiser->error);
    return tp_require(serialiser, name, header->columns && header->rows <= bytes->length)
               ? header->rows
               : 0;
}

static void fill_from_table(tp_serialiser *serialiser, const char *name, const tp_shape *shape,
                            char *items)
{
    const table_header *header = tp_items(&serialiser->bytes, table_header);
    const char *at = (const char *)(header + 1),
               *end = serialiser->bytes.data + serialiser->bytes.length;
    for (size_t c = 0; header->rows && c < header->columns; c++) {
        const tp_column column = shape->columns[c];
        if (!tp_require(serialiser, name, header->rows * column.size <= (size_t)(end - at)))
            return;
        if (column.size)
            copy_column(items + column.offset, shape->size, at, column.size, size_in_memory(column),
                        header->rows);
        at += header->rows * column.size;
        for (size_t row = 0; !column.size && row < header->rows; row++, at += strlen(at) + 1) {
            if (!tp_require(serialiser, name, memchr(at, '\0', (size_t)(end - at)) != NULL))
                return;
            *text_at(items, shape, row, column) =
                strcmp(at, NO_TEXT) == 0 ? NULL : g_utf8_make_valid(at, -1);
        }
    }
    tp_require(serialiser, name, at == end);
}

void tp_serialise_struct(tp_serialiser *serialiser, const char *name, const tp_shape *shape,
                         void *item)
{
    if (!serialiser->opening)
        save_table(serialiser, name, shape, item, 1);
    else if (tp_require(serialiser, name, open_table(serialiser, name, shape) == 1))
        fill_from_table(serialiser, name, shape, item);
}

static void *array_at(const void *place)
{
    void *items;
    memcpy(&items, place, sizeof items);
    return items;
}

static void open_array(tp_serialiser *serialiser, const char *name, const tp_shape *shape,
                       void *place, size_t rows)
{
    void *items =
        serialiser->error ? NULL : tp_allocate(rows, shape->size, TRUE, &serialiser->error);
    if (items)
        fill_from_table(serialiser, name, shape, items);
    memcpy(place, &items, sizeof items);
}

void tp_serialise_array(tp_serialiser *serialiser, const char *name, const tp_shape *shape,
                        void *place, size_t *count)
{
    if (!serialiser->opening) {
        save_table(serialiser, name, shape, array_at(place), *count);
        return;
    }
    const size_t rows = open_table(serialiser, name, shape);
    open_array(serialiser, name, shape, place, rows);
    *count = array_at(place) ? rows : 0;
}

void tp_serialise_exactly(tp_serialiser *serialiser, const char *name, const tp_shape *shape,
                          void *place, size_t count)
{
    if (!serialiser->opening) {
        save_table(serialiser, name, shape, array_at(place), count);
        return;
    }
    tp_require(serialiser, name, open_table(serialiser, name, shape) == count);
    open_array(serialiser, name, shape, place, count);
}

void tp_serialise_buffer(tp_serialiser *serialiser, const char *name, const tp_shape *shape,
                         tp_buffer *items)
{
    size_t count = items->length / shape->size;
    char *data = items->data;
    tp_serialise_array(serialiser, name, shape, &data, &count);
    if (serialiser->opening)
        *items = (tp_buffer){data, count * shape->size, count * shape->size};
}

void tp_serialise_texts(tp_serialiser *serialiser, const char *name, GPtrArray *texts)
{
    size_t count = texts->len;
    void **items = texts->pdata;
    tp_serialise_array(serialiser, name, &text_shape, &items, &count);
    if (!serialiser->opening)
        return;
    for (size_t i = 0; i < count; i++)
        g_ptr_array_add(texts, items[i]);
    g_free(items);
}

void tp_serialise_names(tp_serialiser *serialiser, const char *name, tp_names *names)
{
    tp_buffer *bytes = &serialiser->bytes;
    bytes->length = 0;
    tp_put_bytes(bytes, names->text.data, names->text.length);
    if (!tp_serialise_bytes(serialiser, name) || !serialiser->opening ||
        !tp_require(serialiser, name, !bytes->length || !bytes->data[bytes->length - 1]))
        return;
    for (size_t at = 0, length = 0; at < bytes->length; at += length + 1) {
        const uint32_t expected = names->count;
        length = strlen(bytes->data + at);
        if (tp_names_add(names, bytes->data + at, length) != expected) {
            tp_require(serialiser, name, !tp_names_ok(names, &serialiser->error));
            return;
        }
    }
}
