#include "text/duplicates/minhash.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/order.h"
#include "base/tuning.h"

/* One-permutation MinHash (Li, Owen and Zhang 2012): each word falls in one bin, and a bin keeps a
 * byte of its least hash, or 0 if it is empty. Documents that agree on a band are compared. */
enum {
    BINS = 64,
    BAND_BINS = 4,
    LARGE_CORPUS = 1 << 20,
    SLICES = 8,
    BANDS = BINS / BAND_BINS,
};

typedef struct {
    uint8_t bins[BINS];
} sketch;

typedef struct {
    const tp_corpus *corpus;
    const tp_notice_filter *notices;
    uint32_t *hashes; /* by spelling; all ones for those that are not content */
    sketch *sketches; /* by document */
    tp_keyed *order;  /* the documents that take part, longest first */
    size_t count;
    atomic_uint *earliest; /* by place in that order: the first place found to be alike */
} search;

static void sketch_document(void *data, const tp_document_tokens *view)
{
    const search *self = data;
    g_auto(tp_buffer) scratch = {0};
    size_t count = view->document->tokens;
    const tp_token *tokens = self->notices
                                 ? tp_blank_notices(self->notices, view->tokens, count, &scratch)
                                 : view->tokens;
    uint32_t least[BINS];
    memset(least, 0xff, sizeof least);
    for (size_t i = 0; i < count; i++) {
        uint32_t hash = self->hashes[tp_spelling_of(tokens[i])];
        least[hash % BINS] = MIN(least[hash % BINS], hash);
    }
    for (size_t bin = 0; bin < BINS; bin++)
        self->sketches[view->index].bins[bin] =
            least[bin] == UINT32_MAX ? 0 : least[bin] / BINS % 255 + 1;
}

static gboolean sketch_block(void *data, size_t block, int worker, GError **error)
{
    return tp_block_each_tokens(((search *)data)->corpus, block, sketch_document, data, error);
}

static gboolean are_alike(const sketch *a, const sketch *b)
{
    uint8_t filled = 0, differing = 0;
    for (size_t bin = 0; bin < BINS; bin++) {
        filled += (a->bins[bin] | b->bins[bin]) != 0;
        differing += a->bins[bin] != b->bins[bin];
    }
    return filled && 100 * (filled - differing) >= TP_DUPLICATE_LEAST_PERCENT_SHARED * filled;
}

typedef struct {
    uint32_t key, first, latest; /* places in the order */
} bucket;

/* The band after the last is the whole sketch, which finds equal texts however short. */
static uint32_t band_key(const sketch *own, size_t band)
{
    uint32_t key = 0;
    if (band == BANDS)
        return (uint32_t)tp_hash(own, sizeof *own, 0) | 1;
    memcpy(&key, own->bins + band * BAND_BINS, BAND_BINS);
    return key;
}

static void compare(const search *self, uint32_t place, uint32_t earlier)
{
    unsigned known = self->earliest[place];
    if (earlier < known && are_alike(&self->sketches[self->order[place].index],
                                     &self->sketches[self->order[earlier].index]))
        while (earlier < known &&
               !atomic_compare_exchange_weak(&self->earliest[place], &known, earlier))
            continue;
}

static void search_slice(const search *self, const uint32_t *keys, size_t slice, size_t slices,
                         bucket *buckets, size_t size)
{
    memset(buckets, 0, size * sizeof *buckets);
    for (uint32_t place = 0; place < self->count; place++) {
        if (place + 8 < self->count)
            __builtin_prefetch(&buckets[tp_mix(keys[place + 8]) & (size - 1)]);
        if (!keys[place] || (tp_mix(keys[place]) >> 32 & (slices - 1)) != slice)
            continue;
        size_t slot = tp_mix(keys[place]) & (size - 1);
        while (buckets[slot].key && buckets[slot].key != keys[place])
            slot = (slot + 1) & (size - 1);
        if (buckets[slot].key) {
            compare(self, place, buckets[slot].first);
            compare(self, place, buckets[slot].latest);
            buckets[slot].latest = place;
        } else {
            buckets[slot] = (bucket){keys[place], place, place};
        }
    }
}

