#include "text/duplicates/blocking.h"

#include <stdlib.h>

#include "base/hash.h"
#include "base/memory.h"
#include "base/mpi/collective.h"
#include "base/order.h"
#include "base/tuning.h"
#include "text/duplicates/wording.h"

/* The first four are exact. The others are loose, and say nothing when a crowd shares them. */
enum {
    BY_PMID,
    BY_DOI,
    BY_PLACE,
    BY_TITLE_AND_AUTHOR,
    BY_OPENING,
    BY_ENDING
};

enum {
    STRINGS_CHUNK = 4096,
};

typedef struct {
    uint32_t of[TP_BLOCKING_KEYS];
} key_set;

typedef struct {
    const tp_corpus *corpus;
    key_set *keys;    /* by document */
    uint32_t *places; /* by document: 1 + its place among the suspects, or 0 */
    tp_suspects *suspects;
    GStringChunk **strings; /* by worker */
    uint32_t *source_ranks; /* in the order of the files' names, which is not the input's */
} search;

static uint32_t key_of(const void *bytes, size_t length, uint64_t seed)
{
    return length ? (uint32_t)tp_hash(bytes, length, seed) | 1 : 0;
}

static key_set keys_of(const tp_citation *citation)
{
    char letters[TP_CITED_CHARACTERS];
    const size_t length = tp_join_words(citation->title, letters),
                 part = MIN(length, TP_DUPLICATE_KEY_LETTERS);
    const uint32_t place[] = {citation->volume, citation->first_page};
    const uint64_t name = *citation->names ? *citation->names : key_of(letters, length, 0);
    return (key_set){{
        [BY_PMID] = citation->pmid,
        [BY_DOI] = (uint32_t)citation->doi,
        [BY_PLACE] = citation->first_page ? key_of(place, sizeof place, name) : 0,
        [BY_TITLE_AND_AUTHOR] = key_of(letters, length, name),
        [BY_OPENING] = key_of(letters, part, 0),
        [BY_ENDING] = key_of(letters + length - part, part, 0),
    }};
}

static gboolean key_block(void *data, size_t index, int worker, GError **error)
{
    const search *self = data;
    const tp_block *block = &self->corpus->blocks[index];
    g_auto(tp_buffer) scratch = {0};
    const char *packed = tp_block_records(self->corpus, index, &scratch, error);
    for (size_t i = block->first; packed && i < block->first + block->count; i++) {
        char title[TP_CITED_CHARACTERS];
        tp_record record;
        tp_citation citation;
        packed = tp_record_unpack(packed, &record);
        const tp_reason reason = self->corpus->documents[i].reason;
        if ((i < self->corpus->settled ? reason == TP_INCLUDED || reason == TP_NO_TERMS
                                       : reason != TP_DELETED) &&
            tp_skim_citation(&record, &citation, title))
            self->keys[i] = keys_of(&citation);
    }
    return packed != NULL;
}

static size_t run_end(const tp_keyed *items, size_t count, size_t begin)
{
    size_t end = begin;
    while (end < count && items[end].key == items[begin].key)
        end++;
    return end;
}

/* Flags in `places` those that share the key, and clears it for the rest. */
static gboolean flag_sharers(const search *self, size_t total, int key, tp_keyed *items,
                             GError **error)
{
    size_t count = 0;
    for (uint32_t i = 0; i < total; i++) {
        items[count] = (tp_keyed){self->keys[i].of[key], i};
        count += items[count].key != 0;
    }
    if (!tp_sort_keyed(items, count, error))
        return FALSE;
    for (size_t begin = 0, end = 0; begin < count; begin = end) {
        end = run_end(items, count, begin);
        gboolean is_open = key == BY_PMID; /* PMIDs alone decide between those that have them */
        for (size_t i = begin; i < end; i++)
            is_open |= !self->keys[items[i].index].of[BY_PMID];
        is_open &= end - begin > 1 && (key < BY_OPENING || end - begin <= TP_DUPLICATE_CROWD);
        for (size_t i = begin; i < end; i++) {
            self->places[items[i].index] |= is_open;
            if (!is_open && key != BY_PMID)
                self->keys[items[i].index].of[key] = 0;
        }
    }
    return TRUE;
}

static gboolean number_suspects(search *self, size_t total, GError **error)
{
    g_autofree tp_keyed *items = tp_new(tp_keyed, total, error);
    gboolean done = items != NULL, lacks_pmid = FALSE;
    for (size_t i = 0; i < total; i++)
        lacks_pmid |= !self->keys[i].of[BY_PMID];
    for (int key = 0; done && key < (lacks_pmid ? TP_BLOCKING_KEYS : 1); key++)
        done = flag_sharers(self, total, key, items, error);
    for (size_t i = 0; i < total; i++) {
        self->places[i] = self->places[i] ? ++self->suspects->count : 0;
        if (!lacks_pmid)
            self->keys[i] = (key_set){{self->keys[i].of[BY_PMID]}};
    }
    return done && (self->suspects->items = tp_new(tp_suspect, self->suspects->count, error));
}

/* PubMed's latest version, then the fullest citation, then the longest abstract. But PubMed revises
 * records without a new version, in update files whose names sort by date. */
static uint64_t merit_of(const tp_record *record, const tp_citation *own, uint32_t source_rank)
{
    const gboolean is_pubmed = own->pmid && strtoul(record->id, NULL, 10) == own->pmid;
    const gboolean signs[] = {own->pmid != 0, tp_record_field(record, TP_FIELD_MESH) != NULL,
                              is_pubmed, record->text_length > 0};
    uint64_t merit = own->pmid ? MIN(own->version, UINT16_MAX) : 0;
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        merit = merit << 1 | signs[i];
    merit = merit << 4 | (unsigned)(!!own->doi + !!*own->names + !!*own->journal + !!own->year +
                                    !!own->volume + !!own->first_page);
    return merit << 32 | (is_pubmed ? source_rank : (uint32_t)record->text_length);
}

