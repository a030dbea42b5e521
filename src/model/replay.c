#include "model/replay.h"

enum {
    BATCH_ROWS = 64,
};

typedef struct {
    const tp_dataset *data;
    tp_sparse block;
    size_t offset; /* the batch's first row, within the block */
    tp_replayed batch;
    float *scratch; /* for one document's shares */
    const tp_classifier *classifier;
    const tp_edit *edit;
    gboolean is_assignment;
    tp_buffer *records, *ids; /* the block's, read when a move first needs an id */
} replay;

/* The document whose first row is the batch's ith. */
static tp_document_span span_at(const replay *self, size_t i)
{
    const size_t first = self->batch.first + i;
    return (tp_document_span){self->data, first, tp_document_end(self->data->counts, first) - first,
                              self->batch.rows + i};
}

static tp_placement place_row(const replay *self, size_t row, const float *w, const float *cosines)
{
    return tp_place_row(self->classifier, w, cosines,
                        self->block.starts[row + 1] - self->block.starts[row]);
}

static gboolean fit(replay *self, const tp_classifier *classifier, tp_fit_visitor visit,
                    GError **error)
{
    const tp_replayed *batch = &self->batch;
    self->classifier = classifier;
    if (!tp_classifier_fit(classifier, &self->block, self->offset, self->offset + batch->count,
                           visit, self, error))
        return FALSE;
    for (size_t i = 0; i < batch->count; i++)
        tp_keep_largest(tp_row_shares(batch, i), batch->width, &batch->rows[i]);
    return TRUE;
}

static void start_row(void *data, size_t row, const float *w, const float *cosines)
{
    const replay *self = data;
    float *shares = tp_row_shares(&self->batch, row - self->offset);
    self->batch.rows[row - self->offset] = place_row(self, row, w, cosines);
    memset(shares, 0, self->batch.width * sizeof *shares);
    tp_add_shares(self->classifier, w, NULL, 1, shares);
}

static gboolean start(replay *self, const tp_classifier *classifier, GError **error)
{
    const tp_replayed *batch = &self->batch;
    if (!fit(self, classifier, start_row, error))
        return FALSE;
    memset(batch->documents, 0, batch->count * sizeof *batch->documents);
    for (size_t i = 0; i < batch->count; i += span_at(self, i).count)
        batch->documents[i] =
            tp_place_document(span_at(self, i), NULL, 0, self->scratch, batch->width);
    return TRUE;
}

static void hand_over(float *shares, uint32_t from, uint32_t to)
{
    const float share = shares[from];
    shares[from] = 0;
    shares[to] += share;
}

static void merge(const tp_edit *edit, const tp_replayed *batch)
{
    for (size_t i = 0; i < batch->count; i++) {
        for (size_t absorbed = 1; absorbed < edit->topic_count; absorbed++)
            hand_over(tp_row_shares(batch, i), edit->topics[absorbed], edit->topics[0]);
        if (tp_edit_names(edit, batch->rows[i].topics[0]))
            batch->rows[i].topics[0] = edit->topics[0];
        if (tp_edit_names(edit, batch->documents[i].topics[0]))
            batch->documents[i].topics[0] = edit->topics[0];
    }
}

/* One that was moved by hand keeps its lack of a fit. */
static void follow(tp_placement *placement, uint32_t topic, tp_placement found)
{
    placement->topics[0] = topic;
    if (placement->marks & TP_MOVED)
        return;
    placement->fit = found.fit;
    placement->marks |= found.marks & TP_POOR_FIT;
}

/* Shares the split topic's part out as the child does. */
static void divide_row(void *data, size_t row, const float *w, const float *cosines)
{
    const replay *self = data;
    const uint32_t *topics = self->edit->topics;
    const tp_placement child = place_row(self, row, w, cosines);
    tp_placement *own = &self->batch.rows[row - self->offset];
    float *shares = tp_row_shares(&self->batch, row - self->offset);
    const float part = shares[topics[0]];
    if (!child.topics[0] || own->marks & TP_SETTLED_COPY)
        return;
    shares[topics[0]] = 0;
    tp_add_shares(self->classifier, w, topics, part, shares);
    if (own->topics[0] == topics[0])
        follow(own, topics[child.topics[0] - 1], child);
}

/* A document of the split topic goes to one of its parts, and any other stays where it is. */
static gboolean split(replay *self, GError **error)
{
    const tp_edit *edit = self->edit;
    const tp_replayed *batch = &self->batch;
    if (!fit(self, edit->child, divide_row, error))
        return FALSE;
    for (size_t i = 0; i < batch->count; i++) {
        if (batch->documents[i].topics[0] != edit->topics[0])
            continue;
        const tp_placement found = tp_place_document(
            span_at(self, i), edit->topics, edit->topic_count, self->scratch, batch->width);
        follow(&batch->documents[i], found.topics[0], found);
    }
    return TRUE;
}

