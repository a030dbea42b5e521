#include "text/corpus/spelling_table.h"

#include "base/hash.h"
#include "base/memory.h"

enum {
    UNFILTERED_SPELLINGS = 1 << 20,
    SPELLINGS_A_STEP = 1 << 19, /* with each step, a new spelling must be seen twice as often */
    MOST_SPELLINGS = 1 << 23,
    SIEVE_SIZE = 1 << 26,
};

static gboolean is_frequent_enough(tp_spelling_table *self, const char *spelling, size_t length,
                                   size_t visits)
{
    if (!self->sieve)
        self->sieve = tp_new0(guchar, SIEVE_SIZE, NULL);
    if (!self->sieve || self->spellings.count == MOST_SPELLINGS)
        return FALSE;
    const size_t steps = (self->spellings.count - UNFILTERED_SPELLINGS) / SPELLINGS_A_STEP;
    guchar *seen = &self->sieve[tp_hash(spelling, length, 1) % SIEVE_SIZE];
    const gboolean is_enough = *seen + visits >= MIN(2U << steps, G_MAXUINT8);
    *seen = is_enough ? 0 : *seen + visits;
    return is_enough;
}

/* The spelling's number, which is 0 if it is too rare to be added, or TP_NONE if memory ran out. */
static inline uint32_t add_spelling(tp_spelling_table *self, const char *spelling, size_t length,
                                    uint64_t count, size_t visits)
{
    tp_names *spellings = &self->spellings;
    const gboolean is_full = spellings->count >= UNFILTERED_SPELLINGS;
    uint32_t number = is_full ? tp_names_find(spellings, spelling, length) : TP_NONE;
    if (number == TP_NONE)
        number = !is_full || is_frequent_enough(self, spelling, length, visits)
                     ? tp_names_add(spellings, spelling, length)
                     : 0;
    if (number == tp_count(&self->counts, uint64_t))
        tp_push(&self->counts, uint64_t, 0);
    if (number >= tp_count(&self->counts, uint64_t))
        return TP_NONE;
    tp_items(&self->counts, uint64_t)[number] += count;
    return number;
}

static gboolean open_table(tp_spelling_table *self, GError **error)
{
    return add_spelling(self, "", 0, 0, 0) == 0 || tp_fail_memory(error);
}

static void renumber(tp_token *tokens, size_t count, const uint32_t *numbers)
{
    for (size_t i = 0; i < count; i++)
        tokens[i] = (tokens[i] & ~(tp_token)TP_SPELLING_MASK) | numbers[tp_spelling_of(tokens[i])];
}

gboolean tp_spelling_table_add_batch(tp_spelling_table *self, const tp_names *spellings,
                                     uint32_t *counts, tp_buffer *tokens, GError **error)
{
    if (!open_table(self, error))
        return FALSE;
    uint32_t *numbers = counts; /* each count is used once, then replaced */
    for (uint32_t i = 0; i < spellings->count; i++) {
        numbers[i] =
            add_spelling(self, tp_name(spellings, i), tp_name_length(spellings, i), counts[i], 1);
        if (numbers[i] == TP_NONE)
            return tp_fail_memory(error);
    }
    renumber(tp_items(tokens, tp_token), tp_count(tokens, tp_token), numbers);
    return TRUE;
}

void tp_spelling_table_withdraw(tp_spelling_table *self, const tp_token *tokens, size_t count)
{
    for (size_t i = 0; i < count; i++)
        self->has_unused |= --tp_items(&self->counts, uint64_t)[tp_spelling_of(tokens[i])] == 0;
}

typedef struct {
    tp_spelling_table *all;
    const tp_spelling_table *own;
    uint32_t *numbers; /* of this process's own spellings, in `all` */
} merging;

static gboolean add_table(void *data, gboolean is_own, GError **error)
{
    const merging *self = data;
    g_auto(tp_buffer) text = {0}, counts = {0};
    if (is_own) {
        tp_put_bytes(&text, self->own->spellings.text.data, self->own->spellings.text.length);
        tp_put_bytes(&counts, self->own->counts.data, self->own->counts.length);
    }
    if (!tp_all_join(&text, error) || !tp_all_join(&counts, error))
        return FALSE;
    for (size_t i = 0, at = 0; i < tp_count(&counts, uint64_t); i++) {
        const size_t length = strlen(text.data + at), count = tp_items(&counts, uint64_t)[i];
        const uint32_t number =
            count || !i ? add_spelling(self->all, text.data + at, length, count, count) : 0;
        if (number == TP_NONE)
            return tp_fail_memory(error);
        if (is_own)
            self->numbers[i] = number;
        at += length + 1;
    }
    return TRUE;
}

typedef struct {
    tp_corpus *corpus;
    const uint32_t *numbers;
} renumbering;

static gboolean renumber_block(void *data, size_t index, int worker, GError **error)
{
    const renumbering *self = data;
    tp_block *block = &self->corpus->blocks[index];
    g_auto(tp_buffer) scratch = {0};
    void *tokens = (void *)tp_store_get(self->corpus->store, &block->tokens, &scratch, error);
    if (!tokens)
        return FALSE;
    size_t count = 0;
    for (size_t i = block->first; i < block->first + block->count; i++)
        count += self->corpus->documents[i].tokens;
    renumber(tokens, count, self->numbers);
    return tp_store_shorten(self->corpus->store, &block->tokens, tokens, block->tokens.length,
                            error);
}

/* Makes one table of the spellings that any process still uses. */
static gboolean merge_tables(tp_context *context, tp_spelling_table *self, tp_corpus *corpus,
                             GError **error)
{
    g_auto(tp_spelling_table) own = *self;
    *self = (tp_spelling_table){0};
    g_autofree uint32_t *numbers = tp_new(uint32_t, own.spellings.count, error);
    return numbers && tp_all_in_turn(add_table, &(merging){self, &own, numbers}, error) &&
           tp_corpus_each_own_block(context, corpus, renumber_block,
                                    &(renumbering){corpus, numbers}, error) &&
           tp_all_wait(error);
}

gboolean tp_spelling_table_close(tp_context *context, tp_spelling_table *self, tp_corpus *corpus,
                                 GError **error)
{
    if (!open_table(self, error) ||
        ((tp_is_distributed() || self->has_unused) && !merge_tables(context, self, corpus, error)))
        return FALSE;
    corpus->spellings = self->spellings;
    corpus->spelling_counts = tp_items(&self->counts, uint64_t);
    *self = (tp_spelling_table){.sieve = self->sieve};
    return TRUE;
}

void tp_spelling_table_clear(tp_spelling_table *self)
{
    tp_names_clear(&self->spellings);
    tp_buffer_clear(&self->counts);
    g_clear_pointer(&self->sieve, g_free);
}
