#include "model/file/blocks.h"

/* A cell is a word: its term, and in the top byte its count. Any other value has 0 there, and
 * follows the words as a float. */
enum {
    TERM_BITS = 24,
    TERM_MASK = (1 << TERM_BITS) - 1,
    LARGEST_COUNT = 255,
};

typedef struct {
    char text[32];
} part_name;

static part_name name_part(const char *kind, size_t block)
{
    part_name name;
    g_snprintf(name.text, sizeof name.text, "%s.%zu", kind, block);
    return name;
}

static void pack_cells(const tp_sparse *rows, tp_buffer *bytes)
{
    const size_t cells = rows->starts[rows->rows];
    bytes->length = 0;
    uint32_t *words = (void *)tp_buffer_reserve(bytes, cells * sizeof *words);
    if (!words)
        return;
    bytes->length = cells * sizeof *words;
    uint32_t others = 0;
#pragma omp simd reduction(+ : others)
    for (size_t cell = 0; cell < cells; cell++) {
        const int32_t whole = (int32_t)rows->values[cell] & LARGEST_COUNT;
        const uint32_t count = whole & -((float)whole == rows->values[cell]);
        words[cell] = rows->indices[cell] | count << TERM_BITS;
        others += !count;
    }
    for (size_t cell = 0; others && cell < cells; cell++)
        if (!(tp_items(bytes, uint32_t)[cell] >> TERM_BITS))
            tp_put_bytes(bytes, &rows->values[cell], sizeof(float));
}

static size_t packed_length(const tp_block *block, const char *packed)
{
    const char *end = packed;
    tp_record record;
    for (size_t i = 0; i < block->count; i++)
        end = tp_record_unpack(end, &record);
    return (size_t)(end - packed);
}

gboolean tp_save_blocks(tp_context *context, const tp_dataset *data, tp_parts *parts,
                        const atomic_bool *abandoned, GError **error)
{
    g_auto(tp_buffer) scratch = {0}, cells = {0};
    for (size_t b = 0; b < data->corpus->block_count && !*abandoned; b++) {
        const char *records = tp_block_records(data->corpus, b, &scratch, error);
        tp_sparse rows;
        if (!records || !tp_keep_going(context, error) ||
            !tp_parts_put(parts, name_part("records", b).text, records,
                          packed_length(&data->corpus->blocks[b], records), error) ||
            !tp_counts_block(data->counts, b, &scratch, &rows, error))
            return FALSE;
        pack_cells(&rows, &cells);
        if (!tp_buffer_finish(&cells, error) ||
            !tp_parts_put(parts, name_part("counts", b).text, cells.data, cells.length, error))
            return FALSE;
    }
    return TRUE;
}

/* Steps over ASCII a word at a time, and over NULs, at which GLib's check would stop. */
static gboolean is_utf8(const char *at, const char *end)
{
    while (at < end) {
        uint64_t words[2] = {G_MAXUINT64};
        if (end - at >= (ptrdiff_t)sizeof words)
            memcpy(words, at, sizeof words);
        if (!((words[0] | words[1]) & 0x8080808080808080U)) {
            at += sizeof words;
            continue;
        }
        while (at < end && !(*at & 0x80))
            at++;
        const char *run = at;
        while (at < end && *at & 0x80)
            at++;
        if (!g_utf8_validate_len(run, (size_t)(at - run), NULL))
            return FALSE;
    }
    return TRUE;
}

static gboolean fetch_records(void *user, uint64_t block, tp_buffer *bytes, GError **error)
{
    const tp_model *model = user;
    const part_name name = name_part("records", block);
    if (!tp_parts_get(model->file, name.text, bytes, error))
        return FALSE;
    const size_t length = bytes->length;
    /* Enough NULs to end a record that is cut short anywhere. */
    tp_put_bytes(bytes, "\0\0\0\0", 5);
    if (!tp_buffer_finish(bytes, error))
        return FALSE;
    bytes->length = length;
    const char *at = bytes->data, *end = at + length;
    size_t count = 0;
    for (tp_record record; at < end; count++)
        at = tp_record_unpack(at, &record);
    return (at == end && count == model->data.corpus->blocks[block].count &&
            is_utf8(bytes->data, end)) ||
           tp_parts_damaged(model->file, name.text, error);
}

static gboolean unpack_cells(const tp_buffer *packed, size_t cells, size_t columns,
                             uint32_t *indices, float *values)
{
    const uint32_t *words = tp_items(packed, uint32_t);
    uint32_t wrong = 0, others = 0;
#pragma omp simd reduction(| : wrong) reduction(+ : others)
    for (size_t cell = 0; cell < cells; cell++) {
        indices[cell] = words[cell] & TERM_MASK;
        values[cell] = (float)(int32_t)(words[cell] >> TERM_BITS);
        wrong |= (int32_t)indices[cell] >= (int32_t)columns;
        others += !(words[cell] >> TERM_BITS);
    }
    if (wrong || packed->length != (cells + others) * sizeof *words)
        return FALSE;
    for (size_t cell = 0, next = cells; others && cell < cells; cell++) {
        if (values[cell] == 0)
            memcpy(&values[cell], &words[next++], sizeof *values);
        if (!(values[cell] > 0 && values[cell] < 1e9F))
            return FALSE;
    }
    return TRUE;
}

static gboolean fetch_counts(void *user, uint64_t block, tp_buffer *bytes, GError **error)
{
    const tp_model *model = user;
    const tp_counts *counts = model->data.counts;
    const tp_count_block *own = &counts->blocks[block];
    const part_name name = name_part("counts", block);
    g_auto(tp_buffer) packed = {0};
    size_t cells = 0;
    tp_push(bytes, size_t, 0);
    for (size_t row = own->first; row < own->first + own->count; row++) {
        cells += counts->lengths[row];
        tp_put_bytes(bytes, &cells, sizeof cells);
    }
    if (!tp_parts_get(model->file, name.text, &packed, error))
        return FALSE;
    if (tp_count(&packed, uint32_t) < cells)
        return tp_parts_damaged(model->file, name.text, error);
    uint32_t *indices = (void *)tp_buffer_reserve(bytes, 2 * cells * sizeof *indices);
    return tp_buffer_finish(bytes, error) &&
           (unpack_cells(&packed, cells, counts->columns, indices, (void *)(indices + cells)) ||
            tp_parts_damaged(model->file, name.text, error));
}

void tp_attach_blocks(tp_model *model)
{
    tp_corpus *corpus = model->data.corpus;
    tp_counts *counts = model->data.counts;
    corpus->text_store = tp_store_new_fetching(fetch_records, model);
    counts->store = corpus->store = tp_store_new_fetching(fetch_counts, model);
    for (size_t b = 0; b < corpus->block_count; b++)
        corpus->blocks[b].records.number = counts->blocks[b].cells.number = b;
}
