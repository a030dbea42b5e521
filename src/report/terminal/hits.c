#include "report/terminal/hits.h"

#include "base/memory.h"
#include "read/record/retraction.h"
#include "report/marks.h"
#include "report/summary.h"
#include "report/tables/tables.h"
#include "report/terminal/columns.h"
#include "text/corpus/blockwise.h"
#include "text/corpus/fields.h"

#define PLACE "place"

enum {
    ID_COLUMNS = 10,
    NUMBER_COLUMNS = 22, /* between the id and the title */
    LEAST_TITLE_COLUMNS = 40,
    DIGITS = 4,
};

typedef struct {
    const tp_dataset *dataset;
    const tp_hit *hits;
    const uint32_t *places; /* by document: one of its places in the list, or TP_NONE */
    const uint32_t *others; /* by place: the same document's next, or TP_NONE */
    tp_hit_writer write;
    const void *data;
} writing;

/* Stands before each hit's bytes, while they are in the documents' order. */
typedef struct {
    size_t place, length;
} heading;

static void put_field(tp_buffer *fields, const char *name, const char *value)
{
    tp_put_bytes(fields, name, strlen(name) + 1);
    tp_put_bytes(fields, value, strlen(value) + 1);
}

/* The record with only the passage's text, its place from 1, and its own speaker in a transcript.
 * `bytes` holds what is new. */
static gboolean cut_record(tp_record *record, tp_passage passage, size_t place,
                           tp_field_cache *cache, tp_buffer *bytes, GError **error)
{
    const char *usual = tp_field_value(record, TP_FIELD_SPEAKER);
    const char *speaker = tp_passage_field(cache, record, passage, TP_FIELD_SPEAKER);
    size_t length = 0;
    const char *text = tp_passage_text(record, passage, &length);
    g_autofree char *number = g_strdup_printf("%zu", place);
    bytes->length = 0;
    tp_put_bytes(bytes, text, length);
    tp_put_char(bytes, '\0');
    put_field(bytes, PLACE, number);
    if (speaker && speaker != usual)
        put_field(bytes, TP_FIELD_SPEAKER, speaker);
    for (const char *cursor = record->fields, *name, *value; tp_next_field(&cursor, &name, &value);)
        if (!usual || value != usual || speaker == usual)
            put_field(bytes, g_str_equal(name, PLACE) ? "input_" PLACE : name, value);
    tp_put_char(bytes, '\0');
    if (!tp_buffer_finish(bytes, error))
        return FALSE;
    record->text = bytes->data;
    record->text_length = length;
    record->fields = bytes->data + length + 1;
    return TRUE;
}

static gboolean write_document(const writing *self, size_t document, const tp_record *whole,
                               tp_buffer *own, tp_buffer *out, GError **error)
{
    const tp_counts *counts = self->dataset->counts;
    g_auto(tp_field_cache) cache = {0};
    g_auto(tp_buffer) bytes = {0};
    size_t first = 0, end = 0;
    if (self->hits[self->places[document]].is_passage)
        tp_document_rows(counts, document, &first, &end);
    for (uint32_t place = self->places[document]; place != TP_NONE; place = self->others[place]) {
        const tp_hit *hit = &self->hits[place];
        tp_record record = *whole;
        if (hit->is_passage && !cut_record(&record, counts->passages[hit->row],
                                           hit->row - first + 1, &cache, &bytes, error))
            return FALSE;
        own->length = 0;
        self->write(self->data, hit, &record, own);
        tp_push(out, heading, place, own->length);
        tp_put_bytes(out, own->data, own->length);
    }
    return TRUE;
}

static gboolean write_block(const void *data, size_t index, tp_buffer *out, GError **error)
{
    const writing *self = data;
    const tp_block *block = &self->dataset->corpus->blocks[index];
    size_t end = block->first + block->count;
    while (end > block->first && self->places[end - 1] == TP_NONE)
        end--;
    if (end == block->first)
        return TRUE;
    g_auto(tp_buffer) scratch = {0}, own = {0};
    const char *packed = tp_block_records(self->dataset->corpus, index, &scratch, error);
    for (size_t i = block->first; packed && i < end; i++) {
        tp_record record;
        packed = tp_record_unpack(packed, &record);
        if (self->places[i] != TP_NONE && !write_document(self, i, &record, &own, out, error))
            return FALSE;
    }
    return packed && tp_buffer_finish(&own, error);
}

gboolean tp_write_hits(tp_context *context, const tp_model *model, const tp_buffer *hits,
                       tp_hit_writer write, const void *data, tp_buffer *out, GError **error)
{
    const tp_corpus *corpus = model->data.corpus;
    const size_t count = tp_count(hits, tp_hit);
    g_autofree uint32_t *places = tp_new(uint32_t, corpus->document_count, error);
    g_autofree uint32_t *others = tp_new(uint32_t, count, error);
    g_autofree size_t *starts = tp_new0(size_t, count, error);
    g_auto(tp_buffer) all = {0};
    if (!places || !others || !starts)
        return FALSE;
    const writing self = {&model->data, tp_items(hits, tp_hit), places, others, write, data};
    memset(places, 0xff, corpus->document_count * sizeof *places);
    for (size_t i = 0; i < count; i++) {
        others[i] = places[self.hits[i].document];
        places[self.hits[i].document] = i;
    }
    if (!tp_write_blocks(context, corpus, write_block, &self, &all, error) ||
        !tp_buffer_finish(&all, error))
        return FALSE;
    heading own;
    for (size_t at = 0; at < all.length; at += sizeof own + own.length) {
        memcpy(&own, all.data + at, sizeof own);
        starts[own.place] = at;
    }
    for (size_t i = 0; all.length && i < count; i++) {
        memcpy(&own, all.data + starts[i], sizeof own);
        tp_put_bytes(out, all.data + starts[i] + sizeof own, own.length);
    }
    return TRUE;
}

