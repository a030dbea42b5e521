#include "text/corpus/ledger.h"

#include "base/order.h"

enum {
    SOURCE,
    DOCUMENTS,
    IDS,
    DELETIONS,
    PARTS,
};

/* Packed, it is followed by its parts, each padded to 8 bytes. */
typedef struct {
    uint64_t turn;
    tp_block block;
    size_t lengths[PARTS];
} entry;

static size_t padded(size_t length)
{
    return (length + 7) / 8 * 8;
}

static gboolean enter(tp_ledger *self, tp_block block, const tp_buffer parts[PARTS], GError **error)
{
    const size_t first = tp_count(&self->documents, tp_document);
    if (first + block.count > G_MAXINT32)
        return tp_fail(error, TP_ERROR_INPUT, "%s: more than 2 billion records",
                       parts[SOURCE].data);
    tp_pubmed_ids_add(&self->ids, &parts[IDS], &parts[DELETIONS]);
    if (!block.count)
        return TRUE;
    block.source = tp_names_add_text(&self->corpus->sources, parts[SOURCE].data);
    block.first = first;
    tp_put_bytes(&self->documents, parts[DOCUMENTS].data, parts[DOCUMENTS].length);
    tp_put_bytes(&self->blocks, &block, sizeof block);
    return tp_buffer_finish(&self->documents, error) && tp_buffer_finish(&self->blocks, error) &&
           tp_names_ok(&self->corpus->sources, error);
}

gboolean tp_ledger_add(tp_ledger *self, const tp_batch *batch, tp_block block,
                       const tp_buffer *documents, const tp_buffer *ids, GError **error)
{
    const tp_buffer parts[PARTS] = {
        {(char *)batch->source, strlen(batch->source) + 1}, *documents, *ids, batch->deletions};
    block.count = batch->count;
    block.has_abstracts = batch->has_abstracts;
    if (!self->is_shared)
        return enter(self, block, parts, error);
    entry own = {batch->turn, block};
    for (int i = 0; i < PARTS; i++)
        own.lengths[i] = parts[i].length;
    tp_put_bytes(&self->pending, &own, sizeof own);
    for (int i = 0; i < PARTS; i++) {
        tp_put_bytes(&self->pending, parts[i].data, parts[i].length);
        tp_put_bytes(&self->pending, &(uint64_t){0}, padded(parts[i].length) - parts[i].length);
    }
    return tp_buffer_finish(&self->pending, error);
}

/* Returns where the next entry starts. */
static const entry *unpack(const entry *packed, tp_buffer parts[PARTS])
{
    char *at = (char *)(packed + 1);
    for (int i = 0; i < PARTS; at += padded(packed->lengths[i++]))
        parts[i] = (tp_buffer){at, packed->lengths[i]};
    return (const void *)at;
}

static gboolean pool(tp_ledger *self, GError **error)
{
    g_auto(tp_buffer) entries = {0}, order = {0};
    tp_buffer parts[PARTS];
    if (!tp_all_join(&self->pending, error))
        return FALSE;
    for (size_t at = 0; at < self->pending.length;) {
        const entry *own = (void *)(self->pending.data + at);
        tp_push(&order, tp_keyed, own->turn, tp_count(&entries, size_t));
        tp_push(&entries, size_t, at);
        at = (size_t)((const char *)unpack(own, parts) - self->pending.data);
    }
    tp_keyed *turns = tp_items(&order, tp_keyed);
    gboolean done = tp_buffer_finish(&entries, error) && tp_buffer_finish(&order, error) &&
                    tp_sort_keyed(turns, tp_count(&order, tp_keyed), error);
    for (size_t i = 0; done && i < tp_count(&order, tp_keyed); i++) {
        const entry *own =
            (void *)(self->pending.data + tp_items(&entries, size_t)[turns[i].index]);
        unpack(own, parts);
        done = enter(self, own->block, parts, error);
    }
    tp_buffer_clear(&self->pending);
    return done;
}

gboolean tp_ledger_close(tp_ledger *self, GError **error)
{
    if (self->is_shared && !pool(self, error))
        return FALSE;
    tp_corpus *corpus = self->corpus;
    corpus->documents = tp_items(&self->documents, tp_document);
    corpus->document_count = tp_count(&self->documents, tp_document);
    corpus->blocks = tp_items(&self->blocks, tp_block);
    corpus->block_count = tp_count(&self->blocks, tp_block);
    self->documents = self->blocks = (tp_buffer){0};
    return TRUE;
}

void tp_ledger_clear(tp_ledger *self)
{
    tp_buffer_clear(&self->documents);
    tp_buffer_clear(&self->blocks);
    tp_pubmed_ids_clear(&self->ids);
    tp_buffer_clear(&self->pending);
}
