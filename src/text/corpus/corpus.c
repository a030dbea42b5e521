#include "text/corpus/corpus.h"

#include "base/os.h"

enum {
    /* The text is read again only for output, so beyond this it is better left to the disk cache.
     */
    MOST_TEXT_IN_MEMORY = 8 << 20,
    MOST_IN_MEMORY = 1 << 30, /* beyond this, reading from the disk cache costs little more */
};

const char *tp_reason_text(tp_reason reason)
{
    static const char *const texts[TP_REASON_COUNT] = {
        [TP_INCLUDED] = "",
        [TP_REPEATED_PMID] = "repeated PMID",
        [TP_REPEATED_DOI] = "repeated DOI",
        [TP_DELETED] = "deleted citation",
        [TP_NOT_SELECTED] = "not selected",
        [TP_NO_TEXT] = "no text",
        [TP_NO_TERMS] = "no known terms",
        [TP_REPEATED_CITATION] = "repeated citation",
        [TP_DISCARDED] = "discarded",
    };
    return texts[reason];
}

tp_corpus *tp_corpus_new(size_t memory)
{
    tp_corpus *corpus = g_new0(tp_corpus, 1);
    size_t for_text = MIN(memory / 4, MOST_TEXT_IN_MEMORY);
    corpus->text_store = tp_store_new(for_text);
    corpus->store = tp_store_new(MIN(memory - for_text, MOST_IN_MEMORY));
    return corpus;
}

static void free_tokens(tp_corpus *corpus)
{
    for (size_t i = 0; i < corpus->block_count; i++)
        tp_store_drop(corpus->store, &corpus->blocks[i].tokens);
    tp_names_clear(&corpus->spellings);
    g_clear_pointer(&corpus->spelling_counts, g_free);
}

void tp_corpus_drop_tokens(tp_corpus *corpus)
{
    free_tokens(corpus);
    tp_trim_heap(); /* the freed blocks are too small for the matrices to come */
}

void tp_corpus_free(tp_corpus *corpus)
{
    if (!corpus)
        return;
    free_tokens(corpus);
    tp_store_free(corpus->text_store);
    tp_store_free(corpus->store);
    tp_names_clear(&corpus->sources);
    tp_buffer_clear(&corpus->pairs);
    g_free(corpus->documents);
    g_free(corpus->blocks);
    g_free(corpus);
}

size_t tp_corpus_block_of(const tp_corpus *corpus, size_t document)
{
    size_t low = 0, high = corpus->block_count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(corpus->blocks[middle].first <= document ? &low : &high) = middle;
    }
    return low;
}

typedef struct {
    const tp_corpus *corpus;
    tp_task task;
    void *data;
} block_loop;

static gboolean run_if_own(void *data, size_t block, int worker, GError **error)
{
    const block_loop *self = data;
    return !tp_is_own(&self->corpus->blocks[block].records) ||
           self->task(self->data, block, worker, error);
}

gboolean tp_corpus_each_own_block(tp_context *context, const tp_corpus *corpus, tp_task task,
                                  void *data, GError **error)
{
    return tp_parallel(context, corpus->block_count, run_if_own, &(block_loop){corpus, task, data},
                       error);
}

const char *tp_block_records(const tp_corpus *corpus, size_t block, tp_buffer *scratch,
                             GError **error)
{
    return tp_store_get(corpus->text_store, &corpus->blocks[block].records, scratch, error);
}

gboolean tp_corpus_record(const tp_corpus *corpus, size_t document, tp_buffer *scratch,
                          tp_record *record, GError **error)
{
    size_t block = tp_corpus_block_of(corpus, document);
    const char *packed = tp_block_records(corpus, block, scratch, error);
    if (!packed)
        return FALSE;
    size_t next = corpus->blocks[block].first;
    do
        packed = tp_record_unpack(packed, record);
    while (next++ < document);
    return TRUE;
}

gboolean tp_corpus_each_record(tp_context *context, const tp_corpus *corpus,
                               tp_record_visitor visit, void *data, GError **error)
{
    g_auto(tp_buffer) scratch = {0};
    for (size_t b = 0; b < corpus->block_count; b++) {
        const char *packed = tp_block_records(corpus, b, &scratch, error);
        if (!packed || !tp_keep_going(context, error))
            return FALSE;
        for (size_t i = 0; i < corpus->blocks[b].count; i++) {
            tp_record record;
            packed = tp_record_unpack(packed, &record);
            if (!visit(data, corpus->blocks[b].first + i, &record, error))
                return FALSE;
        }
    }
    return TRUE;
}

gboolean tp_block_each_tokens(const tp_corpus *corpus, size_t block, tp_token_visitor visit,
                              void *data, GError **error)
{
    const tp_block *own = &corpus->blocks[block];
    g_auto(tp_buffer) scratch = {0};
    const void *bytes = tp_store_get(corpus->store, &own->tokens, &scratch, error);
    if (!bytes)
        return FALSE;
    tp_document_tokens view = {own->first, corpus->documents + own->first, bytes, bytes};
    for (size_t i = 0; i < own->count; i++)
        view.sentences += view.document[i].tokens;
    for (size_t i = 0; i < own->count; i++, view.index++, view.document++) {
        if (view.document->reason == TP_INCLUDED)
            visit(data, &view);
        view.tokens += view.document->tokens;
        view.sentences += view.document->sentences;
    }
    return TRUE;
}
