#include "text/corpus/intake.h"

#include "base/hash.h"
#include "base/memory.h"
#include "read/share.h"
#include "text/corpus/annotation.h"
#include "text/corpus/headings.h"
#include "text/corpus/ledger.h"
#include "text/corpus/selection.h"
#include "text/corpus/spelling_table.h"
#include "text/corpus/stored.h"
#include "text/duplicates/removal.h"
#include "text/language/tokenizer.h"

typedef struct {
    tp_corpus *corpus;
    const tp_text_options *options;
    tp_tokenizer **tokenizers; /* one for each worker */
    tp_metadata *metadata;
    tp_selection *selection;
    tp_names check_tags;
    tp_ledger ledger;
    tp_spelling_table spelling_table;
} intake;

typedef struct {
    tp_token_list list;
    tp_buffer documents, ids;
    uint32_t *spelling_counts;
    tp_store *store;
    tp_blob records;
} prepared_batch;

static void release(void *data)
{
    prepared_batch *prepared = data;
    if (!prepared)
        return;
    tp_token_list_clear(&prepared->list);
    tp_buffer_clear(&prepared->documents);
    tp_buffer_clear(&prepared->ids);
    tp_store_drop(prepared->store, &prepared->records);
    g_free(prepared->spelling_counts);
    g_free(prepared);
}

static void add_heading(void *data, const char *heading, size_t length)
{
    tp_put_bytes(data, heading, length);
    tp_put(data, ".\n");
}

/* The title, and the headings if they are wanted, which count as part of it. */
static gboolean tokenize_title(const intake *self, tp_tokenizer *tokenizer, const tp_record *record,
                               tp_token_list *list, GError **error)
{
    size_t sentences = list->sentences.length;
    g_auto(tp_buffer) headings = {0};
    if (self->options->mesh)
        tp_each_heading(record, &self->check_tags, add_heading, &headings);
    gboolean done = tp_tokenize(tokenizer, record->title, strlen(record->title), list, error) &&
                    (!headings.length || tp_tokenize(tokenizer, tp_buffer_text(&headings),
                                                     headings.length, list, error));
    list->sentences.length = sentences;
    return done && tp_buffer_finish(&headings, error);
}

static gboolean add_record(const intake *self, tp_tokenizer *tokenizer, const tp_record *record,
                           const tp_annotator *notes, prepared_batch *prepared, GError **error)
{
    tp_token_list *list = &prepared->list;
    size_t tokens = tp_count(&list->tokens, tp_token);
    size_t sentences = tp_count(&list->sentences, uint32_t);
    tp_document document = {.original = TP_NONE, .has_text = record->text_length > 0};
    gboolean selected = tp_selects(self->selection, record);
    if (selected && !notes->title_is_label && !tokenize_title(self, tokenizer, record, list, error))
        return FALSE;
    document.title_tokens = tp_count(&list->tokens, tp_token) - tokens;
    if (selected && !tp_tokenize_turns(tokenizer, record->text, record->text_length, &notes->turns,
                                       list, error))
        return FALSE;
    document.tokens = tp_count(&list->tokens, tp_token) - tokens;
    document.sentences = tp_count(&list->sentences, uint32_t) - sentences;
    document.reason = !selected ? TP_NOT_SELECTED : document.tokens ? TP_INCLUDED : TP_NO_TEXT;
    tp_put_bytes(&prepared->documents, &document, sizeof document);
    const tp_pubmed_id id = tp_pubmed_id_of(record);
    tp_put_bytes(&prepared->ids, &id, sizeof id);
    return TRUE;
}

/* Hashing the tokens, not the bytes, keeps the order whatever the file's spacing and line ends. */
static gboolean hash_and_count(prepared_batch *prepared, GError **error)
{
    const tp_names *spellings = &prepared->list.spellings;
    g_autofree uint64_t *hashes = tp_new(uint64_t, spellings->count, error);
    prepared->spelling_counts = tp_new0(uint32_t, spellings->count, error);
    if (!hashes || !prepared->spelling_counts)
        return FALSE;
    for (uint32_t i = 0; i < spellings->count; i++)
        hashes[i] = tp_hash(tp_name(spellings, i), tp_name_length(spellings, i), 0);
    const tp_token *token = tp_items(&prepared->list.tokens, tp_token);
    for (size_t d = 0; d < tp_count(&prepared->documents, tp_document); d++) {
        tp_document *document = tp_items(&prepared->documents, tp_document) + d;
        uint64_t hash = document->title_tokens;
        for (size_t i = 0; i < document->tokens; i++, token++) {
            prepared->spelling_counts[tp_spelling_of(*token)]++;
            hash = (hash << 7 | hash >> 57) + hashes[tp_spelling_of(*token)] +
                   (*token & TP_AFTER_BREAK);
        }
        document->hash = tp_mix(hash);
    }
    return TRUE;
}

