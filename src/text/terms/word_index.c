#include "text/terms/word_index.h"

#include "base/hash.h"
#include "base/memory.h"
#include "text/language/korean.h"
#include "text/language/language.h"

enum {
    SPELLINGS_A_TASK = 4096,
};

typedef struct {
    const tp_corpus *corpus;
    const tp_spelling_rules *rules;
    tp_buffer *keys; /* for each task: a kind, a key and a NUL for each of its spellings */
    uint64_t small_letter_odds;
} spelling_job;

static gboolean spell_range(void *data, size_t task, int worker, GError **error)
{
    const spelling_job *job = data;
    const tp_names *spellings = &job->corpus->spellings;
    g_autoptr(tp_normaliser) normaliser = tp_normaliser_new(job->rules, error);
    if (!normaliser)
        return FALSE;
    tp_buffer keys = {0};
    size_t end = MIN(spellings->count, (task + 1) * SPELLINGS_A_TASK);
    for (uint32_t i = task * SPELLINGS_A_TASK; i < end && !keys.failure; i++) {
        size_t kind_at = keys.length;
        tp_put_char(&keys, 0);
        tp_word_kind kind = tp_word_key(normaliser, tp_name(spellings, i), &keys);
        tp_put_char(&keys, '\0');
        if (!keys.failure)
            keys.data[kind_at] = (char)kind;
    }
    job->keys[task] = keys;
    return tp_buffer_finish(&keys, error);
}

/* Ranks a word's spellings as labels. Sentences and titles capitalise any word, so a spelling in
 * lower case counts for more. */
static uint64_t label_score(const spelling_job *job, uint32_t spelling)
{
    const tp_corpus *corpus = job->corpus;
    const char *text = tp_name(&corpus->spellings, spelling);
    if (*text == TP_ALL_CAPS)
        return 0;
    gboolean titled = !tp_is_hangul(text) && g_unichar_isupper(g_utf8_get_char(text)) &&
                      !g_unichar_isupper(g_utf8_get_char(g_utf8_next_char(text)));
    return corpus->spelling_counts[spelling] * (titled ? 1 : job->small_letter_odds);
}

static gboolean shows_better(const spelling_job *job, uint32_t spelling, uint32_t rival)
{
    const tp_corpus *corpus = job->corpus;
    uint64_t own = label_score(job, spelling), other = label_score(job, rival);
    return own != other ? own > other
                        : strcmp(tp_name(&corpus->spellings, spelling),
                                 tp_name(&corpus->spellings, rival)) < 0;
}

static gboolean group_by_key(tp_word_index *word_index, const spelling_job *job, GError **error)
{
    const tp_corpus *corpus = job->corpus;
    const char *entry = NULL;
    for (uint32_t i = 0; i < corpus->spellings.count; i++) {
        if (i % SPELLINGS_A_TASK == 0)
            entry = job->keys[i / SPELLINGS_A_TASK].data;
        const char *key = entry + 1;
        size_t length = strlen(key);
        uint32_t known = word_index->keys.count,
                 number = tp_names_add(&word_index->keys, key, length);
        if (number == TP_NONE)
            return tp_fail_memory(error);
        tp_word *word = &word_index->words[number];
        if (number == known)
            *word = (tp_word){tp_hash(key, length, 0), 0, i, (tp_word_kind)*entry};
        else if (shows_better(job, i, word->spelling))
            word->spelling = i;
        word->count += corpus->spelling_counts[i];
        word_index->word_of_spelling[i] = number;
        entry = key + length + 1;
    }
    return TRUE;
}

tp_word_index *tp_word_index_new(tp_context *context, const tp_corpus *corpus,
                                 const tp_spelling_rules *rules, GError **error)
{
    size_t count = corpus->spellings.count;
    size_t tasks = (count + SPELLINGS_A_TASK - 1) / SPELLINGS_A_TASK;
    g_autoptr(tp_word_index) word_index = g_new0(tp_word_index, 1);
    word_index->words = tp_new(tp_word, count, error);
    word_index->word_of_spelling = tp_new(uint32_t, count, error);
    spelling_job job = {corpus, rules, g_new0(tp_buffer, tasks),
                        tp_language_has(rules->language, TP_CAPITALISES_NOUNS) ? 1 : 3};
    gboolean done = word_index->words && word_index->word_of_spelling &&
                    tp_parallel(context, tasks, spell_range, &job, error) &&
                    group_by_key(word_index, &job, error);
    for (size_t i = 0; i < tasks; i++)
        tp_buffer_clear(&job.keys[i]);
    g_free(job.keys);
    return done ? g_steal_pointer(&word_index) : NULL;
}

void tp_word_index_free(tp_word_index *word_index)
{
    if (!word_index)
        return;
    tp_names_clear(&word_index->keys);
    g_free(word_index->words);
    g_free(word_index->word_of_spelling);
    g_free(word_index);
}

const char *tp_pattern_of(const tp_word_index *word_index, const tp_token *tokens, size_t count,
                          tp_buffer *pattern)
{
    pattern->length = 0;
    for (size_t i = 0; i < count; i++) {
        if (i)
            tp_put_char(pattern, ' ');
        tp_put(pattern, tp_name(&word_index->keys, tp_word_of(word_index, tokens[i])));
    }
    return tp_buffer_text(pattern);
}

size_t tp_pattern_words(const tp_word_index *word_index, const char *pattern,
                        uint32_t words[TP_LONGEST_PATTERN])
{
    for (size_t count = 0; count < TP_LONGEST_PATTERN; count++) {
        size_t length = strcspn(pattern, " ");
        words[count] = tp_names_find(&word_index->keys, pattern, length);
        if (words[count] == TP_NONE)
            return 0;
        if (!pattern[length])
            return count + 1;
        pattern += length + 1;
    }
    return 0;
}
