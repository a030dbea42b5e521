#include "text/corpus/record_set.h"

#include "base/memory.h"

enum {
    MOST_MEMORY = 64 << 20,
};

typedef struct {
    tp_record_set *set;
    const tp_corpus *corpus;
} filling;

static gboolean gather_block(void *data, size_t index, int worker, GError **error)
{
    const filling *self = data;
    const tp_block *block = &self->corpus->blocks[index];
    const uint32_t *places = self->set->places;
    size_t end = block->first + block->count;
    while (end > block->first && !places[end - 1])
        end--;
    g_auto(tp_buffer) scratch = {0}, own = {0};
    const char *packed =
        end > block->first ? tp_block_records(self->corpus, index, &scratch, error) : "";
    for (size_t i = block->first; packed && i < end; i++) {
        tp_record record;
        packed = tp_record_unpack(packed, &record);
        if (!places[i])
            continue;
        tp_record_pack(&own, &record);
        if (!tp_store_put(self->set->store, &own, &self->set->blobs[places[i] - 1], error))
            return FALSE;
    }
    return packed != NULL;
}

gboolean tp_record_set_fill(tp_context *context, tp_record_set *set, const tp_corpus *corpus,
                            tp_buffer *documents, GError **error)
{
    const size_t count = tp_count(documents, uint32_t);
    if (!tp_buffer_finish(documents, error))
        return FALSE;
    if (!count)
        return TRUE;
    set->store = tp_store_new_private(MOST_MEMORY);
    if (!(set->places = tp_new0(uint32_t, corpus->document_count, error)) ||
        !(set->blobs = tp_new(tp_blob, count, error)))
        return FALSE;
    for (uint32_t i = 0; i < count; i++)
        set->places[tp_items(documents, uint32_t)[i]] = i + 1;
    return tp_parallel(context, corpus->block_count, gather_block, &(filling){set, corpus}, error);
}

gboolean tp_record_set_get(const tp_record_set *set, uint32_t document, tp_buffer *scratch,
                           tp_record *record, GError **error)
{
    const char *packed =
        tp_store_get(set->store, &set->blobs[set->places[document] - 1], scratch, error);
    if (packed)
        tp_record_unpack(packed, record);
    return packed != NULL;
}

void tp_record_set_clear(tp_record_set *set)
{
    tp_store_free(set->store);
    g_free(set->places);
    g_free(set->blobs);
    *set = (tp_record_set){0};
}