/* The records are packed anew only from the first that gains a field. */
static gboolean add_records(const intake *self, tp_tokenizer *tokenizer, tp_batch *batch,
                            prepared_batch *prepared, GError **error)
{
    g_auto(tp_annotator) notes = {self->metadata, batch->source, batch->count == 1};
    g_auto(tp_buffer) repacked = {0};
    const char *packed = batch->records.data;
    for (size_t i = 0; i < batch->count; i++) {
        tp_record record;
        size_t before = (size_t)(packed - batch->records.data);
        packed = tp_record_unpack(packed, &record);
        if (tp_annotate(&notes, &record) || repacked.length) {
            tp_put_bytes(&repacked, batch->records.data, repacked.length ? 0 : before);
            tp_record_pack(&repacked, &record);
        }
        if (!tp_buffer_finish(&notes.turns, error) || !tp_buffer_finish(&notes.fields, error) ||
            !tp_buffer_finish(&repacked, error) ||
            !add_record(self, tokenizer, &record, &notes, prepared, error)) {
            g_prefix_error(error, "%s: record %s: ", batch->source, record.id);
            return FALSE;
        }
    }
    if (repacked.length) {
        tp_buffer_clear(&batch->records);
        batch->records = repacked;
        repacked = (tp_buffer){0};
    }
    return TRUE;
}

static gboolean prepare(void *data, tp_batch *batch, int worker, void **result, GError **error)
{
    intake *self = data;
    prepared_batch *prepared = *result = g_new0(prepared_batch, 1);
    prepared->store = self->corpus->text_store;
    tp_tokenizer **tokenizer = &self->tokenizers[worker];
    if (!*tokenizer && !(*tokenizer = tp_tokenizer_new(self->options->token_pattern, error)))
        return FALSE;
    tp_buffer_reserve(&prepared->list.tokens, batch->records.length * 2 / 3);
    return add_records(self, *tokenizer, batch, prepared, error) &&
           tp_token_list_ok(&prepared->list, error) &&
           tp_buffer_finish(&prepared->documents, error) &&
           tp_buffer_finish(&prepared->ids, error) && hash_and_count(prepared, error) &&
           tp_store_put(prepared->store, &batch->records, &prepared->records, error);
}

static gboolean accept_batch(void *data, tp_batch *batch, void *result, GError **error)
{
    intake *self = data;
    prepared_batch *prepared = result;
    tp_token_list *list = &prepared->list;
    tp_block block = {.records = prepared->records};
    prepared->records = (tp_blob){0};
    if (!tp_spelling_table_add_batch(&self->spelling_table, &list->spellings,
                                     prepared->spelling_counts, &list->tokens, error))
        return FALSE;
    tp_put_bytes(&list->tokens, list->sentences.data, list->sentences.length);
    return tp_store_put(self->corpus->store, &list->tokens, &block.tokens, error) &&
           tp_ledger_add(&self->ledger, batch, block, &prepared->documents, &prepared->ids, error);
}

static void withdraw(void *data, const tp_record *record, const tp_token *tokens, size_t count)
{
    intake *self = data;
    tp_selection_withdraw(self->selection, record);
    tp_spelling_table_withdraw(&self->spelling_table, tokens, count);
}

