#include "text/terms/excerpt.h"

#include "base/memory.h"
#include "base/order.h"

enum {
    USUAL_TOKENS = 1 << 20,
    MOST_TOKENS = 1 << 24,
    CORPUS_PER_TOKEN = 16, /* between those two, the excerpt is this fraction of the corpus */
};

typedef struct {
    const tp_corpus *corpus;
    tp_excerpt *excerpt;
    uint32_t *places; /* by document: its place in the excerpt, or TP_NONE */
} gathering;

static void copy_document(void *data, const tp_document_tokens *view)
{
    const gathering *self = data;
    uint32_t place = self->places[view->index];
    const tp_excerpt *excerpt = self->excerpt;
    if (place == TP_NONE)
        return;
    size_t start = excerpt->starts[place], count = excerpt->starts[place + 1] - start;
    memcpy(excerpt->tokens + start, view->tokens, count * sizeof(tp_token));
    for (size_t i = 0; i < count; i++)
        excerpt->words[start + i] = tp_word_of(excerpt->glossary, view->tokens[i]);
}

static gboolean copy_block(void *data, size_t block, int worker, GError **error)
{
    return tp_block_each_tokens(((gathering *)data)->corpus, block, copy_document, data, error);
}

tp_excerpt *tp_excerpt_new(tp_context *context, const tp_corpus *corpus,
                           const tp_glossary *glossary, GError **error)
{
    g_autoptr(tp_excerpt) excerpt = g_new0(tp_excerpt, 1);
    g_autofree tp_keyed *order = tp_new(tp_keyed, corpus->document_count, error);
    g_autofree uint32_t *places = tp_new(uint32_t, corpus->document_count, error);
    excerpt->spellings = &corpus->spellings;
    excerpt->glossary = glossary;
    excerpt->title_lengths = tp_new(uint32_t, corpus->document_count, error);
    excerpt->starts = tp_new(size_t, corpus->document_count + 1, error);
    if (!order || !places || !excerpt->starts || !excerpt->title_lengths)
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
    size_t room = CLAMP(total / CORPUS_PER_TOKEN, USUAL_TOKENS, MOST_TOKENS), taken = 0;
    excerpt->starts[0] = 0;
    for (size_t i = 0; i < count && taken < room; i++) {
        places[order[i].index] = excerpt->documents;
        excerpt->title_lengths[excerpt->documents] = corpus->documents[order[i].index].title_tokens;
        taken += MIN(corpus->documents[order[i].index].tokens, room - taken);
        excerpt->starts[++excerpt->documents] = taken;
    }
    excerpt->tokens = tp_new0(tp_token, taken, error);
    excerpt->words = tp_new0(uint32_t, taken, error);
    gathering self = {corpus, excerpt, places};
    if (!excerpt->tokens || !excerpt->words ||
        !tp_corpus_each_own_block(context, corpus, copy_block, &self, error) ||
        !tp_mpi_overlay(excerpt->tokens, taken * sizeof *excerpt->tokens, error) ||
        !tp_mpi_overlay(excerpt->words, taken * sizeof *excerpt->words, error))
        return NULL;
    return g_steal_pointer(&excerpt);
}

void tp_excerpt_free(tp_excerpt *excerpt)
{
    if (!excerpt)
        return;
    g_free(excerpt->tokens);
    g_free(excerpt->words);
    g_free(excerpt->starts);
    g_free(excerpt->title_lengths);
    g_free(excerpt);
}