/* A row whose nearest cluster is a new subject, or that is mostly about such, takes the new topic
 * that it has most of. Any other only gives those their part of its shares. */
static void offer_row(void *data, size_t row, const float *w, const float *cosines)
{
    const replay *self = data;
    const tp_edit *edit = self->edit;
    const size_t i = row - self->offset;
    tp_placement *own = &self->batch.rows[i], child = place_row(self, row, w, cosines);
    if (tp_row_document(self->data, self->batch.first + i)->arrival < edit->arrival ||
        !child.topics[0] || own->marks & TP_MOVED)
        return;
    float *shares = tp_row_shares(&self->batch, i), *parts = self->scratch;
    memset(parts, 0, (edit->topic_count + 2) * sizeof *parts);
    tp_add_shares(self->classifier, w, NULL, 1, parts);
    const float rest = parts[edit->topic_count + 1];
    const gboolean is_taken = child.topics[0] <= edit->topic_count || rest < 0.5F;
    if (!is_taken && !own->topics[0])
        return;
    uint32_t largest = 1;
    for (size_t topic = 1; topic < self->batch.width; topic++)
        shares[topic] *= rest;
    for (uint32_t part = 1; part <= edit->topic_count; part++) {
        shares[edit->topics[part - 1]] = own->topics[0] ? parts[part] : parts[part] / (1 - rest);
        largest = parts[part] > parts[largest] ? part : largest;
    }
    if (is_taken)
        *own = (tp_placement){{edit->topics[largest - 1]}, .fit = child.fit, .marks = child.marks};
}

static gboolean add_topics(replay *self, GError **error)
{
    const tp_replayed *batch = &self->batch;
    gboolean is_needed = FALSE;
    for (size_t i = 0; i < batch->count; i++)
        is_needed |= tp_row_document(self->data, batch->first + i)->arrival >= self->edit->arrival;
    if (is_needed && !fit(self, self->edit->child, offer_row, error))
        return FALSE;
    for (size_t i = 0; is_needed && i < batch->count; i += span_at(self, i).count)
        if (tp_row_document(self->data, batch->first + i)->arrival >= self->edit->arrival &&
            !(batch->documents[i].marks & TP_MOVED))
            batch->documents[i] =
                tp_place_document(span_at(self, i), NULL, 0, self->scratch, batch->width);
    return TRUE;
}

static void move_one(tp_placement *placement, uint32_t to)
{
    placement->topics[0] = to;
    placement->fit = 0; /* it was measured against another topic */
    placement->marks = (placement->marks & ~(TP_POOR_FIT | TP_SET_ASIDE)) | TP_MOVED;
}

/* Of a split document's passages, those in its topic go with it. A discarded one comes back whole.
 */
static void move_document(const replay *self, size_t i)
{
    const tp_replayed *batch = &self->batch;
    const uint32_t from = batch->documents[i].topics[0], to = self->edit->topics[0];
    for (size_t row = i, end = i + span_at(self, i).count; row < end; row++) {
        if (from ? batch->rows[row].topics[0] != from : !(batch->rows[row].marks & TP_SET_ASIDE))
            continue;
        if (from) {
            hand_over(tp_row_shares(batch, row), from, to);
        } else {
            memset(tp_row_shares(batch, row), 0, batch->width * sizeof(float));
            tp_row_shares(batch, row)[to] = 1;
        }
        move_one(&batch->rows[row], to);
    }
    move_one(&batch->documents[i], to);
}

static const char *id_of(const replay *self, uint32_t document, GError **error)
{
    const tp_corpus *corpus = self->data->corpus;
    const size_t block = tp_corpus_block_of(corpus, document);
    if (!self->ids->length) {
        const char *packed = tp_block_records(corpus, block, self->records, error);
        for (size_t i = 0; packed && i < corpus->blocks[block].count; i++) {
            tp_record record;
            packed = tp_record_unpack(packed, &record);
            tp_push(self->ids, const char *, record.id);
        }
        if (!packed || !tp_buffer_finish(self->ids, error))
            return NULL;
    }
    return tp_items(self->ids, const char *)[document - corpus->blocks[block].first];
}

static gboolean move(const replay *self, GError **error)
{
    const tp_moved *end = self->edit->moved + self->edit->moved_count;
    for (size_t i = 0; i < self->batch.count; i += span_at(self, i).count) {
        const uint32_t document = self->data->counts->passages[self->batch.first + i].document;
        const uint64_t hash = self->data->corpus->documents[document].hash;
        const tp_placement *own = &self->batch.documents[i];
        if (!own->topics[0] && !(own->marks & TP_SET_ASIDE))
            continue;
        for (const tp_moved *moved = tp_first_moved(self->edit, hash);
             moved < end && moved->hash == hash; moved++) {
            const char *id = id_of(self, document, error);
            if (!id)
                return FALSE;
            if (g_strcmp0(id, moved->id) == 0)
                move_document(self, i);
        }
    }
    return TRUE;
}