typedef struct {
    const tp_model *model;
    tp_hit_style style;
} listing;

char *tp_hit_caption(const tp_model *model, const tp_hit *hit, const tp_record *record)
{
    if (hit->is_passage)
        return tp_record_caption(record, &(tp_passage){.end = UINT32_MAX});
    const gboolean is_part = hit->row != TP_NONE && tp_model_is_split(model);
    return tp_record_caption(record, is_part ? &model->data.counts->passages[hit->row] : NULL);
}

static void print_hit(const void *data, const tp_hit *hit, const tp_record *record, tp_buffer *out)
{
    const listing *self = data;
    const tp_placement *own = tp_hit_placement(self->model, hit);
    const char *year = tp_record_field(record, TP_FIELD_YEAR);
    const size_t width = MAX(ID_COLUMNS, tp_text_columns(record->id));
    g_autofree char *caption = self->style.quote ? self->style.quote(self->style.data, hit, record)
                                                 : tp_hit_caption(self->model, hit, record);
    const char *mark = tp_is_retracted(record)    ? "(retracted) "
                       : own->marks & TP_MOVED    ? "(moved) "
                       : own->marks & TP_POOR_FIT ? "(poor fit) "
                                                  : "";
    tp_put_padded(out, record->id, width);
    tp_printf(out, " %5u %6.2f  ", own->topics[0], hit->score);
    tp_put_padded(out, year ? year : "", strlen("year"));
    tp_printf(out, "  %s", mark);
    tp_put_visible(out, caption,
                   MAX(TP_LINE_COLUMNS, width + NUMBER_COLUMNS + LEAST_TITLE_COLUMNS) - width -
                       NUMBER_COLUMNS - strlen(mark));
    tp_put_char(out, '\n');
}

void tp_put_hit_marks(tp_buffer *out, const tp_model *model, const tp_hit *hit,
                      const tp_record *record)
{
    const uint8_t duplicate = model->documents[hit->document].marks & TP_DUPLICATE;
    tp_put_record_marks(out, tp_hit_placement(model, hit)->marks | duplicate, record);
}

void tp_json_hit(json_object *item, const tp_model *model, const tp_hit *hit,
                 const tp_record *record)
{
    g_auto(tp_buffer) marks = {0};
    tp_put_hit_marks(&marks, model, hit, record);
    tp_json_text(item, "id", record->id);
    tp_json_integer(item, "record", (gint64)hit->document + 1);
    tp_json_integer(item, "topic", tp_hit_placement(model, hit)->topics[0]);
    tp_json_text(item, "marks", tp_buffer_text(&marks));
}

/* Each element is led by a comma. */
static void put_element(const void *data, const tp_hit *hit, const tp_record *record,
                        tp_buffer *out)
{
    const listing *self = data;
    g_autoptr(json_object) item = json_object_new_object();
    tp_json_hit(item, self->model, hit, record);
    if (hit->is_passage)
        tp_json_integer(item, PLACE, g_ascii_strtoll(tp_record_field(record, PLACE), NULL, 10));
    tp_json_number(item, self->style.score, hit->score, DIGITS);
    tp_json_text(item, "title", record->title);
    tp_json_text(item, "year", tp_record_field(record, TP_FIELD_YEAR));
    g_autofree char *excerpt = self->style.quote ? self->style.quote(self->style.data, hit, record)
                                                 : tp_hit_caption(self->model, hit, record);
    if (strcmp(excerpt, record->title) != 0)
        tp_json_text(item, "excerpt", excerpt);
    if (self->style.extend)
        self->style.extend(self->style.data, hit, item);
    tp_put(out, ",\n    ");
    tp_json_write(out, item, FALSE);
    out->length -= out->length > 0;
}

gboolean tp_render_hits(const tp_response *response, const tp_buffer *hits, tp_hit_style style,
                        GError **error)
{
    const listing self = {response->model, style};
    if (!response->json) {
        if (hits->length)
            tp_printf(response->out, "\n%-*s topic %6s  year  %s\n", ID_COLUMNS, "id", style.score,
                      style.quote ? "text" : "title");
        return tp_write_hits(response->context, response->model, hits, print_hit, &self,
                             response->out, error);
    }
    /* As a tree, a long list would take ten times the memory. */
    g_auto(tp_buffer) list = {0};
    if (!tp_write_hits(response->context, response->model, hits, put_element, &self, &list, error))
        return FALSE;
    tp_put(&list, hits->length ? "\n  ]" : "[]");
    tp_put_char(&list, '\0');
    if (!tp_buffer_finish(&list, error))
        return FALSE;
    *list.data = '[';
    json_object_set_serializer(tp_json_array(response->json, style.key),
                               json_object_userdata_to_json_string, g_steal_pointer(&list.data),
                               json_object_free_userdata);
    return TRUE;
}
