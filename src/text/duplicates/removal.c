#include "text/duplicates/removal.h"

#include "base/memory.h"
#include "base/mpi/collective.h"
#include "text/corpus/record_set.h"
#include "text/duplicates/copies.h"
#include "text/duplicates/merge.h"

typedef struct {
    tp_corpus *corpus;
    const tp_rereader *reader;
    uint32_t *next; /* by document: a kept record leads a chain of its copies, the best first */
    tp_record_set copies; /* of this rank's kept records */
} removal;

/* One block while it is written anew. */
typedef struct {
    tp_buffer records;
    tp_buffer merged, documents; /* the records that changed, and a tp_document for each */
    tp_token_list list;          /* their tokens */
    tp_buffer changed;           /* a gboolean for each record of the block */
} draft;

static void draft_clear(draft *self)
{
    tp_buffer_clear(&self->records);
    tp_buffer_clear(&self->merged);
    tp_buffer_clear(&self->documents);
    tp_token_list_clear(&self->list);
    tp_buffer_clear(&self->changed);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(draft, draft_clear)

/* Replaces a packed record with the merger of it and its copies. */
static gboolean merge_copies(const removal *self, uint32_t kept, tp_buffer *packed, GError **error)
{
    g_auto(tp_buffer) scratch = {0};
    for (uint32_t i = self->next[kept]; i != TP_NONE; i = self->next[i]) {
        tp_record record, copy;
        if (!tp_buffer_finish(packed, error) ||
            !tp_record_set_get(&self->copies, i, &scratch, &copy, error))
            return FALSE;
        g_auto(tp_buffer) before = *packed;
        *packed = (tp_buffer){0};
        tp_record_unpack(before.data, &record);
        tp_merge_records(&record, &copy, packed);
    }
    return tp_buffer_finish(packed, error);
}

static gboolean draft_records(const removal *self, size_t index, const tp_token *tokens, draft *out,
                              GError **error)
{
    const tp_block *block = &self->corpus->blocks[index];
    g_auto(tp_buffer) scratch = {0}, own = {0};
    const char *packed = tp_block_records(self->corpus, index, &scratch, error);
    if (!packed)
        return FALSE;
    for (uint32_t i = block->first; i < block->first + block->count; i++) {
        const tp_document *document = &self->corpus->documents[i];
        const gboolean is_copy = document->original != TP_NONE;
        tp_record record;
        packed = tp_record_unpack(packed, &record);
        const size_t length = (size_t)(packed - record.id);
        own.length = 0;
        tp_put_bytes(&own, record.id, length);
        if (!(is_copy ? tp_buffer_finish(&own, error) : merge_copies(self, i, &own, error)))
            return FALSE;
        const gboolean changed = own.length != length; /* merging only adds */
        tp_push(&out->changed, gboolean, changed);
        tp_put_bytes(&out->records, own.data, own.length);
        tp_put_bytes(&out->merged, own.data, changed ? own.length : 0);
        if (is_copy || changed)
            self->reader->withdraw(self->reader->data, &record, tokens, document->tokens);
        tokens += document->tokens;
    }
    return tp_buffer_finish(&out->changed, error) && tp_buffer_finish(&out->merged, error);
}

/* Where the next document's tokens and sentences are. */
typedef struct {
    const tp_token *tokens;
    const uint32_t *sentences;
} cursor;

static void pass(cursor *from, const tp_document *document)
{
    from->tokens += document->tokens;
    from->sentences += document->sentences;
}

/* Updates the block's documents, and packs the tokens that they now have. */
static gboolean splice_tokens(tp_document *documents, size_t count, const tp_token *before,
                              const draft *fresh, tp_buffer *out, GError **error)
{
    g_auto(tp_buffer) sentences = {0};
    cursor old = {before, before};
    cursor new = {tp_items(&fresh->list.tokens, tp_token),
                  tp_items(&fresh->list.sentences, uint32_t)};
    const tp_document *reread = tp_items(&fresh->documents, tp_document);
    for (size_t i = 0; i < count; i++)
        old.sentences += documents[i].tokens;
    for (size_t i = 0; i < count; i++) {
        tp_document *own = &documents[i];
        cursor from = old;
        pass(&old, own);
        if (tp_items(&fresh->changed, gboolean)[i]) {
            *own = *reread++;
            from = new;
            if (own->tokens)
                pass(&new, own);
        } else if (own->original != TP_NONE) {
            own->title_tokens = own->tokens = own->sentences = 0;
        }
        tp_put_bytes(out, from.tokens, own->tokens * sizeof *from.tokens);
        tp_put_bytes(&sentences, from.sentences, own->sentences * sizeof *from.sentences);
    }
    tp_put_bytes(out, sentences.data, sentences.length);
    return tp_buffer_finish(&sentences, error);
}

static gboolean rewrite_block(const removal *self, size_t index, GError **error)
{
    tp_corpus *corpus = self->corpus;
    tp_block *block = &corpus->blocks[index];
    g_auto(tp_buffer) scratch = {0}, tokens = {0};
    g_auto(draft) fresh = {0};
    const tp_token *before =
        (const void *)tp_store_get(corpus->store, &block->tokens, &scratch, error);
    if (!before || !draft_records(self, index, before, &fresh, error) ||
        !self->reader->reread(self->reader->data, block, &fresh.merged, &fresh.documents,
                              &fresh.list, error) ||
        !splice_tokens(corpus->documents + block->first, block->count, before, &fresh, &tokens,
                       error))
        return FALSE;
    tp_store_drop(corpus->store, &block->tokens);
    if (!tp_store_put(corpus->store, &tokens, &block->tokens, error))
        return FALSE;
    if (!fresh.merged.length)
        return TRUE;
    tp_store_drop(corpus->text_store, &block->records);
    return tp_store_put(corpus->text_store, &fresh.records, &block->records, error);
}

/* Each rank rewrites its own blocks, and learns of the others' afterwards. */
static gboolean rewrite_blocks(tp_context *context, const removal *self, GError **error)
{
    tp_corpus *corpus = self->corpus;
    for (size_t b = 0; b < corpus->block_count; b++) {
        tp_block *block = &corpus->blocks[b];
        gboolean is_touched = FALSE;
        for (size_t i = block->first; i < block->first + block->count; i++)
            is_touched |= self->next[i] != TP_NONE || corpus->documents[i].original != TP_NONE;
        if (!tp_is_own(&block->records)) {
            memset(corpus->documents + block->first, 0, block->count * sizeof *corpus->documents);
            memset(block, 0, sizeof *block);
        } else if (is_touched &&
                   (!rewrite_block(self, b, error) || !tp_keep_going(context, error))) {
            return FALSE;
        }
    }
    return tp_all_complete(corpus->documents, corpus->document_count * sizeof *corpus->documents,
                           error) &&
           tp_all_complete(corpus->blocks, corpus->block_count * sizeof *corpus->blocks, error);
}

/* Marks the certain copies, chains them, and lists in `wanted` those that this rank needs. */
static void mark_copies(const removal *self, tp_buffer *wanted)
{
    tp_corpus *corpus = self->corpus;
    memset(self->next, 0xff, corpus->document_count * sizeof *self->next);
    for (size_t i = tp_pair_count(corpus); i > 0; i--) {
        const tp_pair *pair = tp_pair_at(corpus, i - 1);
        if (tp_is_doubtful(pair))
            break;
        corpus->documents[pair->copy].reason = pair->reason;
        corpus->documents[pair->copy].original = pair->kept;
        self->next[pair->copy] = self->next[pair->kept];
        self->next[pair->kept] = pair->copy;
        if (tp_is_own(&corpus->blocks[tp_corpus_block_of(corpus, pair->kept)].records))
            tp_put_bytes(wanted, &pair->copy, sizeof pair->copy);
    }
}

/* A doubt is worth settling only if both records count. */
static void mark_doubts(tp_corpus *corpus)
{
    tp_pair *pairs = tp_items(&corpus->pairs, tp_pair);
    size_t count = 0;
    for (size_t i = 0; i < tp_pair_count(corpus); i++) {
        const tp_pair pair = pairs[i];
        tp_document *copy = &corpus->documents[pair.copy];
        copy->is_doubtful = tp_is_doubtful(&pair) && copy->reason == TP_INCLUDED &&
                            corpus->documents[pair.kept].reason == TP_INCLUDED;
        if (copy->is_doubtful || !tp_is_doubtful(&pair))
            pairs[count++] = pair;
    }
    corpus->pairs.length = count * sizeof(tp_pair);
}

gboolean tp_remove_copies(tp_context *context, tp_corpus *corpus, tp_verdict least_certain,
                          const tp_rereader *reader, GError **error)
{
    if (!tp_find_copies(context, corpus, least_certain, &corpus->pairs, error))
        return FALSE;
    if (!corpus->pairs.length)
        return TRUE;
    g_autofree uint32_t *next = tp_new(uint32_t, corpus->document_count, error);
    g_auto(tp_buffer) wanted = {0};
    removal self = {corpus, reader, next};
    if (!next)
        return FALSE;
    mark_copies(&self, &wanted);
    const gboolean done = tp_record_set_fill(context, &self.copies, corpus, &wanted, error) &&
                          tp_all_wait(error) && rewrite_blocks(context, &self, error);
    tp_record_set_clear(&self.copies);
    if (done)
        mark_doubts(corpus);
    return done;
}
