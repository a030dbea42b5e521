/* Writes structs to a model's parts or reads them, so that one description serves both ways. Each
 * call does nothing after a failure. Saving stores nothing in the structs, so other threads may
 * read them meanwhile. docs/reference/model-format.md gives the bytes. */
#ifndef TP_MODEL_FILE_SERIALISER_H
#define TP_MODEL_FILE_SERIALISER_H

#include "base/names.h"
#include "model/file/parts.h"

/* A field of 1, 2, 4 or 8 bytes; or, with a size of 0, a char * that the struct owns. A table of
 * them may only grow at its end: a model saved before it did gives 0 or NULL for the new ones. */
typedef struct {
    size_t offset, size;
    gboolean is_size_t; /* which takes 8 bytes in a file, whatever it takes in memory */
} tp_column;

#define TP_COLUMN(type, field)                                                                     \
    {                                                                                              \
        offsetof(type, field), sizeof(((type *)0)->field)                                          \
    }
#define TP_SIZE_COLUMN(type, field)                                                                \
    {                                                                                              \
        offsetof(type, field), sizeof(uint64_t), TRUE                                              \
    }
#define TP_TEXT_COLUMN(type, field)                                                                \
    {                                                                                              \
        offsetof(type, field), 0                                                                   \
    }

typedef struct {
    size_t size; /* of the struct */
    const tp_column *columns;
    size_t column_count;
} tp_shape;

#define TP_SHAPE(type, ...)                                                                        \
    {                                                                                              \
        sizeof(type), (const tp_column[]){__VA_ARGS__},                                            \
            sizeof((const tp_column[]){__VA_ARGS__}) / sizeof(tp_column)                           \
    }

extern const tp_shape tp_u32_shape;

typedef struct {
    tp_parts *parts;
    gboolean opening; /* else saving */
    char prefix[32];  /* of the parts' names */
    tp_buffer bytes;
    GError *error;
} tp_serialiser;

/* Opening fills in the fields and leaves the rest of the struct alone. */
void tp_serialise_struct(tp_serialiser *serialiser, const char *name, const tp_shape *shape,
                         void *item);

/* `place` is the address of the pointer to the array. Opening makes the array, with its other
 * fields zeroed; *count stays 0 if that fails. An array that was made belongs to the caller, even
 * after a failure. */
void tp_serialise_array(tp_serialiser *serialiser, const char *name, const tp_shape *shape,
                        void *place, size_t *count);

/* The same for an array whose length is known. */
void tp_serialise_exactly(tp_serialiser *serialiser, const char *name, const tp_shape *shape,
                          void *place, size_t count);

void tp_serialise_buffer(tp_serialiser *serialiser, const char *name, const tp_shape *shape,
                         tp_buffer *items);

/* Strings, any of which may be NULL. */
void tp_serialise_texts(tp_serialiser *serialiser, const char *name, GPtrArray *texts);

void tp_serialise_names(tp_serialiser *serialiser, const char *name, tp_names *names);

/* Writes or reads serialiser->bytes as they are. Says whether all is still well. */
gboolean tp_serialise_bytes(tp_serialiser *serialiser, const char *name);

/* Fails, calling the part damaged, unless `holds`. Says whether all is still well. */
gboolean tp_require(tp_serialiser *serialiser, const char *name, gboolean holds);

#endif
