#include "text/phrases/token_sample.h"

#include "base/memory.h"
#include "base/order.h"
#include "base/tuning.h"

typedef struct {
    const tp_corpus *corpus;
    tp_token_sample *sample;
    uint32_t *places; /* by document: its place in the sample, or TP_NONE */
} job;

static void copy_document(void *data, const tp_document_tokens *view)
{
    const job *self = data;
    uint32_t place = self->places[view->index];
    const tp_token_sample *sample = self->sample;
    if (place == TP_NONE)
        return;
    size_t start = sample->starts[place], count = sample->starts[place + 1] - start;
    memcpy(sample->tokens + start, view->tokens, count * sizeof(tp_token));
    for (size_t i = 0; i < count; i++)
        sample->words[start + i] = tp_word_of(sample->word_index, view->tokens[i]);
}

static gboolean copy_block(void *data, size_t block, int worker, GError **error)
{
    return tp_block_each_tokens(((job *)data)->corpus, block, copy_document, data, error);
}

tp_token_sample *tp_token_sample_new(tp_context *context, const tp_corpus *corpus,
                                     const tp_word_index *word_index, GError **error)
{
    g_autoptr(tp_token_sample) sample = g_new0(tp_token_sample, 1);
    g_autofree tp_keyed *order = tp_new(tp_keyed, corpus->document_count, error);
    g_autofree uint32_t *places = tp_new(uint32_t, corpus->document_count, error);
    sample->spellings = &corpus->spellings;
    sample->word_index = word_index;
    sample->title_lengths = tp_new(uint32_t, corpus->document_count, error);
    sample->starts = tp_new(size_t, corpus->document_count + 1, error);
    if (!order || !places || !sample->starts || !sample->title_lengths)
        return NULL;
    size_t count = 0, total = 0;
    for (uint32_t i = 0; i < corpus->document_count; i++) {
        const tp_document *document = &corpus->documents[i];
        places[i] = TP_NONE;
        if (document->reason == TP_INCLUDED && document->original == TP_NONE) {
            order[count++] = (tp_keyed){document->hash, i};
            total += document->tokens;
        }
    }
    if (!tp_sort_keyed(order, count, error))
        return NULL;
    size_t room = CLAMP(total / TP_EXCERPT_CORPUS_PER_TOKEN, TP_EXCERPT_USUAL_TOKENS,
                        TP_EXCERPT_MOST_TOKENS),
           taken = 0;
    sample->starts[0] = 0;
    for (size_t i = 0; i < count && taken < room; i++) {
        places[order[i].index] = sample->documents;
        sample->title_lengths[sample->documents] = corpus->documents[order[i].index].title_tokens;
        taken += MIN(corpus->documents[order[i].index].tokens, room - taken);
        sample->starts[++sample->documents] = taken;
    }
    sample->tokens = tp_new0(tp_token, taken, error);
    sample->words = tp_new0(uint32_t, taken, error);
    job self = {corpus, sample, places};
    if (!sample->tokens || !sample->words ||
        !tp_corpus_each_own_block(context, corpus, copy_block, &self, error) ||
        !tp_all_complete(sample->tokens, taken * sizeof *sample->tokens, error) ||
        !tp_all_complete(sample->words, taken * sizeof *sample->words, error))
        return NULL;
    return g_steal_pointer(&sample);
}

void tp_token_sample_free(tp_token_sample *sample)
{
    if (!sample)
        return;
    g_free(sample->tokens);
    g_free(sample->words);
    g_free(sample->starts);
    g_free(sample->title_lengths);
    g_free(sample);
}
