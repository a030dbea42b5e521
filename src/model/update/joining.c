#include "model/update/joining.h"

#include "base/memory.h"
#include "text/corpus/intake.h"
#include "text/corpus/stored.h"
#include "text/duplicates/merge.h"

/* The batches are the saved blocks, and then those that were read. */
typedef struct {
    tp_context *context;
    const tp_model *model;
    const tp_arrivals *arrivals;
    size_t *places; /* by block read: where its first new record will stand */
} joining;

/* A revision has its way, but nothing that was known of the record is lost. One without a text must
 * not replace the list of the saved text's speakers. */
static void pack_saved(const tp_arrivals *arrivals, size_t document, const tp_record *record,
                       tp_batch *batch)
{
    tp_record revision;
    batch->count++;
    if (!arrivals->revisions[document]) {
        tp_record_pack(&batch->records, record);
        return;
    }
    tp_record_unpack(arrivals->revised.data + arrivals->revisions[document] - 1, &revision);
    revision.id = record->id;
    if (!revision.text_length && tp_record_field(record, TP_FIELD_TURNS))
        tp_merge_records(record, &revision, &batch->records);
    else
        tp_merge_records(&revision, record, &batch->records);
}

/* Records that are known by their places go on from the saved ones' numbers. */
static void pack_new(const tp_arrivals *arrivals, size_t document, tp_record record, size_t first,
                     tp_batch *batch)
{
    char number[24];
    if (arrivals->is_saved[document])
        return;
    g_snprintf(number, sizeof number, "%zu", first + ++batch->count);
    if (arrivals->is_numbered && tp_id_is_place(&record, document))
        record.id = number;
    tp_record_pack(&batch->records, &record);
}

/* Those that came after `least` to `most` of the records read. */
static void add_deletions(const tp_arrivals *arrivals, size_t least, size_t most, tp_batch *batch)
{
    for (size_t i = 0; i < tp_count(&arrivals->deletions, tp_placed_deletion); i++) {
        const tp_placed_deletion *own = tp_items(&arrivals->deletions, tp_placed_deletion) + i;
        if (own->records_before >= least && own->records_before <= most)
            tp_put_bytes(&batch->deletions, &own->what, sizeof own->what);
    }
}

static gboolean make_batch(const void *data, size_t index, tp_batch *batch, GError **error)
{
    const joining *self = data;
    const tp_corpus *saved = self->model->data.corpus;
    const gboolean is_saved = index < saved->block_count;
    const tp_corpus *corpus = is_saved ? saved : self->arrivals->read;
    const size_t number = index - (is_saved ? 0 : saved->block_count);
    const tp_block *block = &corpus->blocks[number];
    g_auto(tp_buffer) scratch = {0};
    const char *packed = tp_block_records(corpus, number, &scratch, error);
    if (!packed)
        return FALSE;
    *batch =
        (tp_batch){tp_name(&corpus->sources, block->source), .has_abstracts = block->has_abstracts};
    for (size_t document = block->first; document < block->first + block->count; document++) {
        tp_record record;
        packed = tp_record_unpack(packed, &record);
        if (is_saved)
            pack_saved(self->arrivals, document, &record, batch);
        else
            pack_new(self->arrivals, document, record, self->places[number], batch);
    }
    if (!is_saved)
        add_deletions(self->arrivals, block->first + 1, block->first + block->count, batch);
    else if (number + 1 == saved->block_count)
        add_deletions(self->arrivals, 0, 0, batch);
    return TRUE;
}

static gboolean supply_records(void *data, const tp_batch_sink *intake, GError **error)
{
    const joining *self = data;
    const size_t count = self->model->data.corpus->block_count + self->arrivals->read->block_count;
    return tp_read_batches(self->context, count, make_batch, self, intake, error);
}

