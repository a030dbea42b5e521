/* Makes counts from tokens. */
#include "base/memory.h"
#include "text/phrases/notices.h"
#include "text/terms/counts.h"
#include "text/terms/matcher.h"

typedef struct {
    _Alignas(64) tp_term_counter tally; /* a cache line for each worker */
    uint32_t *frequencies;
    tp_buffer indices, values, blanked;
} workspace;

typedef struct {
    tp_context *context;
    const tp_corpus *corpus;
    const tp_lexicon *lexicon;
    const tp_matcher *matcher;
    const tp_notice_filter *notices;
    tp_counts *counts;
    workspace *workspaces;
    tp_buffer *passages, *lengths; /* by block */
} counting;

typedef struct {
    const counting *job;
    workspace *space;
    tp_buffer passages, lengths;
    const tp_token *tokens;
    gboolean is_original;
} block_counting;

static void count_passage(void *data, tp_passage passage, size_t first, size_t end)
{
    block_counting *self = data;
    workspace *space = self->space;
    tp_term_counter *tally = &space->tally;
    tp_match_terms(self->job->matcher, self->tokens + first, end - first, tally);
    tp_put_bytes(&space->indices, tally->met, tally->met_count * sizeof *tally->met);
    float *values = (void *)tp_buffer_reserve(&space->values, tally->met_count * sizeof *values);
    for (size_t i = 0; i < tally->met_count; i++) {
        uint32_t term = tally->met[i];
        if (values)
            values[i] = tally->counts[term];
        tally->counts[term] = 0;
        space->frequencies[term] += self->is_original;
    }
    space->values.length += values ? tally->met_count * sizeof *values : 0;
    passage.words = self->job->lexicon->split.counts_words ? end - first : tally->met_count;
    tp_put_bytes(&self->passages, &passage, sizeof passage);
    const uint32_t length = tally->met_count;
    tp_push(&self->lengths, uint32_t, length);
    tally->met_count = 0;
}

static void count_document(void *data, const tp_document_tokens *view)
{
    block_counting *self = data;
    self->is_original = view->document->original == TP_NONE;
    self->tokens = tp_blank_notices(self->job->notices, view->tokens, view->document->tokens,
                                    &self->space->blanked);
    tp_each_passage(self->job->lexicon->split, view, count_passage, self);
}

static gboolean prepare_workspace(workspace *space, size_t terms, GError **error)
{
    space->indices.length = space->values.length = 0;
    if (!space->frequencies) {
        space->tally.counts = tp_new0(float, terms + 2, error);
        space->tally.met = tp_new(uint32_t, terms + 2, error);
        space->frequencies = tp_new0(uint32_t, terms, error);
    }
    return space->tally.counts && space->tally.met && space->frequencies;
}

static gboolean count_block(void *data, size_t block, int worker, GError **error)
{
    const counting *job = data;
    workspace *space = &job->workspaces[worker];
    block_counting self = {.job = job, .space = space};
    tp_progress(job->context, "Counting terms", (double)block / (double)job->corpus->block_count);
    gboolean done = prepare_workspace(space, job->counts->columns, error) &&
                    tp_block_each_tokens(job->corpus, block, count_document, &self, error);
    tp_store_drop(job->corpus->store, &job->corpus->blocks[block].tokens);
    job->passages[block] = self.passages;
    job->lengths[block] = self.lengths;
    if (!done || !tp_buffer_finish(&self.passages, error) ||
        !tp_buffer_finish(&self.lengths, error) || !tp_buffer_finish(&space->indices, error) ||
        !tp_buffer_finish(&space->values, error) || !tp_buffer_finish(&space->blanked, error))
        return FALSE;

    tp_count_block *own = &job->counts->blocks[block];
    own->count = tp_count(&self.lengths, uint32_t);
    g_auto(tp_buffer) cells = {0};
    tp_buffer_reserve(&cells, (own->count + 1) * sizeof(size_t) + 2 * space->indices.length);
    tp_push(&cells, size_t, 0);
    for (size_t i = 0, start = 0; i < own->count; i++) {
        start += tp_items(&self.lengths, uint32_t)[i];
        tp_push(&cells, size_t, start);
    }
    tp_put_bytes(&cells, space->indices.data, space->indices.length);
    tp_put_bytes(&cells, space->values.data, space->values.length);
    return tp_store_put(job->counts->store, &cells, &own->cells, error);
}

