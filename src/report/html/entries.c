#include "report/html/entries.h"

#include <math.h>

#include "base/hash.h"
#include "base/memory.h"
#include "model/shares.h"
#include "read/record/retraction.h"
#include "report/html/script_json.h"
#include "report/tables/tables.h"
#include "text/corpus/blockwise.h"
#include "text/corpus/fields.h"

enum {
    MOST_ROWS = 100000,
    MOST_LEADERS = 20, /* a topic's most typical rows, which bring their text */
    ALL_LEADERS = 300,
    /* The rest are bytes. */
    LEADER_TEXT = 1600,
    LEAST_TEXT = 160,
    SMALL_TEXT = 500000,   /* so much is always worth holding */
    NEEDED_TEXT = 6000000, /* for rows that have no title of their own */
    LONGEST_TITLE = 500,
    LONGEST_FIELD = 300,
};

typedef struct {
    const tp_model *model;
    const tp_crosstabs *crosstabs;
    uint8_t *is_leader;        /* by row */
    uint32_t *keyword_of_term; /* from 1 */
    size_t keywords;
    const uint32_t *voices;
    double sample; /* the share of the other rows that is held */
    size_t titled_text, untitled_text;
} selection;

static void number_keywords(selection *self)
{
    const tp_topics *topics = self->model->topics;
    for (const tp_topic *topic = topics->items; topic < topics->items + topics->count; topic++)
        for (size_t i = 0; i < topic->keyword_count; i++)
            if (!self->keyword_of_term[topic->keywords[i].term])
                self->keyword_of_term[topic->keywords[i].term] = ++self->keywords;
}

uint32_t *tp_typical_rows(const tp_model *model, size_t most)
{
    const tp_placement *rows = model->rows;
    uint32_t *lists = g_new(uint32_t, model->topics->count * most);
    memset(lists, 0xFF, model->topics->count * most * sizeof *lists);
    for (uint32_t row = 0; row < model->data.counts->rows; row++) {
        const tp_topic *topic = tp_topic_numbered(model->topics, rows[row].topics[0]);
        if (!topic)
            continue;
        uint32_t *list = lists + (topic - model->topics->items) * most;
        for (size_t i = most; i-- && (list[i] == TP_NONE ||
                                      tp_typicality(&rows[list[i]]) < tp_typicality(&rows[row]));) {
            if (i + 1 < most)
                list[i + 1] = list[i];
            list[i] = row;
        }
    }
    return lists;
}

static void mark_leaders(selection *self)
{
    const size_t topics = self->model->topics->count;
    const size_t most = CLAMP(ALL_LEADERS / topics, 1, MOST_LEADERS);
    g_autofree uint32_t *leaders = tp_typical_rows(self->model, most);
    for (size_t i = 0; i < topics * most; i++)
        if (leaders[i] != TP_NONE)
            self->is_leader[leaders[i]] = TRUE;
}

static gboolean is_held(const selection *self, size_t row)
{
    const tp_dataset *data = &self->model->data;
    uint64_t seed = tp_row_document(data, row)->hash + data->counts->passages[row].begin;
    return self->model->rows[row].topics[0] &&
           (self->is_leader[row] || tp_random_unit(&seed) < self->sample);
}

static void put_slices(const tp_breakdown *table, uint32_t document, tp_buffer *out)
{
    const tp_use *uses = tp_items(&table->uses, tp_use);
    const size_t count = tp_count(&table->uses, tp_use);
    size_t begin = 0;
    for (size_t high = count; begin < high;) {
        const size_t middle = (begin + high) / 2;
        if (uses[middle].document < document)
            begin = middle + 1;
        else
            high = middle;
    }
    size_t end = begin;
    while (end < count && uses[end].document == document)
        end++;
    tp_embed_packed(out, end - begin);
    for (size_t i = begin; i < end; i++)
        tp_embed_packed(out, uses[i].value);
}

/* The page may lack some of a split document's passages, so it cannot add them up. */
static void put_shares(const tp_model *model, uint32_t document, tp_buffer *out)
{
    g_autofree float *shares = tp_document_shares(model, document, NULL);
    for (size_t t = 0; shares && t < model->topics->count; t++) {
        const uint32_t topic = model->topics->items[t].number;
        if (shares[topic] > 0) {
            tp_embed_packed(out, topic);
            tp_embed_packed(out, lrintf(shares[topic] * 10000));
        }
    }
}

