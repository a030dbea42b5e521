#include "model/query/term.h"

#include "model/query/lookup.h"
#include "text/corpus/blockwise.h"

typedef struct {
    const tp_counts *counts;
    uint32_t term;
} term_search;

typedef struct {
    uint32_t row;
    float count;
} posting;

static gboolean post_block(const void *data, size_t block, tp_buffer *postings, GError **error)
{
    const term_search *self = data;
    g_auto(tp_buffer) cells = {0};
    tp_sparse rows;
    if (!tp_counts_block(self->counts, block, &cells, &rows, error))
        return FALSE;
    for (size_t i = 0; i < rows.rows; i++)
        for (size_t cell = rows.starts[i]; cell < rows.starts[i + 1]; cell++)
            if (rows.indices[cell] == self->term)
                tp_push(postings, posting, self->counts->blocks[block].first + i,
                        rows.values[cell]);
    return TRUE;
}

/* A document scores what its best passage does. */
static void score_rows(const tp_model *model, const tp_buffer *postings, tp_buffer *hits)
{
    const tp_counts *counts = model->data.counts;
    const size_t total = tp_count(postings, posting);
    const double usual_length = MAX(1, model->classifier->weighting.usual_length);
    for (size_t i = 0; i < total; i++) {
        const posting own = tp_items(postings, posting)[i];
        const tp_hit hit = {counts->passages[own.row].document, own.row,
                            (float)tp_bm25(own.count, counts->lengths[own.row] / usual_length,
                                           (double)total, (double)counts->rows)};
        tp_hit *last = hits->length ? tp_items(hits, tp_hit) + tp_count(hits, tp_hit) - 1 : NULL;
        if (!last || last->document != hit.document)
            tp_put_bytes(hits, &hit, sizeof hit);
        else if (hit.score > last->score)
            *last = hit;
    }
}

static int heaviest_first(const void *left, const void *right, void *unused)
{
    const tp_term_use *a = left, *b = right;
    return (a->weight < b->weight) - (a->weight > b->weight);
}

static GArray *list_uses(const tp_model *model, uint32_t term, const tp_buffer *postings)
{
    g_autofree tp_term_use *by_number = g_new0(tp_term_use, TP_LAST_TOPIC_NUMBER + 1);
    g_autoptr(GArray) live_components = tp_live_components_new(model->classifier, model->edits);
    for (size_t i = 0; i < tp_count(postings, posting); i++)
        by_number[model->rows[tp_items(postings, posting)[i].row].topics[0]].rows++;
    for (guint i = 0; i < live_components->len; i++) {
        const tp_live_component *live_component =
            &g_array_index(live_components, tp_live_component, i);
        float *weight = &by_number[live_component->topic].weight;
        *weight = MAX(*weight,
                      tp_dense_row(live_component->classifier->h, term)[live_component->component]);
    }
    GArray *uses = g_array_new(FALSE, FALSE, sizeof(tp_term_use));
    for (size_t t = 0; t < model->topics->count; t++) {
        tp_term_use *use = &by_number[model->topics->items[t].number];
        use->topic = &model->topics->items[t];
        if (use->rows || use->weight > 0)
            g_array_append_vals(uses, use, 1);
    }
    g_array_sort_with_data(uses, heaviest_first, NULL);
    return uses;
}

gboolean tp_profile_term(tp_context *context, const tp_model *model, const char *word,
                         tp_term_profile *profile, GError **error)
{
    g_autoptr(tp_keyword_reader) reader = tp_model_reader_new(model, error);
    g_auto(tp_buffer) postings = {0};
    if (!reader)
        return FALSE;
    profile->term = tp_find_term(model, reader, word);
    if (profile->term == TP_NONE)
        return tp_fail(error, TP_ERROR_NOT_FOUND, "\"%s\" is not a term of this model: %s", word,
                       tp_is_stop_pattern(tp_keyword_pattern(reader, word))
                           ? "it is a stop word"
                           : "it is absent, too rare or too common; --search looks for any word");
    if (!tp_write_blocks(context, model->data.corpus, post_block,
                         &(term_search){model->data.counts, profile->term}, &postings, error) ||
        !tp_buffer_finish(&postings, error))
        return FALSE;
    profile->rows = tp_count(&postings, posting);
    profile->uses = list_uses(model, profile->term, &postings);
    score_rows(model, &postings, &profile->hits);
    return tp_rank_hits(&profile->hits, error);
}

void tp_term_profile_clear(tp_term_profile *profile)
{
    g_clear_pointer(&profile->uses, g_array_unref);
    tp_buffer_clear(&profile->hits);
}