/* What was decided about a saved record stands, unless it is now deleted or retracted. */
static void settle_saved(void *data, tp_corpus *corpus)
{
    const joining *self = data;
    const tp_corpus *saved = self->model->data.corpus;
    corpus->settled = saved->document_count;
    for (size_t i = 0; i < corpus->document_count; i++) {
        tp_document *own = &corpus->documents[i];
        const tp_fate fate =
            i < saved->document_count ? self->arrivals->fates[i] : TP_FATE_REOPENED;
        if (fate == TP_FATE_REOPENED) {
            own->arrival = self->model->update_count + 1;
            continue;
        }
        own->arrival = saved->documents[i].arrival;
        const gboolean leaves = own->reason == TP_DELETED ||
                                (own->reason == TP_NOT_SELECTED && fate == TP_FATE_RETRACTED &&
                                 saved->documents[i].reason == TP_INCLUDED);
        own->reason = leaves ? own->reason : saved->documents[i].reason;
    }
}

/* Edits know a doubtful pair by its place, so the saved ones stay first. */
static gboolean join_pairs(const tp_corpus *saved, tp_corpus *joined, GError **error)
{
    tp_buffer pairs = {0};
    const tp_corpus *const both[] = {saved, joined};
    for (int is_doubtful = TRUE; is_doubtful >= FALSE; is_doubtful--)
        for (size_t side = 0; side < G_N_ELEMENTS(both); side++)
            for (size_t i = 0; i < tp_pair_count(both[side]); i++)
                if (tp_is_doubtful(tp_pair_at(both[side], i)) == is_doubtful)
                    tp_put_bytes(&pairs, tp_pair_at(both[side], i), sizeof(tp_pair));
    tp_buffer_clear(&joined->pairs);
    joined->pairs = pairs;
    return tp_buffer_finish(&joined->pairs, error);
}

tp_corpus *tp_join_records(tp_context *context, const tp_model *model, const tp_arrivals *arrivals,
                           const tp_read_options *reading, const tp_text_options *text,
                           size_t memory, GError **error)
{
    const tp_corpus *read = arrivals->read;
    const size_t saved = model->data.corpus->document_count;
    g_autofree size_t *places = tp_new(size_t, read->block_count, error);
    if (!places)
        return NULL;
    for (size_t b = 0, place = saved; b < read->block_count; b++) {
        places[b] = place;
        for (size_t i = 0; i < read->blocks[b].count; i++)
            place += !arrivals->is_saved[read->blocks[b].first + i];
    }
    tp_text_options annotated = *text; /* the records have their fields by now */
    annotated.metadata = NULL;
    joining self = {context, model, arrivals, places};
    g_autoptr(tp_corpus) joined =
        tp_corpus_take(context, reading, &annotated,
                       &(tp_supply){supply_records, &self, settle_saved}, memory, error);
    if (!joined || !join_pairs(model->data.corpus, joined, error))
        return NULL;
    settle_saved(&self, joined); /* those that gained fields from a copy were read anew */
    return g_steal_pointer(&joined);
}

/* One block's rows, as they are gathered from the saved and the new counts. */
typedef struct {
    tp_buffer passages, lengths; /* of all blocks so far */
    tp_buffer starts, indices, values;
} gathering;

static void gather_document(gathering *self, const tp_counts *counts, size_t block,
                            const tp_sparse *rows, size_t document)
{
    size_t row = 0, end = 0;
    for (tp_document_rows(counts, document, &row, &end); row < end; row++) {
        const size_t start = rows->starts[row - counts->blocks[block].first];
        const uint32_t length = counts->lengths[row];
        tp_put_bytes(&self->passages, &counts->passages[row], sizeof(tp_passage));
        tp_push(&self->lengths, uint32_t, length);
        tp_put_bytes(&self->indices, rows->indices + start, length * sizeof *rows->indices);
        tp_put_bytes(&self->values, rows->values + start, length * sizeof *rows->values);
        const size_t cells = tp_count(&self->values, float);
        tp_push(&self->starts, size_t, cells);
    }
}

