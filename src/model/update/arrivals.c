/* This only recognises a record as the very one that was saved. Another database's copy of a paper
 * is a new record, which the search for duplicates finds later. */
#include "model/update/arrivals.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/order.h"
#include "base/tuning.h"
#include "read/record/retraction.h"
#include "text/corpus/intake.h"

enum {
    MOST_KEYS = 5,
};

typedef struct {
    uint64_t words, fields; /* hashes of their bytes */
    guint64 version;
    gboolean is_retracted;
} fingerprint;

typedef struct {
    tp_context *context;
    const tp_model *model;
    const tp_read_options *reading;
    const char *const *inputs;
    const tp_batch_sink *intake;
    tp_arrivals *arrivals;
    tp_update *update;
    tp_buffer keys; /* tp_keyed, of the saved records */
    fingerprint *saved;
} sorting;

void tp_arrivals_clear(tp_arrivals *self)
{
    tp_corpus_free(self->read);
    tp_buffer_clear(&self->deletions);
    tp_buffer_clear(&self->revised);
    g_free(self->is_saved);
    g_free(self->fates);
    g_free(self->revisions);
    *self = (tp_arrivals){0};
}

static gboolean prepare_batch(void *data, tp_batch *batch, int worker, void **prepared,
                              GError **error)
{
    const tp_batch_sink *intake = ((const sorting *)data)->intake;
    return intake->prepare(intake->data, batch, worker, prepared, error);
}

static gboolean accept_batch(void *data, tp_batch *batch, void *prepared, GError **error)
{
    const sorting *self = data;
    self->update->read += batch->count;
    for (size_t i = 0; i < tp_count(&batch->deletions, tp_deletion); i++)
        tp_push(&self->arrivals->deletions, tp_placed_deletion,
                tp_items(&batch->deletions, tp_deletion)[i], self->update->read);
    return self->intake->accept(self->intake->data, batch, prepared, error);
}

static gboolean supply_inputs(void *data, const tp_batch_sink *intake, GError **error)
{
    sorting *self = data;
    self->intake = intake;
    return tp_read(self->context, self->reading, self->inputs,
                   &(tp_batch_sink){prepare_batch, accept_batch, intake->release, self}, error);
}

static gboolean is_number(const char *id)
{
    return !id[strspn(id, G_CSET_DIGITS)];
}

gboolean tp_id_is_place(const tp_record *record, size_t document)
{
    return is_number(record->id) && g_ascii_strtoull(record->id, NULL, 10) == document + 1;
}

static uint64_t hash_text(const char *text, uint64_t seed)
{
    return text ? tp_hash(text, strlen(text), seed) : seed;
}

static fingerprint fingerprint_of(const tp_record *record)
{
    const char *version = tp_record_field(record, TP_FIELD_VERSION);
    return (fingerprint){tp_hash(record->text, record->text_length, hash_text(record->title, 0)),
                         tp_hash(record->fields, record->fields_length, 0),
                         version ? g_ascii_strtoull(version, NULL, 10) : 1,
                         tp_is_retracted(record)};
}

/* Two records are one if they share a key. Different files use the same numbers for different
 * records, so an id alone is never enough. `saved` is NULL for a record that was just read. */
static size_t list_keys(const tp_record *record, const tp_document *document, size_t place,
                        const tp_document *saved, uint64_t keys[MOST_KEYS])
{
    const char *pmid = tp_record_field(record, TP_FIELD_PMID);
    const char *doi = tp_record_field(record, TP_FIELD_DOI);
    const uint64_t id = hash_text(record->id, 0), title = hash_text(record->title, id);
    size_t count = 0;
    if (pmid)
        keys[count++] = hash_text(pmid, id + 1);
    if (document->tokens)
        keys[count++] = tp_mix(id + document->hash);
    if (*record->title && (doi || !is_number(record->id)))
        keys[count++] = hash_text(doi, title + 1);
    if (document->tokens >= TP_DISTINCTIVE_TOKENS && (saved || tp_id_is_place(record, place)))
        keys[count++] = tp_hash(record->fields, record->fields_length, document->hash);
    if (!saved || !saved->tokens) /* little is saved of one that was left out */
        keys[count++] = hash_text(tp_record_field(record, TP_FIELD_YEAR), title + 2);
    return count;
}

static gboolean index_saved(void *data, size_t document, const tp_record *record, GError **error)
{
    sorting *self = data;
    const tp_document *own = &self->model->data.corpus->documents[document];
    uint64_t keys[MOST_KEYS];
    for (size_t i = 0, count = list_keys(record, own, document, own, keys); i < count; i++)
        tp_push(&self->keys, tp_keyed, keys[i], document);
    self->saved[document] = fingerprint_of(record);
    self->arrivals->is_numbered |= tp_id_is_place(record, document);
    return tp_buffer_finish(&self->keys, error);
}