static gboolean reread(void *data, const tp_block *block, const tp_buffer *records,
                       tp_buffer *documents, tp_token_list *list, GError **error)
{
    intake *self = data;
    g_auto(tp_annotator)
        notes = {NULL, tp_name(&self->corpus->sources, block->source), block->count == 1};
    prepared_batch prepared = {0};
    gboolean done = TRUE;
    for (size_t at = 0; done && at < records->length;) {
        tp_record record;
        at = (size_t)(tp_record_unpack(records->data + at, &record) - records->data);
        tp_annotate(&notes, &record);
        done = tp_buffer_finish(&notes.turns, error) && tp_buffer_finish(&notes.fields, error) &&
               add_record(self, self->tokenizers[0], &record, &notes, &prepared, error);
    }
    done = done && tp_token_list_ok(&prepared.list, error) &&
           tp_buffer_finish(&prepared.documents, error) && hash_and_count(&prepared, error) &&
           tp_spelling_table_add_batch(&self->spelling_table, &prepared.list.spellings,
                                       prepared.spelling_counts, &prepared.list.tokens, error);
    *documents = prepared.documents;
    *list = prepared.list;
    tp_buffer_clear(&prepared.ids);
    g_free(prepared.spelling_counts);
    return done;
}

static gboolean remove_repeats(tp_context *context, intake *self, const tp_supply *supply,
                               GError **error)
{
    if (supply->settle)
        supply->settle(supply->data, self->corpus);
    return tp_mark_deleted(&self->ledger.ids, self->corpus->documents, error) &&
           tp_remove_copies(context, self->corpus,
                            self->options->keep_duplicates ? TP_SAME_DOI : TP_SAME_DESCRIPTION,
                            &(tp_rereader){withdraw, reread, self}, error);
}

tp_corpus *tp_corpus_take(tp_context *context, const tp_read_options *reading,
                          const tp_text_options *options, const tp_supply *supply, size_t memory,
                          GError **error)
{
    g_autoptr(tp_corpus) corpus = tp_corpus_new(memory);
    intake self = {corpus, options, g_new0(tp_tokenizer *, tp_threads(context))};
    tp_check_tags(&self.check_tags);
    self.ledger = (tp_ledger){corpus, tp_is_distributed()};
    self.tokenizers[0] = tp_tokenizer_new(options->token_pattern, error);
    self.selection = tp_selection_new(options, error);
    tp_batch_sink sink = {prepare, accept_batch, release, &self};
    gboolean done =
        self.tokenizers[0] && self.selection &&
        (!options->metadata || reading->stored ||
         (self.metadata = tp_metadata_read(options->metadata, reading->encoding, error))) &&
        supply->read(supply->data, &sink, error) &&
        (!self.metadata || tp_metadata_report(context, self.metadata, error)) &&
        tp_ledger_close(&self.ledger, error) &&
        (supply->keeps_repeats || remove_repeats(context, &self, supply, error)) &&

        tp_spelling_table_close(context, &self.spelling_table, corpus, error) &&
        tp_selection_report(context, self.selection, corpus, error);

    for (int i = 0; i < tp_threads(context); i++)
        tp_tokenizer_free(self.tokenizers[i]);
    g_free(self.tokenizers);
    tp_names_clear(&self.check_tags);
    tp_ledger_clear(&self.ledger);
    tp_metadata_free(self.metadata);
    tp_selection_free(self.selection);
    tp_spelling_table_clear(&self.spelling_table);
    return done ? g_steal_pointer(&corpus) : NULL;
}

typedef struct {
    tp_context *context;
    const tp_read_options *reading;
    const char *const *inputs;
} input_list;

static gboolean read_inputs(void *data, const tp_batch_sink *sink, GError **error)
{
    const input_list *self = data;
    return self->reading->stored
               ? tp_read_stored(self->context, self->reading->stored, sink, error)
               : tp_read_share(self->context, self->reading, self->inputs, sink, error);
}

/* A model keeps no text of the records that it did not select, so they can never come back. */
static void keep_unselected(void *data, tp_corpus *corpus)
{
    const tp_corpus *stored = ((const input_list *)data)->reading->stored;
    for (size_t i = 0; i < stored->document_count; i++)
        if (stored->documents[i].reason == TP_NOT_SELECTED)
            corpus->documents[i].reason = TP_NOT_SELECTED;
}

tp_corpus *tp_corpus_read(tp_context *context, const tp_read_options *reading,
                          const tp_text_options *options, const char *const *inputs, size_t memory,
                          GError **error)
{
    const tp_supply supply = {read_inputs, &(input_list){context, reading, inputs},
                              reading->stored ? keep_unselected : NULL};
    return tp_corpus_take(context, reading, options, &supply, memory, error);
}