static gboolean keeps_counts(const uint8_t *fates, size_t document)
{
    return fates[document] == TP_FATE_KEPT || fates[document] == TP_FATE_RETRACTED;
}

static gboolean gather_block(gathering *self, const tp_dataset *saved, const uint8_t *fates,
                             const tp_dataset *joined, size_t block, GError **error)
{
    const tp_block *own = &joined->corpus->blocks[block];
    const gboolean is_saved = block < saved->counts->block_count;
    g_auto(tp_buffer) saved_cells = {0}, cells = {0};
    tp_sparse saved_rows = {0}, rows;
    if ((is_saved && !tp_counts_block(saved->counts, block, &saved_cells, &saved_rows, error)) ||
        !tp_counts_block(joined->counts, block, &cells, &rows, error))
        return FALSE;
    self->indices.length = self->values.length = 0;
    tp_push(&self->starts, size_t, 0);
    for (size_t i = own->first; i < own->first + own->count; i++) {
        const tp_reason reason = joined->corpus->documents[i].reason;
        if (!is_saved || !keeps_counts(fates, i))
            gather_document(self, joined->counts, block, &rows, i);
        else if (reason == TP_INCLUDED || reason == TP_NO_TERMS)
            gather_document(self, saved->counts, block, &saved_rows, i);
    }
    tp_put_bytes(&self->starts, self->indices.data, self->indices.length);
    tp_put_bytes(&self->starts, self->values.data, self->values.length);
    return tp_buffer_finish(&self->indices, error) && tp_buffer_finish(&self->values, error) &&
           tp_buffer_finish(&self->passages, error) && tp_buffer_finish(&self->lengths, error);
}

/* A new text that nearly repeats a saved one is the copy, whichever of them was chosen. */
static void restore_documents(const tp_corpus *saved, const uint8_t *fates, tp_corpus *joined)
{
    for (size_t i = 0; i < saved->document_count; i++) {
        tp_document *own = &joined->documents[i], old = saved->documents[i];
        if (!keeps_counts(fates, i))
            continue;
        if (own->original != TP_NONE && own->original >= saved->document_count)
            joined->documents[own->original].original = old.original == TP_NONE ? i : old.original;
        old.reason = own->reason;
        old.has_text |= own->has_text;
        *own = old;
    }
}

gboolean tp_restore_counts(tp_context *context, const tp_dataset *saved, const uint8_t *fates,
                           tp_dataset *joined, GError **error)
{
    tp_counts *old = joined->counts;
    g_autoptr(tp_counts) counts = g_new(tp_counts, 1);
    *counts = (tp_counts){.columns = old->columns,
                          .blocks = tp_new0(tp_count_block, old->block_count, error),
                          .block_count = old->block_count,
                          .store = old->store};
    gathering self = {0};
    gboolean done = counts->blocks != NULL;
    for (size_t b = 0; done && b < counts->block_count; b++) {
        done = tp_keep_going(context, error) &&
               gather_block(&self, saved, fates, joined, b, error) &&
               tp_store_put(counts->store, &self.starts, &counts->blocks[b].cells, error);
        tp_store_drop(old->store, &old->blocks[b].cells);
        counts->blocks[b].first = counts->rows;
        counts->rows = tp_count(&self.lengths, uint32_t);
        counts->blocks[b].count = counts->rows - counts->blocks[b].first;
    }
    counts->passages = tp_items(&self.passages, tp_passage);
    counts->lengths = tp_items(&self.lengths, uint32_t);
    tp_buffer_clear(&self.starts);
    tp_buffer_clear(&self.indices);
    tp_buffer_clear(&self.values);
    if (!done)
        return FALSE;
    tp_counts_free(old);
    joined->counts = g_steal_pointer(&counts);
    restore_documents(saved->corpus, fates, joined->corpus);
    return TRUE;
}
