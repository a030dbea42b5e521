#include "model/search/search.h"

#include "base/parallel.h"
#include "model/search/fields.h"
#include "model/search/index.h"

typedef struct {
    uint32_t term, count;
} posting;

typedef struct {
    tp_hit hit;
    size_t words, postings;
} match;

/* What one block gave. */
typedef struct {
    tp_buffer matches, postings, rows;
    size_t documents, words;
} findings;

typedef struct {
    const tp_model *model;
    const tp_query *query;
    const tp_query_term *terms;
    findings *blocks;
    atomic_uint *holders;  /* by term: the documents that hold it */
    atomic_bool *is_known; /* by term: whether a record has its field */
} searching;

/* One document, as it is searched. */
typedef struct {
    uint32_t number;
    const tp_indexed_block *block;
    const tp_indexed_document *place;
} candidate;

static gboolean is_in_text(const tp_query_term *term)
{
    return !*term->usual || g_str_equal(term->usual, "title") || g_str_equal(term->usual, "text");
}

static gboolean scores(const tp_query_term *term)
{
    return !term->is_negated && is_in_text(term);
}

/* How often the term lies in that part of the document. */
static uint32_t count_in_text(const tp_query_term *term, const candidate *own, size_t begin,
                              size_t end, pcre2_match_data *scratch)
{
    const char *text = own->block->text.data;
    begin = MAX(begin, g_str_equal(term->usual, "text") ? own->place->text : own->place->title);
    end = MIN(end, g_str_equal(term->usual, "title") ? own->place->text : own->place->end);
    return begin < end
               ? tp_count_matches(&term->pattern, (tp_span){text + begin, text + end}, scratch)
               : 0;
}

static uint32_t count_term(const searching *self, size_t t, const candidate *own,
                           tp_field_matcher *matcher)
{
    const tp_query_term *term = &self->terms[t];
    if (is_in_text(term))
        return count_in_text(term, own, 0, SIZE_MAX, matcher->match);
    tp_record record;
    tp_record_unpack(own->place->record, &record);
    const char *value = tp_searched_value(matcher, term, own->number, &record);
    if (value && !self->is_known[t])
        self->is_known[t] = TRUE;
    return value && tp_value_matches(matcher, term, value);
}

/* Adds the document's rows that hold a word, and returns the one with the most, or TP_NONE. */
static uint32_t find_rows(const searching *self, size_t block, const candidate *own,
                          pcre2_match_data *scratch, tp_buffer *rows)
{
    const tp_counts *counts = self->model->data.counts;
    const size_t *starts = tp_items(&own->block->row_starts, size_t);
    uint32_t best = TP_NONE, most = 0;
    size_t row = 0, end = 0;
    for (tp_document_rows(counts, own->number, &row, &end); row < end; row++) {
        const size_t *start = starts + (row - counts->blocks[block].first);
        uint32_t count = 0;
        for (guint t = 0; t < self->query->terms->len; t++)
            if (scores(&self->terms[t]))
                count += count_in_text(&self->terms[t], own, start[0],
                                       row + 1 < end ? start[1] : SIZE_MAX, scratch);
        if (count)
            tp_push(rows, uint32_t, row);
        best = count > most ? row : best;
        most = MAX(most, count);
    }
    return best;
}

static void add_match(const searching *self, size_t block, const candidate *own,
                      const uint32_t *counts, pcre2_match_data *scratch, findings *found)
{
    match item = {{own->number, TP_NONE}, own->place->words};
    if (tp_model_is_split(self->model))
        item.hit.row = find_rows(self, block, own, scratch, &found->rows);
    for (guint t = 0; t < self->query->terms->len; t++) {
        if (counts[t] && scores(&self->terms[t])) {
            tp_push(&found->postings, posting, t, counts[t]);
            item.postings++;
        }
    }
    tp_put_bytes(&found->matches, &item, sizeof item);
}

