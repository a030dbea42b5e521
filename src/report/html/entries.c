#include "report/html/entries.h"

#include <math.h>

#include "model/query/duplicates.h"
#include "text/corpus/blockwise.h"
#include "text/corpus/headings.h"

static void put_number(tp_buffer *out, size_t number)
{
    for (; number >= 128; number >>= 7)
        tp_put_char(out, (char)(number | 128));
    tp_put_char(out, (char)number);
}

static void put_thousandths(tp_buffer *out, float value)
{
    put_number(out, (size_t)lrintf(MAX(value, 0) * 1000));
}

/* Its place among the topics plus 1, or 0 for none. */
static size_t place_after(const tp_model *model, uint32_t number)
{
    const tp_topic *topic = tp_topic_numbered(model->topics, number);
    return topic ? (size_t)(topic - model->topics->items) + 1 : 0;
}

static void put_largest_shares(tp_buffer *out, const tp_model *model, const tp_placement *placement)
{
    size_t places[TP_MIX], count = 0;
    for (size_t i = 0; i < TP_MIX; i++) {
        places[i] = place_after(model, placement->topics[i]);
        count += places[i] > 0;
    }
    put_number(out, 2 * count);
    for (size_t i = 0; i < TP_MIX; i++) {
        if (places[i]) {
            put_number(out, places[i] - 1);
            put_thousandths(out, placement->shares[i]);
        }
    }
}

static void put_text_shares(tp_buffer *out, const tp_model *model, const tp_page_document *document)
{
    const size_t width = tp_topic_width(model->classifier, model->edits),
                 first = document->first_row;
    g_autofree float *shares = g_new0(float, width);
    tp_text_shares(
        (tp_document_span){&model->data, first, document->end_row - first, model->rows + first},
        shares, width);
    size_t count = 0;
    for (size_t t = 0; t < model->topics->count; t++)
        count += shares[model->topics->items[t].number] > 0;
    put_number(out, 2 * count);
    for (size_t t = 0; t < model->topics->count; t++) {
        if (shares[model->topics->items[t].number] > 0) {
            put_number(out, t);
            put_thousandths(out, shares[model->topics->items[t].number]);
        }
    }
}

typedef struct {
    const tp_page_data *data;
    tp_buffer numbers; /* uint32_t */
} heading_list;

static void add_heading(void *data, const char *heading, size_t length)
{
    heading_list *list = data;
    const uint32_t number = tp_page_heading(list->data, heading, length);
    if (number != TP_NONE)
        tp_push(&list->numbers, uint32_t, number);
}

static void put_headings(tp_buffer *out, const tp_page_data *data, const tp_record *record)
{
    heading_list list = {data};
    if (data->headings.count)
        tp_each_heading(record, &(tp_names){0}, add_heading, &list);
    put_number(out, tp_count(&list.numbers, uint32_t));
    for (size_t i = 0; i < tp_count(&list.numbers, uint32_t); i++)
        put_number(out, tp_items(&list.numbers, uint32_t)[i]);
    out->failure = out->failure ? out->failure : list.numbers.failure;
    tp_buffer_clear(&list.numbers);
}

static void put_slices(tp_buffer *out, const tp_breakdown *table, uint32_t document)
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
    put_number(out, end - begin);
    for (size_t i = begin; i < end; i++)
        put_number(out, uses[i].value);
}

/* A set of bits sorts the keywords. Its bit 0 stands for all other terms. */
static void put_keywords(tp_buffer *out, const tp_page_data *data, const tp_sparse *counts,
                         size_t row)
{
    const size_t words = data->keywords / 64 + 1;
    g_autofree uint64_t *held = g_new0(uint64_t, words);
    size_t count = 0;
    for (size_t cell = counts->starts[row]; cell < counts->starts[row + 1]; cell++) {
        const uint32_t keyword = data->keyword_of_term[counts->indices[cell]];
        held[keyword / 64] |= UINT64_C(1) << keyword % 64;
        count += keyword > 0;
    }
    held[0] &= ~UINT64_C(1);
    put_number(out, count);
    for (size_t word = 0, last = 0; word < words; word++) {
        for (; held[word]; held[word] &= held[word] - 1) {
            const size_t keyword = 64 * word + (size_t)__builtin_ctzll(held[word]);
            put_number(out, keyword - last);
            last = keyword;
        }
    }
}

