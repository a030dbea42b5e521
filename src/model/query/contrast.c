#include "model/query/contrast.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/order.h"
#include "text/corpus/blockwise.h"

/* One run's documents that are in a topic and are not yet paired. */
typedef struct {
    const tp_model *model;
    guchar *is_paired;
} side;

static gboolean is_free(const side *self, size_t document)
{
    return self->model->documents[document].topics[0] && !self->is_paired[document];
}

static gboolean key_by_content(const void *data, size_t index, tp_buffer *keys, GError **error)
{
    const tp_corpus *corpus = ((const side *)data)->model->data.corpus;
    const tp_block *block = &corpus->blocks[index];
    for (uint32_t i = block->first; i < block->first + block->count; i++)
        if (is_free(data, i))
            tp_push(keys, tp_keyed, corpus->documents[i].hash, i);
    return TRUE;
}

/* The fallback for runs whose options gave a document different tokens. An id that is a bare number
 * may be only a row's, so it does not identify a record. */
static gboolean key_by_name(const void *data, size_t index, tp_buffer *keys, GError **error)
{
    const tp_corpus *corpus = ((const side *)data)->model->data.corpus;
    const tp_block *block = &corpus->blocks[index];
    g_auto(tp_buffer) scratch = {0};
    gboolean is_wanted = FALSE;
    for (size_t i = block->first; i < block->first + block->count; i++)
        is_wanted |= is_free(data, i);
    const char *packed = is_wanted ? tp_block_records(corpus, index, &scratch, error) : NULL;
    for (uint32_t i = block->first; packed && i < block->first + block->count; i++) {
        tp_record record;
        packed = tp_record_unpack(packed, &record);
        const gboolean is_bare = !*record.title && !record.id[strspn(record.id, "0123456789")];
        const char *end = record.text + (is_bare ? record.text_length : 0);
        if (is_free(data, i))
            tp_push(keys, tp_keyed, tp_hash(record.id, (size_t)(end - record.id), 0), i);
    }
    return packed || !is_wanted;
}

static uint32_t place_of(const tp_model *model, const tp_placement *placement)
{
    const tp_topic *topic = tp_topic_numbered(model->topics, placement->topics[0]);
    return topic ? (uint32_t)(topic - model->topics->items) : TP_NONE;
}

static double words_in(const tp_model *model, size_t begin, size_t end)
{
    double words = 0;
    for (size_t row = begin; row < end; row++)
        words += MAX(model->data.counts->passages[row].words, 1);
    return words;
}

/* A passage is compared with its twin or, if the second run cut the document otherwise, with the
 * passage that holds its middle. */
static void pair_rows(tp_contrast *self, uint32_t here, uint32_t there)
{
    const tp_model *first = self->first, *second = self->second;
    size_t begin = 0, end = 0, other = 0, other_end = 0;
    tp_document_rows(first->data.counts, here, &begin, &end);
    if (end - begin == 1) {
        if (first->rows[begin].topics[0])
            self->elsewhere[begin] = place_of(second, &second->documents[there]);
        return;
    }
    tp_document_rows(second->data.counts, there, &other, &other_end);
    const gboolean are_twins = end - begin == other_end - other;
    const double scale = words_in(second, other, other_end) / words_in(first, begin, end);
    double passed = 0, other_passed = 0;
    for (size_t row = begin; row < end && other < other_end; row++, other += are_twins) {
        const double own = scale * words_in(first, row, row + 1);
        for (; !are_twins && other + 1 < other_end &&
               other_passed + words_in(second, other, other + 1) <= passed + own / 2;
             other++)
            other_passed += words_in(second, other, other + 1);
        passed += own;
        if (first->rows[row].topics[0])
            self->elsewhere[row] = place_of(second, &second->rows[other]);
    }
}

static gboolean list_keys(tp_context *context, const side *self, tp_block_writer key,
                          tp_buffer *keys, GError **error)
{
    return tp_write_blocks(context, self->model->data.corpus, key, self, keys, error) &&
           tp_buffer_finish(keys, error) &&
           tp_sort_keyed(tp_items(keys, tp_keyed), tp_count(keys, tp_keyed), error);
}

static gboolean pair_documents(tp_context *context, const side sides[2], tp_block_writer key,
                               tp_contrast *self, GError **error)
{
    g_auto(tp_buffer) left = {0}, right = {0};
    if (!list_keys(context, &sides[0], key, &left, error) ||
        !list_keys(context, &sides[1], key, &right, error))
        return FALSE;
    for (size_t i = 0, j = 0; i < tp_count(&left, tp_keyed) && j < tp_count(&right, tp_keyed);) {
        const tp_keyed a = tp_items(&left, tp_keyed)[i], b = tp_items(&right, tp_keyed)[j];
        if (a.key == b.key) {
            sides[0].is_paired[a.index] = sides[1].is_paired[b.index] = TRUE;
            pair_rows(self, a.index, b.index);
        }
        i += a.key <= b.key;
        j += b.key <= a.key;
    }
    return TRUE;
}