static gboolean search_block(void *data, size_t block, int worker, GError **error)
{
    const searching *self = data;
    const tp_block *range = &self->model->data.corpus->blocks[block];
    const guint terms = self->query->terms->len;
    g_autoptr(tp_indexed_block) indexed = tp_index_block(self->model, block, error);
    g_auto(tp_field_matcher) matcher = {self->model, pcre2_match_data_create(1, NULL)};
    g_autofree uint32_t *counts = g_new0(uint32_t, terms), *holders = g_new0(uint32_t, terms);
    if (!indexed || !matcher.match)
        return tp_fail_memory(error);
    findings found = {0};
    for (uint32_t i = 0; i < range->count; i++) {
        const candidate own = {range->first + i, indexed,
                               tp_items(&indexed->documents, tp_indexed_document) + i};
        if (!tp_is_distinct_record(self->model, own.number))
            continue;
        found.documents++;
        found.words += own.place->words;
        for (guint t = 0; t < terms; t++)
            holders[t] += (counts[t] = count_term(self, t, &own, &matcher)) > 0;
        if (tp_query_holds(self->query, counts))
            add_match(self, block, &own, counts, matcher.match, &found);
    }
    for (guint t = 0; t < terms; t++)
        self->holders[t] += holders[t];
    self->blocks[block] = found;
    return tp_buffer_finish(&found.matches, error) && tp_buffer_finish(&found.postings, error) &&
           tp_buffer_finish(&found.rows, error) && tp_buffer_finish(&matcher.normal, error);
}

static gboolean check_fields(const searching *self, GError **error)
{
    g_auto(tp_field_matcher) matcher = {self->model, pcre2_match_data_create(1, NULL)};
    if (!matcher.match)
        return tp_fail_memory(error);
    for (guint t = 0; t < self->query->terms->len; t++) {
        const tp_query_term *term = &self->terms[t];
        const char *problem = is_in_text(term) || self->is_known[t]
                                  ? tp_unknown_value(&matcher, term)
                                  : "no record has this field; to look for it as words, put "
                                    "quotes around it";
        if (problem)
            return tp_refuse_query(self->query, term->place, problem, error);
    }
    return TRUE;
}

static void score_matches(const searching *self, tp_buffer *hits, tp_buffer *rows)
{
    const findings *end = self->blocks + self->model->data.corpus->block_count;
    double documents = 0, words = 0;
    for (const findings *found = self->blocks; found < end; found++) {
        documents += (double)found->documents;
        words += (double)found->words;
    }
    for (const findings *found = self->blocks; found < end; found++) {
        const posting *next = tp_items(&found->postings, posting);
        for (size_t i = 0; i < tp_count(&found->matches, match); i++) {
            const match *item = tp_items(&found->matches, match) + i;
            double score = 0;
            for (size_t p = 0; p < item->postings; p++, next++)
                score += tp_bm25(next->count, (double)item->words * documents / words,
                                 self->holders[next->term], documents);
            tp_push(hits, tp_hit, item->hit.document, item->hit.row, (float)score);
        }
        if (rows)
            tp_put_bytes(rows, found->rows.data, found->rows.length);
    }
}

gboolean tp_search(tp_context *context, const tp_model *model, const char *text, tp_buffer *hits,
                   tp_buffer *rows, GError **error)
{
    g_autoptr(tp_inflections) inflections =
        tp_inflections_new(model->data.lexicon->spelling.language);
    g_autoptr(tp_query) query = tp_query_new(text, inflections, error);
    if (!query)
        return FALSE;
    const size_t count = model->data.corpus->block_count;
    g_autofree findings *blocks = g_new0(findings, count);
    g_autofree atomic_uint *holders = g_new0(atomic_uint, query->terms->len);
    g_autofree atomic_bool *is_known = g_new0(atomic_bool, query->terms->len);
    searching self = {model, query, (const void *)query->terms->data, blocks, holders, is_known};
    const gboolean done =
        tp_parallel(context, count, search_block, &self, error) && check_fields(&self, error);
    if (done)
        score_matches(&self, hits, rows);
    for (size_t i = 0; i < count; i++) {
        tp_buffer_clear(&blocks[i].matches);
        tp_buffer_clear(&blocks[i].postings);
        tp_buffer_clear(&blocks[i].rows);
    }
    return done && tp_rank_hits(hits, error) && (!rows || tp_buffer_finish(rows, error));
}