/* Every thread has a table, so in a large corpus it takes the keys a slice at a time. */
static gboolean search_band(void *data, size_t band, int worker, GError **error)
{
    const search *self = data;
    const size_t slices = self->count > LARGE_CORPUS ? SLICES : 1;
    const size_t size = (size_t)2 << g_bit_storage(self->count / slices);
    g_autofree bucket *buckets = tp_new(bucket, size, error);
    g_autofree uint32_t *keys = tp_new(uint32_t, self->count, error);
    if (!buckets || !keys)
        return FALSE;
    for (size_t place = 0; place < self->count; place++)
        keys[place] = band_key(&self->sketches[self->order[place].index], band);
    for (size_t slice = 0; slice < slices; slice++)
        search_slice(self, keys, slice, slices, buckets, size);
    return TRUE;
}

static void mark_groups(const search *self, tp_document *documents, gboolean *put_off)
{
    atomic_uint *first = self->earliest;
    size_t leader = 0, lead = 0, followers = 0;
    for (size_t place = 0; place < self->count; place++) {
        first[place] = first[first[place]];
        leader = lead ? leader : first[place]; /* Boyer and Moore's majority vote */
        lead += first[place] == leader ? 1 : -1;
    }
    for (size_t place = 0; place < self->count; place++)
        followers += first[place] == leader;
    gboolean is_notice =
        put_off && followers >= TP_LEAST_NOTICE_DOCUMENTS && 2 * followers > self->count;
    if (is_notice)
        *put_off = TRUE;
    for (size_t place = 0; place < self->count; place++)
        documents[self->order[place].index].original =
            first[place] == place || (is_notice && first[place] == leader)
                ? TP_NONE
                : self->order[first[place]].index;
}

gboolean tp_mark_duplicates(tp_context *context, tp_corpus *corpus, const tp_word_index *word_index,
                            const tp_notice_filter *notices, gboolean *put_off, GError **error)
{
    size_t total = corpus->document_count;
    g_autofree uint32_t *hashes = tp_new(uint32_t, corpus->spellings.count, error);
    g_autofree sketch *sketches = tp_new0(sketch, total, error);
    g_autofree tp_keyed *order = tp_new(tp_keyed, total, error);
    g_autofree atomic_uint *earliest = tp_new(atomic_uint, total, error);
    if (!hashes || !sketches || !order || !earliest)
        return FALSE;
    search self = {corpus, notices, hashes, sketches, order, 0, earliest};
    for (uint32_t i = 0; i < corpus->spellings.count; i++) {
        const tp_word *word = &word_index->words[word_index->word_of_spelling[i]];
        hashes[i] = word->kind == TP_WORD_CONTENT ? (uint32_t)word->hash : UINT32_MAX;
    }
    for (uint32_t i = 0; i < total; i++) {
        const tp_document *document = &corpus->documents[i];
        if (document->reason != TP_INCLUDED)
            continue;
        uint64_t brevity = 0xffff - MIN(document->tokens, 0xffff);
        atomic_init(&earliest[self.count], self.count);
        order[self.count++] = (tp_keyed){brevity << 48 | document->hash >> 16, i};
    }
    if (!tp_sort_keyed(order, self.count, error) ||
        !tp_corpus_each_own_block(context, corpus, sketch_block, &self, error) ||
        !tp_all_complete(sketches, total * sizeof *sketches, error) ||
        !tp_shared_tasks(context, BANDS + 1, search_band, &self, error) ||
        !tp_all_least(earliest, self.count, sizeof *earliest, error))
        return FALSE;
    mark_groups(&self, corpus->documents, put_off);
    return TRUE;
}