static gboolean match(tp_contrast *self, const uint32_t *here, const uint32_t *there, size_t items,
                      GError **error)
{
    const size_t count = MAX(self->first->topics->count, self->second->topics->count);
    g_autofree tp_match *matches = g_new(tp_match, count);
    double share = 0;
    if (!tp_match_clusters(here, there, items, count, matches, &share, error))
        return FALSE;
    for (size_t t = 0; t < self->first->topics->count; t++)
        self->partners[t] = matches[t].shared ? matches[t].partner : TP_NONE;
    return TRUE;
}

gboolean tp_has_keyword(const tp_model *model, const tp_topic *topic, const char *label)
{
    for (size_t i = 0; i < topic->keyword_count; i++)
        if (g_ascii_strcasecmp(tp_term_label(model->data.lexicon, topic->keywords[i].term),
                               label) == 0)
            return TRUE;
    return FALSE;
}

static gboolean match_by_keywords(tp_contrast *self, GError **error)
{
    const tp_topics *first = self->first->topics, *second = self->second->topics;
    g_auto(tp_buffer) here = {0}, there = {0};
    for (uint32_t a = 0; a < first->count; a++) {
        for (size_t i = 0; i < first->items[a].keyword_count; i++) {
            const char *label =
                tp_term_label(self->first->data.lexicon, first->items[a].keywords[i].term);
            for (uint32_t b = 0; b < second->count; b++) {
                if (tp_has_keyword(self->second, &second->items[b], label)) {
                    tp_push(&here, uint32_t, a);
                    tp_push(&there, uint32_t, b);
                }
            }
        }
    }
    return tp_buffer_finish(&here, error) && tp_buffer_finish(&there, error) &&
           match(self, tp_items(&here, uint32_t), tp_items(&there, uint32_t),
                 tp_count(&here, uint32_t), error);
}

static gboolean follow_rows(tp_contrast *self, GError **error)
{
    const tp_model *first = self->first;
    const size_t count = first->data.counts->rows;
    g_autofree uint32_t *here = tp_new(uint32_t, count, error);
    if (!here)
        return FALSE;
    for (size_t i = 0; i < count; i++) {
        here[i] = place_of(first, &first->rows[i]);
        self->common += self->elsewhere[i] != TP_NONE;
    }
    self->flows = tp_contingency_table(here, first->topics->count, self->elsewhere,
                                       self->second->topics->count, count, error);
    if (!self->flows ||
        !tp_measure_agreement(here, self->elsewhere, count, &self->agreement, error) ||
        !(self->common ? match(self, here, self->elsewhere, count, error)
                       : match_by_keywords(self, error)))
        return FALSE;
    for (uint32_t i = 0; i < count; i++)
        if (self->elsewhere[i] != TP_NONE && self->elsewhere[i] != self->partners[here[i]])
            tp_push(&self->moved, tp_hit, first->data.counts->passages[i].document, i,
                    first->rows[i].fit, tp_model_is_split(first));
    self->kept = self->common - tp_count(&self->moved, tp_hit);
    return tp_rank_hits(&self->moved, error);
}

gboolean tp_contrast_models(tp_context *context, tp_contrast *self, GError **error)
{
    const size_t count = self->first->data.corpus->document_count;
    const size_t rows = self->first->data.counts->rows;
    g_autofree guchar *is_paired =
        tp_new0(guchar, count + self->second->data.corpus->document_count, error);
    self->partners = g_new(uint32_t, self->first->topics->count);
    self->elsewhere = tp_new(uint32_t, rows, error);
    if (!is_paired || !self->elsewhere)
        return FALSE;
    memset(self->elsewhere, 0xff, rows * sizeof *self->elsewhere);
    const side sides[2] = {{self->first, is_paired}, {self->second, is_paired + count}};
    return pair_documents(context, sides, key_by_content, self, error) &&
           pair_documents(context, sides, key_by_name, self, error) && follow_rows(self, error);
}

void tp_contrast_clear(tp_contrast *contrast)
{
    g_free(contrast->partners);
    g_free(contrast->flows);
    g_free(contrast->elsewhere);
    tp_buffer_clear(&contrast->moved);
}
