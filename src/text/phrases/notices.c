#include "text/phrases/notices.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/tuning.h"
#include "text/language/language.h"

enum {
    ROTATION = 7, /* bits a word, in the rolling hash */
    SIEVE_BITS = 16,
};

struct tp_notice_filter {
    const tp_word_index *word_index;
    tp_names hashes;
    guchar sieve[1 << SIEVE_BITS]; /* by word: rules out most tokens without hashing */
};

static inline uint64_t rotate(uint64_t hash, int bits)
{
    return hash << bits | hash >> (64 - bits);
}

static uint64_t shingle_hash(const tp_word_index *word_index, const tp_token *tokens)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < TP_NOTICE_SHINGLE; i++)
        hash = rotate(hash, ROTATION) ^ word_index->words[tp_word_of(word_index, tokens[i])].hash;
    return hash;
}

static size_t count_kind(const tp_word_index *word_index, const tp_token *tokens, size_t count,
                         tp_word_kind kind)
{
    size_t found = 0;
    for (size_t i = 0; i < count; i++)
        found += word_index->words[tp_word_of(word_index, tokens[i])].kind == kind;
    return found;
}

typedef struct {
    uint32_t last_document, documents;
} tally;

/* Chinese, Japanese and Korean prose need have no stop word: theirs are few, or part of a word. */
static gboolean is_prose(const tp_token_sample *sample, size_t place)
{
    size_t signs = 0;
    for (size_t end = place + TP_NOTICE_SHINGLE; place < end; place++)
        signs += tp_kind_at(sample, place) == TP_WORD_STOP ||
                 tp_kind_at(sample, place) == TP_WORD_LINK || tp_is_cjk(tp_key_at(sample, place));
    return signs >= TP_NOTICE_LEAST_STOP_WORDS;
}

/* Counts the documents of a shingle that the bit filter has seen before. */
static void count_shingle(const tp_token_sample *sample, size_t place, uint32_t document,
                          uint64_t hash, size_t least, tp_names *seen, tp_buffer *tallies,
                          tp_names *shingles)
{
    uint32_t number = tp_names_add(seen, (const char *)&hash, sizeof hash);
    if (number == tp_count(tallies, tally))
        tp_push(tallies, tally, TP_NONE, 1); /* the first only set its bit */
    if (number >= tp_count(tallies, tally))
        return;
    tally *own = tp_items(tallies, tally) + number;
    if (own->last_document == document)
        return;
    own->last_document = document;
    const tp_word_index *word_index = sample->word_index;
    const tp_token *tokens = sample->tokens + place;
    if (++own->documents == least && is_prose(sample, place)) {
        g_auto(tp_buffer) pattern = {0};
        tp_names_add_text(shingles, tp_pattern_of(word_index, tokens, TP_NOTICE_SHINGLE, &pattern));
    }
}

gboolean tp_find_notices(const tp_token_sample *sample, tp_names *shingles, GError **error)
{
    const tp_word_index *word_index = sample->word_index;
    size_t documents = MIN(sample->documents, TP_NOTICE_MOST_DOCUMENTS);
    size_t least = MAX(TP_LEAST_NOTICE_DOCUMENTS, documents / TP_NOTICE_DOCUMENTS_PER_REPEAT);
    size_t bits = (size_t)8 << g_bit_storage(sample->starts[documents]);
    g_autofree guchar *met = tp_new0(guchar, bits / 8, error);
    g_auto(tp_names) seen = {0};
    g_auto(tp_buffer) tallies = {0};
    if (!met)
        return FALSE;
    for (uint32_t d = 0; d < documents; d++) {
        size_t run = 0; /* of words frequent enough to be in a notice */
        uint64_t hash = 0;
        for (size_t end = sample->starts[d]; end < sample->starts[d + 1]; end++) {
            const tp_word *word = &word_index->words[sample->words[end]];
            hash = rotate(hash, ROTATION) ^ word->hash;
            if (end >= sample->starts[d] + TP_NOTICE_SHINGLE)
                hash ^= rotate(word_index->words[sample->words[end - TP_NOTICE_SHINGLE]].hash,
                               ROTATION * TP_NOTICE_SHINGLE);
            run = (run + 1) * (word->count >= least);
            if (run < TP_NOTICE_SHINGLE)
                continue;
            size_t bit = hash & (bits - 1);
            if (met[bit / 8] >> bit % 8 & 1)
                count_shingle(sample, end + 1 - TP_NOTICE_SHINGLE, d, hash, least, &seen, &tallies,
                              shingles);
            met[bit / 8] |= 1 << bit % 8;
        }
    }
    return tp_names_ok(&seen, error) && tp_buffer_finish(&tallies, error) &&
           tp_names_ok(shingles, error);
}