static uint32_t voice_of(const tp_crosstabs *crosstabs, size_t row)
{
    for (guint i = 0; i < crosstabs->tables->len; i++) {
        const tp_breakdown *table = crosstabs->tables->pdata[i];
        if (table->voices)
            return MIN(table->voices[row], G_MAXUINT16);
    }
    return 0;
}

static void put_passage(tp_buffer *out, const tp_page_data *data, const tp_page_document *document,
                        size_t row)
{
    const tp_placement *placement = &data->model->rows[row];
    const size_t place = place_after(data->model, placement->topics[0]);
    put_number(out, place);
    if (!place)
        return;
    put_number(out, placement->subtopic);
    put_number(out, placement->marks << TP_PAGE_OWN_MARKS | tp_page_marks(data, document->number));
    put_number(out, voice_of(data->crosstabs, row));
    put_thousandths(out, placement->fit);
    put_thousandths(out, 1000 * (tp_typicality(placement) + 1));
    put_largest_shares(out, data->model, placement);
    put_keywords(out, data, document->counts, row - document->counts_first);
}

void tp_put_page_entry(tp_buffer *out, const tp_page_data *data, const tp_page_document *document,
                       gboolean has_text)
{
    const tp_model *model = data->model;
    const uint32_t number = document->number, topic = model->documents[number].topics[0];
    const uint32_t original =
        topic ? model->data.corpus->documents[number].original : tp_duplicate_of(model, number);
    put_number(out, number);
    put_number(out, tp_model_reason(model, number));
    put_number(out, tp_page_marks(data, number));
    put_number(out, data->crosstabs->years[number]);
    put_number(out, original == TP_NONE ? 0 : original + 1);
    put_number(out, has_text != FALSE);
    put_number(out, place_after(model, topic));
    put_number(out, document->end_row - document->first_row);
    if (topic && tp_model_is_split(model))
        put_text_shares(out, model, document);
    else
        put_number(out, 0);
    put_headings(out, data, &document->record);
    for (guint i = 0; i < data->crosstabs->tables->len; i++)
        put_slices(out, data->crosstabs->tables->pdata[i], number);
    for (size_t row = document->first_row; row < document->end_row; row++)
        put_passage(out, data, document, row);
}

gboolean tp_each_page_document(const tp_model *model, size_t first, size_t end,
                               tp_page_visitor visit, void *data, GError **error)
{
    const tp_counts *counts = model->data.counts;
    g_auto(tp_buffer) records = {0}, cells = {0};
    for (size_t index = first; index < end; index++) {
        const tp_block *block = &model->data.corpus->blocks[index];
        const char *packed = tp_block_records(model->data.corpus, index, &records, error);
        tp_sparse rows;
        if (!packed || !tp_counts_block(counts, index, &cells, &rows, error))
            return FALSE;
        const size_t row = counts->blocks[index].first;
        tp_page_document own = {.end_row = row, .counts = &rows, .counts_first = row};
        for (own.number = block->first; own.number < block->first + block->count; own.number++) {
            packed = tp_record_unpack(packed, &own.record);
            own.first_row = own.end_row;
            if (own.end_row < counts->rows && counts->passages[own.end_row].document == own.number)
                own.end_row = tp_document_end(counts, own.end_row);
            visit(data, &own);
        }
    }
    return TRUE;
}

typedef struct {
    const tp_page_data *data;
    tp_buffer *out;
} entry_writer;

static void write_entry(void *data, const tp_page_document *document)
{
    const entry_writer *writer = data;
    tp_put_page_entry(writer->out, writer->data, document, TRUE);
}

static gboolean write_block(const void *data, size_t block, tp_buffer *out, GError **error)
{
    entry_writer writer = {data, out};
    return tp_each_page_document(writer.data->model, block, block + 1, write_entry, &writer, error);
}

gboolean tp_write_page_entries(tp_context *context, const tp_page_data *data, tp_buffer *out,
                               GError **error)
{
    return tp_write_blocks(context, data->model->data.corpus, write_block, data, out, error);
}