/* Of several with the key, the one that was kept. */
static uint32_t find_saved(const sorting *self, uint64_t key)
{
    const tp_keyed *keys = tp_items(&self->keys, tp_keyed);
    const size_t count = tp_count(&self->keys, tp_keyed);
    const size_t first = tp_find_keyed(keys, count, key);
    for (size_t i = first; i < count && keys[i].key == key; i++)
        if (self->model->documents[keys[i].index].topics[0])
            return keys[i].index;
    return first < count && keys[first].key == key ? keys[first].index : TP_NONE;
}

static void keep_revision(tp_arrivals *arrivals, uint32_t saved, const tp_record *record)
{
    arrivals->revisions[saved] = arrivals->revised.length + 1;
    tp_record_pack(&arrivals->revised, record);
}

/* A revision without a title or a text leaves the saved ones alone. */
static void revise(const sorting *self, uint32_t saved, const tp_document *document,
                   tp_record record)
{
    const tp_document *old = &self->model->data.corpus->documents[saved];
    uint8_t *fate = &self->arrivals->fates[saved];
    fingerprint *before = &self->saved[saved];
    const fingerprint now = fingerprint_of(&record);
    const gboolean is_current =
        now.version >= before->version && now.is_retracted >= before->is_retracted;
    const gboolean is_reworded = is_current && document->has_text >= old->has_text &&
                                 document->hash != old->hash && now.words != before->words;
    const gboolean is_retracted = now.is_retracted > before->is_retracted;
    const gboolean was_unread = old->reason == TP_NOT_SELECTED || old->reason == TP_NO_TEXT;
    if (was_unread && is_current && (document->tokens || old->reason == TP_NOT_SELECTED)) {
        self->update->known += *fate == TP_FATE_REOPENED;
        *fate = TP_FATE_REOPENED;
        keep_revision(self->arrivals, saved, &record);
        return;
    }
    self->update->known += !is_reworded && !is_retracted;
    self->update->revised += is_reworded || is_retracted;
    self->update->retracted += is_retracted;
    if (is_reworded && old->reason == TP_INCLUDED && tp_model_is_split(self->model))
        *fate = TP_FATE_RECOUNTED;
    else if (is_retracted && *fate == TP_FATE_KEPT)
        *fate = TP_FATE_RETRACTED;
    if (!is_reworded)
        record = (tp_record){record.id, "", "", 0, record.fields, record.fields_length};
    if (is_reworded || is_retracted ||
        (is_current && now.fields != before->fields && !self->arrivals->revisions[saved])) {
        keep_revision(self->arrivals, saved, &record);
        *before = now;
    }
}

static gboolean sort_record(void *data, size_t document, const tp_record *record, GError **error)
{
    const sorting *self = data;
    const tp_document *own = &self->arrivals->read->documents[document];
    uint64_t keys[MOST_KEYS];
    uint32_t saved = TP_NONE;
    for (size_t i = 0, count = list_keys(record, own, document, NULL, keys);
         i < count && saved == TP_NONE; i++)
        saved = find_saved(self, keys[i]);
    self->arrivals->is_saved[document] = saved != TP_NONE;
    if (saved != TP_NONE)
        revise(self, saved, own, *record);
    return tp_buffer_finish(&self->arrivals->revised, error);
}

static gboolean sort_records(sorting *self, GError **error)
{
    tp_arrivals *arrivals = self->arrivals;
    const tp_corpus *saved = self->model->data.corpus;
    return (arrivals->is_saved = tp_new(uint8_t, arrivals->read->document_count, error)) &&
           (arrivals->fates = tp_new0(uint8_t, saved->document_count, error)) &&
           (arrivals->revisions = tp_new0(size_t, saved->document_count, error)) &&
           (self->saved = tp_new(fingerprint, saved->document_count, error)) &&
           tp_corpus_each_record(self->context, saved, index_saved, self, error) &&
           tp_sort_keyed(tp_items(&self->keys, tp_keyed), tp_count(&self->keys, tp_keyed), error) &&
           tp_corpus_each_record(self->context, arrivals->read, sort_record, self, error);
}

static char *list_sources(const tp_names *sources)
{
    GString *list = g_string_new(NULL);
    for (uint32_t i = 0; i < sources->count; i++)
        g_string_append_printf(list, "%s%s", i ? "\n" : "", tp_name(sources, i));
    return g_string_free(list, FALSE);
}

gboolean tp_arrivals_read(tp_context *context, const tp_model *model,
                          const tp_read_options *reading, const tp_text_options *text,
                          const char *const *inputs, size_t memory, tp_arrivals *self,
                          tp_update *update, GError **error)
{
    sorting sorter = {context, model, reading, inputs, .arrivals = self, .update = update};
    tp_text_options all = *text; /* a revision counts even if it is not selected */
    all.where = NULL;
    all.years = NULL;
    self->read =
        tp_corpus_take(context, reading, &all,
                       &(tp_supply){supply_inputs, &sorter, .keeps_repeats = TRUE}, memory, error);
    if (!self->read)
        return FALSE;
    tp_corpus_drop_tokens(self->read);
    update->inputs = list_sources(&self->read->sources);
    const gboolean done = tp_buffer_finish(&self->deletions, error) && sort_records(&sorter, error);
    tp_buffer_clear(&sorter.keys);
    g_free(sorter.saved);
    return done;
}