static void settle(const replay *self)
{
    const tp_replayed *batch = &self->batch;
    const uint32_t copy = tp_pair_at(self->data->corpus, self->edit->pair)->copy;
    for (size_t i = 0; i < batch->count; i++) {
        if (self->data->counts->passages[batch->first + i].document != copy)
            continue;
        batch->documents[i].marks &= ~TP_DUPLICATE;
        if (self->edit->kind == TP_EDIT_SAME) {
            batch->rows[i] = batch->documents[i] = (tp_placement){.marks = TP_SETTLED_COPY};
            memset(tp_row_shares(batch, i), 0, batch->width * sizeof(float));
        }
    }
}

/* The topics that stay share out what the discarded ones had. */
static void discard_row(const replay *self, size_t i)
{
    float *shares = tp_row_shares(&self->batch, i), left = 0;
    for (size_t t = 0; t < self->edit->topic_count; t++)
        shares[self->edit->topics[t]] = 0;
    if (tp_edit_names(self->edit, self->batch.rows[i].topics[0]))
        self->batch.rows[i] = (tp_placement){.marks = TP_SET_ASIDE};
    for (size_t topic = 0; topic < self->batch.width; topic++)
        left += shares[topic];
    for (size_t topic = 0; left > 0 && topic < self->batch.width; topic++)
        shares[topic] /= left;
}

/* A split document loses only those passages, and goes by the rest. */
static void discard(const replay *self)
{
    const tp_replayed *batch = &self->batch;
    for (size_t i = 0; i < batch->count; i++)
        discard_row(self, i);
    for (size_t i = 0; i < batch->count; i++)
        if (tp_edit_names(self->edit, batch->documents[i].topics[0]))
            batch->documents[i] =
                tp_place_document(span_at(self, i), NULL, 0, self->scratch, batch->width);
}

static gboolean amend(replay *self, const tp_edit *edit, GError **error)
{
    self->edit = edit;
    switch (edit->kind) {
    case TP_EDIT_SPLIT:
        return split(self, error);
    case TP_EDIT_MOVE:
        return move(self, error);
    case TP_EDIT_NEW_TOPICS:
        return add_topics(self, error);
    case TP_EDIT_MERGE:
        merge(edit, &self->batch);
        break;
    case TP_EDIT_SAME:
    case TP_EDIT_DIFFERENT:
        if (!self->is_assignment)
            settle(self);
        break;
    case TP_EDIT_DISCARD:
        discard(self);
        break;
    case TP_EDIT_RENAME:
        break;
    }
    return TRUE;
}

static gboolean place_batch(replay *self, const tp_model *model, GError **error)
{
    const tp_replayed *batch = &self->batch;
    if (!start(self, model->classifier, error))
        return FALSE;
    for (guint e = 0; e < model->edits->len; e++)
        if (!amend(self, model->edits->pdata[e], error))
            return FALSE;
    for (size_t i = 0; model->edits->len && i < batch->count; i++)
        tp_keep_largest(tp_row_shares(batch, i), batch->width, &batch->rows[i]);
    for (size_t i = 0; i < batch->count; i += span_at(self, i).count) {
        const uint32_t arrival = tp_row_document(self->data, batch->first + i)->arrival;
        tp_share_document(span_at(self, i), self->scratch, batch->width, &batch->documents[i]);
        if (arrival && arrival == model->update_count && batch->documents[i].topics[0])
            batch->documents[i].marks |= TP_NEW;
    }
    return TRUE;
}

gboolean tp_replay(const tp_model *model, size_t begin, size_t end, tp_replay_visitor visit,
                   void *data, GError **error)
{
    const tp_counts *counts = model->data.counts;
    if (begin == end)
        return TRUE;
    const size_t block = tp_corpus_block_of(model->data.corpus, counts->passages[begin].document);
    const size_t width = tp_topic_width(model->classifier, model->edits);
    g_autofree float *scratch = g_new(float, width);
    g_auto(tp_buffer) cells = {0}, placements = {0}, shares = {0}, records = {0}, ids = {0};
    replay self = {&model->data, .scratch = scratch, .is_assignment = tp_is_assignment(model),
                   .records = &records, .ids = &ids};
    if (!tp_counts_block(counts, block, &cells, &self.block, error))
        return FALSE;
    for (size_t first = begin, next = 0; first < end; first = next) {
        next = tp_document_end(counts, MIN(first + BATCH_ROWS, end) - 1);
        const size_t count = next - first;
        tp_placement *rows = (void *)tp_buffer_reserve(&placements, 2 * count * sizeof *rows);
        float *own = (void *)tp_buffer_reserve(&shares, count * width * sizeof *own);
        if (!rows || !own)
            return tp_buffer_finish(rows ? &shares : &placements, error);
        self.offset = first - counts->blocks[block].first;
        self.batch = (tp_replayed){first, count, rows, rows + count, own, width};
        if (!place_batch(&self, model, error))
            return FALSE;
        visit(data, &self.batch);
    }
    return TRUE;
}