static void put_head(const selection *self, uint32_t document, const tp_record *record,
                     size_t passages, tp_buffer *out)
{
    tp_put_char(out, '[');
    tp_embed_text(out, record->id, strlen(record->id), LONGEST_TITLE);
    tp_put_char(out, ',');
    tp_embed_text(out, record->title, strlen(record->title), LONGEST_TITLE);
    tp_put(out, ",\"");
    tp_embed_packed(out, self->crosstabs->years[document]);
    tp_embed_packed(out, tp_is_retracted(record));
    tp_embed_packed(out, passages);
    for (guint i = 0; i < self->crosstabs->tables->len; i++)
        put_slices(self->crosstabs->tables->pdata[i], document, out);
    if (tp_model_is_split(self->model))
        put_shares(self->model, document, out);
    tp_put(out, "\",");
}

/* Of a list of authors, the first is enough. */
static void put_fields(const tp_record *record, tp_buffer *out)
{
    static const char *const wanted[] = {TP_FIELD_AUTHORS, TP_FIELD_SPEAKER, TP_FIELD_JOURNAL,
                                         TP_FIELD_PMID,    TP_FIELD_DOI,     "url"};
    const char *cursor = record->fields, *name, *value, *lead = ",{\"";
    while (tp_next_field(&cursor, &name, &value)) {
        for (size_t i = 0; i < G_N_ELEMENTS(wanted); i++) {
            if ((*name | 0x20) != *wanted[i] || g_ascii_strcasecmp(name, wanted[i]) != 0)
                continue;
            const char *second = i == 0 ? strstr(value, TP_VALUE_SEPARATOR) : NULL;
            tp_put(out, lead);
            tp_put(out, wanted[i]);
            tp_put(out, "\":");
            tp_embed_text(out, value, second ? (size_t)(second + 1 - value) : strlen(value),
                          LONGEST_FIELD);
            lead = ",\"";
        }
    }
    tp_put(out, lead[1] == '{' ? "" : "}");
}

/* Only a whole document is marked as a duplicate, so each of its passages takes that mark. */
static void put_placement(const tp_placement *placement, const tp_placement *document,
                          tp_buffer *out)
{
    size_t count = 1;
    while (count < TP_MIX && placement->topics[count])
        count++;
    tp_embed_packed(out, placement->marks | (document->marks & TP_DUPLICATE));
    tp_embed_packed(out, lrintf(MAX(placement->fit, 0) * 1000));
    tp_embed_packed(out, lrintf(MAX(tp_typicality(placement) + 1, 0) * 10000));
    tp_embed_packed(out, count);
    for (size_t i = 0; i < count; i++) {
        tp_embed_packed(out, placement->topics[i]);
        tp_embed_packed(out, lrintf(placement->shares[i] * 1000));
    }
}

/* `seen` has a bit for each keyword, and one for all other terms. It starts and ends clear. */
static void put_keywords(const selection *self, const tp_sparse *rows, size_t row, uint64_t *seen,
                         tp_buffer *out)
{
    for (size_t cell = rows->starts[row]; cell < rows->starts[row + 1]; cell++) {
        const uint32_t keyword = self->keyword_of_term[rows->indices[cell]];
        seen[keyword / 64] |= UINT64_C(1) << keyword % 64;
    }
    seen[0] &= ~UINT64_C(1);
    for (uint32_t word = 0, last = 0; word <= self->keywords / 64; word++) {
        for (; seen[word]; seen[word] &= seen[word] - 1) {
            const uint32_t keyword = 64 * word + __builtin_ctzll(seen[word]);
            tp_embed_packed(out, keyword - last);
            last = keyword;
        }
    }
}

static void put_text(const selection *self, const tp_record *record, size_t row, tp_buffer *out)
{
    const gboolean is_titled = *record->title && !tp_model_is_split(self->model);
    const size_t most = self->is_leader[row] ? MAX(LEADER_TEXT, self->titled_text)
                        : is_titled          ? self->titled_text
                                             : self->untitled_text;
    size_t length = 0;
    const char *text =
        most ? tp_passage_text(record, self->model->data.counts->passages[row], &length) : "";
    tp_embed_text(out, text, length, most);
}

