#include "model/search/index.h"

#include <pthread.h>

#include "base/os.h"
#include "model/search/normalise.h"

enum {
    MOST_KEPT = 512 << 20, /* bytes; later blocks are read anew for each search */
};

struct tp_search_index {
    pthread_mutex_t lock;
    GHashTable *blocks; /* by their tp_block */
    size_t bytes;
};

static void clear_block(void *data)
{
    tp_indexed_block *block = data;
    tp_buffer_clear(&block->text);
    tp_buffer_clear(&block->records);
    tp_buffer_clear(&block->documents);
    tp_buffer_clear(&block->row_starts);
}

void tp_indexed_block_release(tp_indexed_block *block)
{
    g_atomic_rc_box_release_full(block, clear_block);
}

tp_search_index *tp_search_index_new(void)
{
    tp_search_index *index = g_new0(tp_search_index, 1);
    pthread_mutex_init(&index->lock, NULL);
    index->blocks =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)tp_indexed_block_release);
    return index;
}

void tp_search_index_free(tp_search_index *index)
{
    pthread_mutex_destroy(&index->lock);
    g_hash_table_unref(index->blocks);
    g_free(index);
}

static void put_line(const char *text, tp_buffer *out)
{
    tp_normalise(tp_span_of(text), out);
    tp_end_line(out);
}

static void put_terms(const tp_lexicon *lexicon, const tp_sparse *rows, size_t row, tp_buffer *out)
{
    for (size_t cell = rows->starts[row]; cell < rows->starts[row + 1]; cell++) {
        const uint32_t abbreviation = tp_term_at(lexicon, rows->indices[cell])->abbreviation;
        put_line(tp_term_label(lexicon, rows->indices[cell]), out);
        if (abbreviation != TP_NONE)
            put_line(tp_name(&lexicon->labels, abbreviation), out);
    }
}

/* The title goes with the first passage. `rows` are the block's counts, if it has no text. */
static void add_document(tp_indexed_block *self, const tp_dataset *data, size_t document,
                         const tp_record *record, const tp_sparse *rows)
{
    tp_buffer *out = &self->text;
    tp_indexed_document own = {out->length};
    put_line(record->title, out);
    own.text = out->length;
    size_t first = 0, end = 0, done = 0;
    tp_document_rows(data->counts, document, &first, &end);
    for (size_t row = first; row < end; row++) {
        const size_t next = CLAMP(data->counts->passages[row].begin, done, record->text_length);
        tp_normalise((tp_span){record->text + done, record->text + next}, out);
        done = next;
        const size_t start = row == first ? own.title : out->length;
        tp_put_bytes(&self->row_starts, &start, sizeof start);
        if (rows)
            put_terms(data->lexicon, rows, tp_count(&self->row_starts, size_t) - 1, out);
    }
    put_line(record->text + done, out);
    own.end = out->length;
    own.words = 1 + tp_count_byte((tp_span){out->data + own.title, out->data + own.end}, ' ');
    tp_put_bytes(&self->documents, &own, sizeof own);
    tp_record_pack(&self->records, &(tp_record){record->id, record->title, "", 0, record->fields,
                                                record->fields_length});
}

static gboolean fill_block(tp_indexed_block *self, const tp_model *model, size_t number,
                           GError **error)
{
    const tp_block *block = &model->data.corpus->blocks[number];
    g_autofree char *no_text = tp_model_setting(model, "no-text");
    g_auto(tp_buffer) records = {0}, cells = {0};
    tp_sparse rows;
    tp_record record;
    const char *packed = tp_block_records(model->data.corpus, number, &records, error);
    if (!packed || (no_text && !tp_counts_block(model->data.counts, number, &cells, &rows, error)))
        return FALSE;
    for (size_t i = 0; i < block->count; i++) {
        packed = tp_record_unpack(packed, &record);
        add_document(self, &model->data, block->first + i, &record, no_text ? &rows : NULL);
    }
    if (!tp_buffer_finish(&self->text, error) || !tp_buffer_finish(&self->records, error) ||
        !tp_buffer_finish(&self->documents, error) || !tp_buffer_finish(&self->row_starts, error))
        return FALSE;
    packed = self->records.data;
    for (size_t i = 0; i < block->count; i++) {
        tp_items(&self->documents, tp_indexed_document)[i].record = packed;
        packed = tp_record_unpack(packed, &record);
    }
    return TRUE;
}

tp_indexed_block *tp_index_block(const tp_model *model, size_t block, GError **error)
{
    tp_search_index *index = model->search_index;
    tp_block *key = &model->data.corpus->blocks[block];
    pthread_mutex_lock(&index->lock);
    tp_indexed_block *kept = g_hash_table_lookup(index->blocks, key);
    pthread_mutex_unlock(&index->lock);
    if (kept)
        return g_atomic_rc_box_acquire(kept);
    g_autoptr(tp_indexed_block) made = g_atomic_rc_box_new0(tp_indexed_block);
    if (!fill_block(made, model, block, error))
        return NULL;
    const size_t budget = MIN(MOST_KEPT, tp_total_memory() / 8);
    pthread_mutex_lock(&index->lock);
    if (index->bytes < budget && !g_hash_table_contains(index->blocks, key)) {
        index->bytes += made->text.length + made->records.length + made->documents.length;
        g_hash_table_insert(index->blocks, key, g_atomic_rc_box_acquire(made));
    }
    pthread_mutex_unlock(&index->lock);
    return g_steal_pointer(&made);
}
