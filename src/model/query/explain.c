#include "model/query/explain.h"

#include <math.h>

#include "base/memory.h"
#include "model/shares.h"
#include "text/corpus/blockwise.h"

static const float least_share = 0.01F;

/* A document's rows, on loan from their block. */
typedef struct {
    tp_buffer scratch;
    tp_sparse block;
    size_t first, begin, end; /* the block's first row; the document's range within the block */
} document_rows;

static void clear_rows(document_rows *rows)
{
    tp_buffer_clear(&rows->scratch);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(document_rows, clear_rows)

static gboolean load_rows(const tp_dataset *data, uint32_t document, document_rows *rows,
                          GError **error)
{
    const size_t block = tp_corpus_block_of(data->corpus, document);
    tp_document_rows(data->counts, document, &rows->begin, &rows->end);
    rows->first = data->counts->blocks[block].first;
    rows->begin -= rows->first;
    rows->end -= rows->first;
    return tp_counts_block(data->counts, block, &rows->scratch, &rows->block, error);
}

/* Lends the weighted cells of rows [begin, end). */
static const float *weigh(const tp_weighting *weighting, tp_form form, const tp_sparse *rows,
                          size_t begin, size_t end, tp_buffer *scratch, GError **error)
{
    const size_t cells = rows->starts[end] - rows->starts[begin];
    float *values = (void *)tp_buffer_reserve(scratch, cells * sizeof *values);
    if (!tp_buffer_finish(scratch, error))
        return NULL;
    tp_weigh_rows(weighting, form, rows, begin, end, values);
    return values;
}

/* Of a split document, only its passages in the topic are counted, if it has any. */
static gboolean add_products(const tp_model *model, const tp_live_component *live_component,
                             const document_rows *rows, float *sums, GError **error)
{
    const tp_sparse *block = &rows->block;
    const tp_placement *placements = model->rows + rows->first;
    g_auto(tp_buffer) scratch = {0};
    gboolean leads = FALSE;
    for (size_t row = rows->begin; row < rows->end; row++)
        leads |= placements[row].topics[0] == live_component->topic;
    for (size_t row = rows->begin; row < rows->end; row++) {
        if (leads && placements[row].topics[0] != live_component->topic)
            continue;
        const float *x = weigh(&live_component->classifier->weighting, TP_FORM_X, block, row,
                               row + 1, &scratch, error);
        if (!x)
            return FALSE;
        for (size_t cell = block->starts[row]; cell < block->starts[row + 1]; cell++)
            sums[block->indices[cell]] +=
                *x++ * tp_dense_row(live_component->classifier->h,
                                    block->indices[cell])[live_component->component];
    }
    return TRUE;
}

/* Leaves the sums zeroed. */
static void take_largest(const document_rows *rows, float *sums, tp_contribution *contribution)
{
    const tp_sparse *block = &rows->block;
    float total = 0, *parts = contribution->parts;
    for (size_t cell = block->starts[rows->begin]; cell < block->starts[rows->end]; cell++) {
        const uint32_t term = block->indices[cell];
        const float own = sums[term];
        sums[term] = 0;
        total += MAX(own, 0);
        if (!(own > parts[TP_REASON_WORDS - 1]))
            continue;
        contribution->word_count = MIN(contribution->word_count + 1, TP_REASON_WORDS);
        size_t place = contribution->word_count - 1;
        for (; place && parts[place - 1] < own; place--) {
            parts[place] = parts[place - 1];
            contribution->terms[place] = contribution->terms[place - 1];
        }
        parts[place] = own;
        contribution->terms[place] = term;
    }
    for (size_t i = 0; i < contribution->word_count; i++)
        parts[i] /= total;
}

static int compare_contributions(const void *left, const void *right, void *leader)
{
    const tp_contribution *a = left, *b = right;
    if (a->topic == leader || b->topic == leader)
        return (b->topic == leader) - (a->topic == leader);
    return (a->share < b->share) - (a->share > b->share);
}

GArray *tp_explain_document(const tp_model *model, uint32_t document, GError **error)
{
    const tp_topics *topics = model->topics;
    const tp_topic *leader = tp_topic_numbered(topics, model->documents[document].topics[0]);
    g_autoptr(GArray) contributions = g_array_new(FALSE, FALSE, sizeof(tp_contribution));
    g_autoptr(GArray) live_components = tp_live_components_new(model->classifier, model->edits);
    g_autofree float *sums = tp_new0(float, model->data.counts->columns, error);
    g_auto(document_rows) rows = {0};
    g_autofree float *shares = sums ? tp_document_shares(model, document, error) : NULL;
    if (!shares || !load_rows(&model->data, document, &rows, error))
        return NULL;
    for (const tp_topic *topic = topics->items; topic < topics->items + topics->count; topic++) {
        tp_contribution own = {topic, shares[topic->number]};
        if (own.share < least_share && topic != leader)
            continue;
        for (guint i = 0; i < live_components->len; i++) {
            const tp_live_component *live_component =
                &g_array_index(live_components, tp_live_component, i);
            if (live_component->topic == topic->number &&
                !add_products(model, live_component, &rows, sums, error))
                return NULL;
        }
        take_largest(&rows, sums, &own);
        g_array_append_val(contributions, own);
    }
    g_array_sort_with_data(contributions, compare_contributions, (void *)leader);
    return g_steal_pointer(&contributions);
}

typedef struct {
    const tp_model *model;
    const guchar *is_known; /* by document */
    const float *wanted;    /* their direction, by term */
    float length;
} cosine_search;

/* The squared length of the cells' sum by term. `sums` is zeroed before and after, and is NULL if
 * no term can come twice. */
static float squared_length(const uint32_t *terms, const float *values, size_t cells, float *sums)
{
    float squares = 0;
    for (size_t cell = 0; sums && cell < cells; cell++)
        sums[terms[cell]] += values[cell];
    for (size_t cell = 0; cell < cells; cell++)
        squares += values[cell] * (sums ? sums[terms[cell]] : values[cell]);
    for (size_t cell = 0; sums && cell < cells; cell++)
        sums[terms[cell]] = 0;
    return squares;
}

static gboolean measure_block(const void *data, size_t block, tp_buffer *hits, GError **error)
{
    const cosine_search *self = data;
    const tp_model *model = self->model;
    const tp_counts *counts = model->data.counts;
    const tp_passage *passages = counts->passages + counts->blocks[block].first;
    g_auto(tp_buffer) cells = {0}, scratch = {0};
    g_autofree float *sums = NULL;
    tp_sparse rows;
    if (!tp_counts_block(counts, block, &cells, &rows, error) ||
        (tp_model_is_split(model) && !(sums = tp_new0(float, counts->columns, error))))
        return FALSE;
    for (size_t begin = 0, end = 0; begin < rows.rows; begin = end) {
        const uint32_t document = passages[begin].document,
                       *terms = rows.indices + rows.starts[begin];
        while (end < rows.rows && passages[end].document == document)
            end++;
        const size_t count = rows.starts[end] - rows.starts[begin];
        const float *values =
            weigh(&model->classifier->weighting, TP_FORM_V, &rows, begin, end, &scratch, error);
        if (!values)
            return FALSE;
        float product = 0;
        for (size_t cell = 0; cell < count; cell++)
            product += values[cell] * self->wanted[terms[cell]];
        if (product > 0 && !self->is_known[document] && tp_is_distinct_record(model, document))
            tp_push(hits, tp_hit, document, TP_NONE,
                    product / self->length / sqrtf(squared_length(terms, values, count, sums)));
    }
    return TRUE;
}

/* Adds the sum of the document's rows, at unit length. `zeros` has one for each term. */
static gboolean add_direction(const tp_model *model, uint32_t document, float *zeros, float *wanted,
                              GError **error)
{
    g_auto(document_rows) rows = {0};
    g_auto(tp_buffer) scratch = {0};
    if (!load_rows(&model->data, document, &rows, error))
        return FALSE;
    const size_t start = rows.block.starts[rows.begin], count = rows.block.starts[rows.end] - start;
    const uint32_t *terms = rows.block.indices + start;
    const float *values = weigh(&model->classifier->weighting, TP_FORM_V, &rows.block, rows.begin,
                                rows.end, &scratch, error);
    if (!values)
        return FALSE;
    const float length = sqrtf(squared_length(terms, values, count, zeros));
    for (size_t cell = 0; length > 0 && cell < count; cell++)
        wanted[terms[cell]] += values[cell] / length;
    return TRUE;
}

gboolean tp_list_neighbours(tp_context *context, const tp_model *model, const uint32_t *known,
                            size_t count, tp_buffer *hits, GError **error)
{
    const size_t terms = model->data.counts->columns;
    g_autofree float *wanted = tp_new0(float, terms, error), *zeros = tp_new0(float, terms, error);
    g_autofree guchar *is_known = tp_new0(guchar, model->data.corpus->document_count, error);
    if (!wanted || !zeros || !is_known)
        return FALSE;
    for (size_t i = 0; i < count; i++) {
        if (!is_known[known[i]] && !add_direction(model, known[i], zeros, wanted, error))
            return FALSE;
        is_known[known[i]] = TRUE;
    }
    double squares = 0;
    for (size_t term = 0; term < terms; term++)
        squares += (double)wanted[term] * wanted[term];
    const cosine_search self = {model, is_known, wanted, (float)sqrt(squares)};
    return tp_write_blocks(context, model->data.corpus, measure_block, &self, hits, error) &&
           tp_rank_hits(hits, error);
}