static gboolean put_block(const void *data, size_t index, tp_buffer *out, GError **error)
{
    const selection *self = data;
    const tp_counts *counts = self->model->data.counts;
    const tp_count_block *block = &counts->blocks[index];
    g_auto(tp_buffer) records = {0}, cells = {0};
    g_autofree uint64_t *seen = g_new0(uint64_t, self->keywords / 64 + 1);
    const char *packed = tp_block_records(self->model->data.corpus, index, &records, error);
    tp_sparse rows;
    if (!packed || !tp_counts_block(counts, index, &cells, &rows, error))
        return FALSE;
    tp_record record = {"", "", "", 0, ""};
    size_t next = self->model->data.corpus->blocks[index].first;
    for (size_t begin = block->first, end = begin; end < block->first + block->count; begin = end) {
        const uint32_t document = counts->passages[begin].document;
        while (end < counts->rows && counts->passages[end].document == document)
            end++;
        size_t held = 0;
        for (size_t row = begin; row < end; row++) {
            if (!is_held(self, row))
                continue;
            for (; next <= document; next++)
                packed = tp_record_unpack(packed, &record);
            if (!held)
                put_head(self, document, &record, end - begin, out);
            tp_put(out, held++ ? ",\"" : "[\"");
            tp_embed_packed(out, row - begin);
            tp_embed_packed(out, self->voices ? MIN(self->voices[row], G_MAXUINT16) : 0);
            put_placement(&self->model->rows[row], &self->model->documents[document], out);
            put_keywords(self, &rows, row - block->first, seen, out);
            tp_put(out, "\",");
            put_text(self, &record, row, out);
        }
        if (held) {
            tp_put_char(out, ']');
            put_fields(&record, out);
            tp_put(out, "],\n");
        }
    }
    return TRUE;
}

/* Counts what would be written. */
static int count_bytes(void *total, const char *bytes, size_t length)
{
    *(size_t *)total += length;
    return 0;
}

/* Thins the sample until it fits, or until only the leaders are left. */
static gboolean fit_sample(tp_context *context, selection *self, size_t room, GError **error)
{
    for (size_t last = SIZE_MAX;;) {
        size_t total = 0;
        g_auto(tp_buffer) counter = {.drain = count_bytes, .user = &total};
        if (!tp_write_blocks(context, self->model->data.corpus, put_block, self, &counter, error) ||
            !tp_buffer_finish(&counter, error))
            return FALSE;
        if (total <= room || total == last)
            return TRUE;
        self->sample *= 0.98 * (double)room / (double)total;
        last = total;
    }
}

gboolean tp_embed_entries(tp_context *context, const tp_model *model, const tp_crosstabs *crosstabs,
                          size_t room, tp_buffer *out, GError **error)
{
    const size_t rows = model->data.counts->rows;
    g_autofree uint8_t *is_leader = tp_new0(uint8_t, rows, error);
    g_autofree uint32_t *keyword_of_term = tp_new0(uint32_t, model->data.counts->columns, error);
    if (!is_leader || !keyword_of_term)
        return FALSE;
    selection self = {model,
                      crosstabs,
                      is_leader,
                      keyword_of_term,
                      .sample = MIN(1, MOST_ROWS / (double)rows),
                      .titled_text = SMALL_TEXT / rows >= LEADER_TEXT / 2 ? SMALL_TEXT / rows : 0,
                      .untitled_text = CLAMP(NEEDED_TEXT / rows, LEAST_TEXT, LEADER_TEXT)};
    for (guint i = 0; !self.voices && i < crosstabs->tables->len; i++)
        self.voices = ((const tp_breakdown *)crosstabs->tables->pdata[i])->voices;
    number_keywords(&self);
    mark_leaders(&self);
    /* A report that is sure to be small is spared the trial. */
    if (rows > room / (2 * LEADER_TEXT) && !fit_sample(context, &self, room, error))
        return FALSE;
    tp_put_char(out, '[');
    if (!tp_write_blocks(context, model->data.corpus, put_block, &self, out, error))
        return FALSE;
    tp_put(out, "null]");
    return TRUE;
}