/* What shingle_hash gives for the pattern's words. A shingle of one word is that, in hexadecimal.
 */
static uint64_t pattern_hash(const char *pattern)
{
    if (!strchr(pattern, ' '))
        return g_ascii_strtoull(pattern, NULL, 16);
    uint64_t hash = 0;
    for (const char *key = pattern; *key; key += *key == ' ') {
        const size_t length = strcspn(key, " ");
        hash = rotate(hash, ROTATION) ^ tp_hash(key, length, 0);
        key += length;
    }
    return hash;
}

gboolean tp_hash_notices(tp_names *shingles, GError **error)
{
    g_auto(tp_names) patterns = *shingles;
    *shingles = (tp_names){0};
    for (uint32_t s = 0; s < patterns.count; s++) {
        char digits[2 * sizeof(uint64_t) + 1];
        g_snprintf(digits, sizeof digits, "%016" G_GINT64_MODIFIER "x",
                   pattern_hash(tp_name(&patterns, s)));
        tp_names_add_text(shingles, digits);
    }
    return tp_names_sort(shingles, error);
}

tp_notice_filter *tp_notice_filter_new(const tp_names *shingles, const tp_word_index *word_index,
                                       GError **error)
{
    g_autoptr(tp_notice_filter) filter = g_new0(tp_notice_filter, 1);
    filter->word_index = word_index;
    for (uint32_t s = 0; s < shingles->count; s++) {
        const char *pattern = tp_name(shingles, s);
        uint32_t words[TP_LONGEST_PATTERN];
        if (!strchr(pattern, ' ')) /* a hash could be of any words */
            memset(filter->sieve, 1, sizeof filter->sieve);
        else if (tp_pattern_words(word_index, pattern, words) == TP_NOTICE_SHINGLE)
            for (size_t i = 0; i < TP_NOTICE_SHINGLE; i++)
                filter->sieve[words[i] % sizeof filter->sieve] = 1;
        const uint64_t hash = pattern_hash(pattern);
        tp_names_add(&filter->hashes, (const char *)&hash, sizeof hash);
    }
    return tp_names_ok(&filter->hashes, error) ? g_steal_pointer(&filter) : NULL;
}

void tp_notice_filter_free(tp_notice_filter *filter)
{
    if (filter)
        tp_names_clear(&filter->hashes);
    g_free(filter);
}

const tp_token *tp_blank_notices(const tp_notice_filter *filter, const tp_token *tokens,
                                 size_t count, tp_buffer *scratch)
{
    const tp_word_index *word_index = filter->word_index;
    scratch->length = 0;
    for (size_t end = 0, run = 0; filter->hashes.count && end < count; end++) {
        run = (run + 1) * filter->sieve[tp_word_of(word_index, tokens[end]) % sizeof filter->sieve];
        if (run < TP_NOTICE_SHINGLE)
            continue;
        uint64_t hash = shingle_hash(word_index, tokens + end + 1 - TP_NOTICE_SHINGLE);
        if (tp_names_find(&filter->hashes, (const char *)&hash, sizeof hash) == TP_NONE)
            continue;
        if (!scratch->length)
            tp_put_bytes(scratch, tokens, count * sizeof *tokens);
        for (size_t i = end + 1 - TP_NOTICE_SHINGLE; scratch->length && i <= end; i++)
            tp_items(scratch, tp_token)[i] &= ~(tp_token)TP_SPELLING_MASK;
    }
    const tp_token *blanked = tp_items(scratch, tp_token);
    return scratch->length &&
                   count_kind(word_index, blanked, count, TP_WORD_CONTENT) >= TP_NOTICE_LEAST_LEFT
               ? blanked
               : tokens;
}
