#include "model/query/search.h"

#include <math.h>

#include "base/memory.h"
#include "model/query/lookup.h"
#include "text/corpus/blockwise.h"

enum {
    MOST_WORDS = 1000,
    MOST_LITERALS = 16, /* each takes a pass over the text */
};

static const float saturation = 1.2F, length_weight = 0.75F; /* BM25's usual k1 and b */

typedef struct {
    const tp_model *model;
    uint32_t *word_of_term; /* from 1; 0 for the terms that are not wanted */
    uint32_t terms;
    GPtrArray *literals; /* their words follow the terms' */
} query;

static void clear_query(query *self)
{
    g_free(self->word_of_term);
    g_ptr_array_unref(self->literals);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(query, clear_query)

static query new_query(const tp_model *model, GError **error)
{
    return (query){model, tp_new0(uint32_t, model->data.counts->columns, error), 0,
                   g_ptr_array_new_with_free_func(g_free)};
}

static void add_query_term(query *self, uint32_t term)
{
    if (term != TP_NONE && !self->word_of_term[term])
        self->word_of_term[term] = ++self->terms;
}

typedef struct {
    uint32_t row, word;
    float count;
} posting;

static float count_literal(const char *text, const char *word)
{
    const size_t length = strlen(word);
    float count = 0;
    for (const char *at = text; (at = strcasestr(at, word)); at += length)
        count += (at == text || !g_ascii_isalnum(at[-1])) && !g_ascii_isalnum(at[length]);
    return count;
}

static void post_literals(const query *self, const tp_record *record, uint32_t row,
                          tp_buffer *scratch, tp_buffer *postings)
{
    const tp_passage passage = self->model->data.counts->passages[row];
    const size_t end = MIN(passage.end, record->text_length), begin = MIN(passage.begin, end);
    scratch->length = 0;
    tp_put(scratch, begin ? "" : record->title);
    tp_put_char(scratch, '\n');
    tp_put_bytes(scratch, record->text + begin, end - begin);
    for (guint i = 0; i < self->literals->len; i++) {
        const float count = count_literal(tp_buffer_text(scratch), self->literals->pdata[i]);
        if (count)
            tp_push(postings, posting, row, self->terms + 1 + i, count);
    }
}

static gboolean post_block(const void *data, size_t block, tp_buffer *postings, GError **error)
{
    const query *self = data;
    const tp_dataset *dataset = &self->model->data;
    g_auto(tp_buffer) cells = {0}, records = {0}, scratch = {0};
    const char *packed = NULL;
    tp_sparse rows;
    if (!tp_counts_block(dataset->counts, block, &cells, &rows, error) ||
        (self->literals->len &&
         !(packed = tp_block_records(dataset->corpus, block, &records, error))))
        return FALSE;
    tp_record record = {0};
    for (size_t i = 0, next = dataset->corpus->blocks[block].first; i < rows.rows; i++) {
        const uint32_t row = dataset->counts->blocks[block].first + i;
        for (size_t cell = rows.starts[i]; cell < rows.starts[i + 1]; cell++)
            if (self->word_of_term[rows.indices[cell]])
                tp_push(postings, posting, row, self->word_of_term[rows.indices[cell]],
                        rows.values[cell]);
        for (; packed && next <= dataset->counts->passages[row].document; next++)
            packed = tp_record_unpack(packed, &record);
        if (record.id)
            post_literals(self, &record, row, &scratch, postings);
    }
    return tp_buffer_finish(&scratch, error);
}

static void score_rows(const query *self, const tp_buffer *postings, tp_buffer *hits)
{
    const tp_counts *counts = self->model->data.counts;
    const posting *const first = tp_items(postings, posting);
    const size_t total = tp_count(postings, posting);
    const float usual_length = MAX(1, self->model->classifier->weighting.usual_length);
    g_autofree float *holders = g_new0(float, self->terms + self->literals->len + 1);
    for (size_t i = 0; i < total; i++)
        holders[first[i].word]++;
    for (size_t i = 0; i < total;) {
        const uint32_t row = first[i].row;
        const float length = (float)counts->lengths[row] / usual_length;
        const float damping = saturation * (1 - length_weight + length_weight * length);
        tp_hit hit = {counts->passages[row].document, row};
        for (; i < total && first[i].row == row; i++)
            hit.score += logf((1 + (float)counts->rows) / (holders[first[i].word] + 0.5F)) *
                         first[i].count * (saturation + 1) / (first[i].count + damping);
        tp_hit *last = hits->length ? tp_items(hits, tp_hit) + tp_count(hits, tp_hit) - 1 : NULL;
        if (!last || last->document != hit.document)
            tp_put_bytes(hits, &hit, sizeof hit);
        else if (hit.score > last->score)
            *last = hit;
    }
}

static gboolean run_query(tp_context *context, const query *self, tp_buffer *postings,
                          tp_buffer *hits, GError **error)
{
    if (!tp_write_blocks(context, self->model->data.corpus, post_block, self, postings, error) ||
        !tp_buffer_finish(postings, error))
        return FALSE;
    score_rows(self, postings, hits);
    return tp_rank_hits(hits, error);
}

/* Adds to the query every word and phrase of the pattern that is a term, and says whether there was
 * one. */
static gboolean add_query_pattern(query *self, const char *pattern)
{
    g_auto(GStrv) keys = g_strsplit(pattern, " ", MOST_WORDS);
    g_autoptr(GString) run = g_string_new(NULL);
    gboolean found = FALSE;
    for (size_t first = 0; keys[first]; first++) {
        for (size_t last = first; last < first + TP_LONGEST_PATTERN && keys[last]; last++) {
            g_string_append(last == first ? g_string_truncate(run, 0) : g_string_append_c(run, ' '),
                            keys[last]);
            const uint32_t term = tp_lexicon_term(self->model->data.lexicon, run->str);
            add_query_term(self, term);
            found |= term != TP_NONE;
        }
    }
    return found;
}

static void add_query_word(query *self, tp_keyword_reader *reader, char *word)
{
    static const char marks[] = "\"'.,;:!?()[]";
    word += strspn(word, marks);
    for (size_t length = strlen(word); length && strchr(marks, word[length - 1]); length--)
        word[length - 1] = '\0';
    const char *pattern = tp_keyword_pattern(reader, word);
    if (!*word || tp_is_stop_pattern(pattern) || add_query_pattern(self, pattern))
        return;
    const uint32_t term = tp_find_term(self->model, reader, word);
    add_query_term(self, term);
    if (term == TP_NONE && self->literals->len < MOST_LITERALS)
        g_ptr_array_add(self->literals, g_strdup(word));
}

gboolean tp_search(tp_context *context, const tp_model *model, const char *words, tp_buffer *hits,
                   GError **error)
{
    g_autoptr(tp_keyword_reader) reader = tp_model_reader_new(model, error);
    g_auto(query) self = new_query(model, error);
    g_auto(tp_buffer) postings = {0};
    g_auto(GStrv) each = g_strsplit_set(words, " \t\r\n", -1);
    if (!reader || !self.word_of_term)
        return FALSE;
    if (g_strv_length(each) > MOST_WORDS)
        return tp_fail(error, TP_ERROR_OPTION, "--search takes up to %d words", MOST_WORDS);
    add_query_pattern(&self, tp_keyword_pattern(reader, words));
    for (char **word = each; *word; word++)
        add_query_word(&self, reader, *word);
    if (!self.terms && !self.literals->len)
        return tp_fail(error, TP_ERROR_INPUT, "--search needs a word that is not a stop word");
    return run_query(context, &self, &postings, hits, error);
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
    g_auto(query) self = new_query(model, error);
    g_auto(tp_buffer) postings = {0};
    if (!reader || !self.word_of_term)
        return FALSE;
    profile->term = tp_find_term(model, reader, word);
    if (profile->term == TP_NONE)
        return tp_fail(error, TP_ERROR_NOT_FOUND, "\"%s\" is not a term of this model: %s", word,
                       tp_is_stop_pattern(tp_keyword_pattern(reader, word))
                           ? "it is a stop word"
                           : "it is absent, too rare or too common; --search looks for any word");
    add_query_term(&self, profile->term);
    if (!run_query(context, &self, &postings, &profile->hits, error))
        return FALSE;
    profile->rows = tp_count(&postings, posting);
    profile->uses = list_uses(model, profile->term, &postings);
    return TRUE;
}

void tp_term_profile_clear(tp_term_profile *profile)
{
    g_clear_pointer(&profile->uses, g_array_unref);
    tp_buffer_clear(&profile->hits);
}