static gboolean join_rows(const counting *job, GError **error)
{
    tp_counts *counts = job->counts;
    if (!tp_all_complete(counts->blocks, counts->block_count * sizeof *counts->blocks, error))
        return FALSE;
    for (size_t b = 0; b < counts->block_count; b++) {
        counts->blocks[b].first = counts->rows;
        counts->rows += counts->blocks[b].count;
    }
    if (counts->rows > G_MAXINT32)
        return tp_fail(error, TP_ERROR_INPUT, "there are more than 2 billion passages");
    counts->passages = tp_new0(tp_passage, counts->rows, error);
    counts->lengths = tp_new0(uint32_t, counts->rows, error);
    if (!counts->passages || !counts->lengths)
        return FALSE;
    for (size_t b = 0; b < counts->block_count; b++) {
        size_t first = counts->blocks[b].first;
        if (job->lengths[b].length) {
            memcpy(counts->passages + first, job->passages[b].data, job->passages[b].length);
            memcpy(counts->lengths + first, job->lengths[b].data, job->lengths[b].length);
        }
    }
    return tp_all_complete(counts->passages, counts->rows * sizeof *counts->passages, error) &&
           tp_all_complete(counts->lengths, counts->rows * sizeof *counts->lengths, error);
}

static void finish_workspace(workspace *space, size_t terms, uint32_t *frequencies)
{
    for (size_t term = 0; frequencies && space->frequencies && term < terms; term++)
        frequencies[term] += space->frequencies[term];
    g_free(space->tally.counts);
    g_free(space->tally.met);
    g_free(space->frequencies);
    tp_buffer_clear(&space->indices);
    tp_buffer_clear(&space->values);
    tp_buffer_clear(&space->blanked);
}

tp_counts *tp_count_terms(tp_context *context, const tp_corpus *corpus,
                          const tp_word_index *word_index, const tp_lexicon *lexicon,
                          uint32_t *frequencies, GError **error)
{
    size_t blocks = corpus->block_count;
    g_autoptr(tp_counts) counts = g_new0(tp_counts, 1);
    *counts = (tp_counts){.columns = tp_term_count(lexicon),
                          .blocks = tp_new0(tp_count_block, blocks, error),
                          .block_count = blocks,
                          .store = corpus->store};
    g_autoptr(tp_matcher) matcher =
        tp_matcher_new(lexicon, word_index, corpus->spellings.count, error);
    g_autoptr(tp_notice_filter) notices =
        tp_notice_filter_new(&lexicon->notices, word_index, error);
    g_autofree tp_buffer *by_block = tp_new0(tp_buffer, 2 * blocks, error);
    g_autofree workspace *workspaces = tp_new0(workspace, tp_threads(context), error);
    if (!workspaces || !counts->blocks || !matcher || !notices || !by_block)
        return NULL;
    counting job = {context, corpus,     lexicon,  matcher,          notices,
                    counts,  workspaces, by_block, by_block + blocks};
    gboolean done = tp_corpus_each_own_block(context, corpus, count_block, &job, error) &&
                    join_rows(&job, error);
    if (frequencies)
        memset(frequencies, 0, counts->columns * sizeof *frequencies);
    for (int i = 0; i < tp_threads(context); i++)
        finish_workspace(&workspaces[i], counts->columns, frequencies);
    for (size_t i = 0; i < 2 * blocks; i++)
        tp_buffer_clear(&by_block[i]);
    done = done &&
           (!frequencies || tp_all_sum(frequencies, counts->columns, sizeof *frequencies, error));
    return done ? g_steal_pointer(&counts) : NULL;
}