static gboolean read_block(void *data, size_t index, int worker, GError **error)
{
    const search *self = data;
    const tp_block *block = &self->corpus->blocks[index];
    const uint32_t rank = self->source_ranks[block->source];
    const size_t first = block->first;
    size_t end = first + block->count;
    while (end > first && !self->places[end - 1])
        end--;
    g_auto(tp_buffer) scratch = {0};
    const char *packed = end > first ? tp_block_records(self->corpus, index, &scratch, error) : "";
    for (uint32_t i = first; packed && i < end; i++) {
        tp_record record;
        packed = tp_record_unpack(packed, &record);
        if (!self->places[i])
            continue;
        tp_suspect *own = &self->suspects->items[self->places[i] - 1];
        tp_read_citation(&record, self->strings[worker], &own->citation);
        own->document = i;
        own->is_settled = i < self->corpus->settled;
        memcpy(own->keys, self->keys[i].of, sizeof own->keys);
        own->merit = merit_of(&record, &own->citation, rank);
        own->content = tp_hash(
            record.title, (size_t)(record.fields - record.title) + record.fields_length + 1, 0);
        own->source = (uint64_t)rank << 32 | (uint32_t)tp_hash(record.id, strlen(record.id), 0);
    }
    return packed != NULL;
}

static int by_merit(const void *one, const void *other)
{
    const tp_suspect *a = one, *b = other;
    const gboolean is_better = a->is_settled != b->is_settled ? a->is_settled
                               : a->merit != b->merit         ? a->merit > b->merit
                               : a->content != b->content     ? a->content > b->content
                               : a->source != b->source       ? a->source > b->source
                                                              : a->document > b->document;
    return is_better ? -1 : 1;
}

static gboolean read_suspects(tp_context *context, search *self, GError **error)
{
    const tp_names *sources = &self->corpus->sources;
    g_autofree uint32_t *order = tp_names_order(sources, error);
    g_autofree uint32_t *ranks = order ? tp_new(uint32_t, sources->count, error) : NULL;
    for (uint32_t i = 0; ranks && i < sources->count; i++)
        ranks[order[i]] = i;
    search reading = *self;
    reading.source_ranks = ranks;
    return ranks && tp_parallel(context, self->corpus->block_count, read_block, &reading, error);
}

gboolean tp_find_suspects(tp_context *context, const tp_corpus *corpus, tp_suspects *suspects,
                          GError **error)
{
    const size_t total = corpus->document_count;
    suspects->strings = g_ptr_array_new_with_free_func((GDestroyNotify)g_string_chunk_free);
    for (int i = 0; i < tp_threads(context); i++)
        g_ptr_array_add(suspects->strings, g_string_chunk_new(STRINGS_CHUNK));
    g_autofree key_set *keys = tp_new0(key_set, total, error);
    g_autofree uint32_t *places = keys ? tp_new0(uint32_t, total, error) : NULL;
    search self = {corpus, keys, places, suspects, (GStringChunk **)suspects->strings->pdata};
    if (!places || !tp_corpus_each_own_block(context, corpus, key_block, &self, error) ||
        !tp_all_complete(keys, total * sizeof *keys, error) ||
        !number_suspects(&self, total, error) ||
        (suspects->count && !read_suspects(context, &self, error)))
        return FALSE;
    qsort(suspects->items, suspects->count, sizeof *suspects->items, by_merit);
    return TRUE;
}

void tp_suspects_clear(tp_suspects *suspects)
{
    g_free(suspects->items);
    g_clear_pointer(&suspects->strings, g_ptr_array_unref);
}

static gboolean met_before(const tp_suspect *a, const tp_suspect *b, int key)
{
    while (key-- > 0)
        if (a->keys[key] && a->keys[key] == b->keys[key])
            return TRUE;
    return FALSE;
}

/* A crowd loses its key afterwards, so that those who did not meet here may by another. */
static void visit_run(tp_suspect *suspects, const tp_keyed *run, size_t count, int key,
                      tp_suspect_visitor visit, void *data)
{
    const size_t reach = count > TP_DUPLICATE_CROWD ? TP_DUPLICATE_NEIGHBOURS : count;
    for (size_t i = 0; i < count; i++)
        for (size_t j = i + 1; j < MIN(count, i + 1 + reach); j++)
            if (!met_before(&suspects[run[i].index], &suspects[run[j].index], key))
                visit(data, run[i].index, run[j].index);
    for (size_t i = 0; count > TP_DUPLICATE_CROWD && i < count; i++)
        suspects[run[i].index].keys[key] = 0;
}

gboolean tp_each_suspect_pair(tp_context *context, tp_suspects *suspects, tp_suspect_visitor visit,
                              void *data, GError **error)
{
    g_autofree tp_keyed *items = tp_new(tp_keyed, suspects->count, error);
    for (int key = 0; items && key < TP_BLOCKING_KEYS; key++) {
        size_t count = 0;
        for (uint32_t i = 0; i < suspects->count; i++) {
            items[count] = (tp_keyed){suspects->items[i].keys[key], i};
            count += items[count].key != 0;
        }
        if (!tp_sort_keyed(items, count, error) || !tp_keep_going(context, error))
            return FALSE;
        for (size_t begin = 0, end = 0; begin < count; begin = end) {
            end = run_end(items, count, begin);
            visit_run(suspects->items, items + begin, end - begin, key, visit, data);
        }
    }
    return items != NULL;
}
