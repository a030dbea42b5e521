#include "text/corpus/blockwise.h"

#include "base/parallel.h"

enum {
    BLOCKS_A_THREAD = 8, /* are held at once */
};

typedef struct {
    tp_block_writer write;
    const void *data;
    size_t first;
    tp_buffer *parts;
} window;

static gboolean write_part(void *data, size_t index, int worker, GError **error)
{
    const window *self = data;
    tp_buffer part = self->parts[index]; /* neighbours would share a cache line */
    part.length = 0;
    const gboolean done = self->write(self->data, self->first + index, &part, error) &&
                          tp_buffer_finish(&part, error);
    self->parts[index] = part;
    return done;
}

gboolean tp_write_blocks(tp_context *context, const tp_corpus *corpus, tp_block_writer write,
                         const void *data, tp_buffer *out, GError **error)
{
    const size_t width = BLOCKS_A_THREAD * (size_t)tp_threads(context);
    g_autofree tp_buffer *parts = g_new0(tp_buffer, width);
    gboolean done = TRUE;
    for (window self = {write, data, 0, parts}; done && self.first < corpus->block_count;
         self.first += width) {
        const size_t count = MIN(width, corpus->block_count - self.first);
        done = tp_parallel(context, count, write_part, &self, error);
        for (size_t i = 0; done && i < count; i++)
            tp_put_bytes(out, parts[i].data, parts[i].length);
    }
    for (size_t i = 0; i < width; i++)
        tp_buffer_clear(&parts[i]);
    return done;
}
