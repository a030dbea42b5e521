#include "text/corpus/stored.h"

#include "text/duplicates/deletions.h"

enum {
    BLOCKS_A_THREAD = 8, /* that are in memory at once */
};

typedef struct {
    tp_batch batch;
    void *prepared;
} slot;

typedef struct {
    tp_batch_maker make;
    const void *data;
    const tp_batch_sink *sink;
    size_t first; /* the batch in the first slot */
    slot *slots;
} reading;

static gboolean prepare_batch(void *data, size_t index, int worker, GError **error)
{
    const reading *self = data;
    tp_batch *batch = &self->slots[index].batch;
    return self->make(self->data, self->first + index, batch, error) &&
           tp_buffer_finish(&batch->records, error) && tp_buffer_finish(&batch->deletions, error) &&
           self->sink->prepare(self->sink->data, batch, worker, &self->slots[index].prepared,
                               error);
}

static gboolean read_round(tp_context *context, reading *self, size_t count, GError **error)
{
    const tp_batch_sink *sink = self->sink;
    gboolean done = tp_parallel(context, count, prepare_batch, self, error);
    for (slot *own = self->slots; own < self->slots + count; own++) {
        done = done && sink->accept(sink->data, &own->batch, own->prepared, error);
        sink->release(own->prepared);
        tp_buffer_clear(&own->batch.records);
        tp_buffer_clear(&own->batch.deletions);
        *own = (slot){0};
    }
    return done;
}

gboolean tp_read_batches(tp_context *context, size_t count, tp_batch_maker make, const void *data,
                         const tp_batch_sink *sink, GError **error)
{
    const size_t most = (size_t)tp_threads(context) * BLOCKS_A_THREAD;
    g_autofree slot *slots = g_new0(slot, most);
    for (reading self = {make, data, sink, 0, slots}; self.first < count; self.first += most) {
        tp_progress(context, "reading", (double)self.first / (double)count);
        if (!read_round(context, &self, MIN(most, count - self.first), error))
            return FALSE;
    }
    return TRUE;
}

static gboolean copy_block(const void *data, size_t index, tp_batch *batch, GError **error)
{
    const tp_corpus *corpus = data;
    const tp_block *block = &corpus->blocks[index];
    *batch = (tp_batch){.source = tp_name(&corpus->sources, block->source),
                        .file = block->source,
                        .count = block->count,
                        .has_abstracts = block->has_abstracts};
    g_auto(tp_buffer) scratch = {0};
    const char *start = tp_block_records(corpus, index, &scratch, error);
    if (!start)
        return FALSE;
    const char *end = start;
    for (size_t i = block->first; i < block->first + block->count; i++) {
        tp_record record;
        end = tp_record_unpack(end, &record);
        if (corpus->documents[i].reason != TP_DELETED)
            continue;
        const tp_pubmed_id citation = tp_pubmed_id_of(&record);
        tp_push(&batch->deletions, tp_deletion, citation.pmid, citation.version);
    }
    tp_put_bytes(&batch->records, start, (size_t)(end - start));
    return TRUE;
}

gboolean tp_read_stored(tp_context *context, const tp_corpus *corpus, const tp_batch_sink *sink,
                        GError **error)
{
    return tp_read_batches(context, corpus->block_count, copy_block, corpus, sink, error);
}
