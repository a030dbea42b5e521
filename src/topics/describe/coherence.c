#include "topics/describe/coherence.h"

#include <math.h>

#include "base/kernel.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "base/tuning.h"

enum {
    MOST_NEEDED = 3, /* keywords that a rule may ask of a row */
};

/* For each candidate, the set of rows that hold it. */
typedef struct {
    tp_topics *topics;
    size_t rows, words;
    const uint32_t *places; /* by term */
    const uint64_t *sets;
    const uint64_t *members; /* for each topic, the set of its rows */
} occurrences;

TP_KERNEL static double count_shared(const occurrences *self, uint32_t term, uint32_t other)
{
    const uint64_t *a = self->sets + self->places[term] * self->words;
    const uint64_t *b = self->sets + self->places[other] * self->words;
    size_t shared = 0;
    for (size_t i = 0; i < self->words; i++)
        shared += (size_t)__builtin_popcountll(a[i] & b[i]);
    return (double)shared;
}

static double npmi(double both, double one, double other, double rows)
{
    if (both == 0 || both == rows)
        return both ? 1 : -1;
    return log(both * rows / one / other) / log(rows / both);
}

typedef struct {
    tp_keyword keyword;
    double rows, npmi_sum;
} candidate;

static double merit(const candidate *own, size_t chosen)
{
    return own->keyword.score * exp(tp_coherence_weight * own->npmi_sum / (double)chosen);
}

static void order_keywords(const occurrences *self, tp_topic *topic)
{
    const size_t count = MIN(topic->keyword_count, TP_KEYWORD_CANDIDATES);
    const size_t judged = MIN(count, TP_JUDGED_KEYWORDS);
    candidate list[TP_KEYWORD_CANDIDATES];
    for (size_t i = 0; i < count; i++)
        list[i] = (candidate){topic->keywords[i],
                              count_shared(self, topic->keywords[i].term, topic->keywords[i].term)};
    double sum = 0;
    for (size_t place = 0; place < judged; place++) {
        size_t best = place;
        for (size_t i = place + 1; place >= TP_UNMOVED_KEYWORDS && i < count; i++)
            best = merit(&list[i], place) > merit(&list[best], place) ? i : best;
        const candidate next = list[best];
        memmove(list + place + 1, list + place, (best - place) * sizeof *list);
        list[place] = next;
        sum += next.npmi_sum;
        for (candidate *other = list + place + 1; other < list + count; other++)
            other->npmi_sum += npmi(count_shared(self, next.keyword.term, other->keyword.term),
                                    next.rows, other->rows, (double)self->rows);
    }
    /* The places keep their scores, which therefore still descend. */
    for (size_t i = 0; i < count; i++) {
        list[i].keyword.score = topic->keywords[i].score;
        topic->keywords[i] = list[i].keyword;
    }
    topic->coherence = judged > 1 ? (float)(2 * sum / (double)(judged * (judged - 1))) : NAN;
}

/* The best F1 score among the rules "a row is in the topic if it holds at least m of the first n
 * keywords". Unlike coherence, it does not need texts long enough to hold several. */
TP_KERNEL static float measure_clarity(const occurrences *self, size_t place)
{
    const tp_topic *topic = &self->topics->items[place];
    const size_t count = MIN(topic->keyword_count, TP_JUDGED_KEYWORDS);
    uint32_t picked[TP_JUDGED_KEYWORDS][MOST_NEEDED] = {0},
             right[TP_JUDGED_KEYWORDS][MOST_NEEDED] = {0};
    uint32_t size = 0;
    for (size_t i = 0; i < self->words; i++) {
        const uint64_t members = self->members[place * self->words + i];
        uint64_t at_least[MOST_NEEDED + 1] = {UINT64_MAX};
        size += (uint32_t)__builtin_popcountll(members);
        for (size_t n = 0; n < count; n++) {
            const uint64_t holders =
                self->sets[self->places[topic->keywords[n].term] * self->words + i];
            for (size_t m = MOST_NEEDED; m > 0; m--) {
                at_least[m] |= at_least[m - 1] & holders;
                picked[n][m - 1] += (uint32_t)__builtin_popcountll(at_least[m]);
                right[n][m - 1] += (uint32_t)__builtin_popcountll(at_least[m] & members);
            }
        }
    }
    float best = 0;
    for (size_t n = 0; size && n < count; n++)
        for (size_t m = 0; m < MOST_NEEDED; m++)
            best = MAX(best, 2.F * (float)right[n][m] / (float)(picked[n][m] + size));
    return size ? best : NAN;
}

static void order_range(void *data, size_t begin, size_t end, int worker)
{
    const occurrences *self = data;
    for (size_t t = begin; t < end; t++) {
        order_keywords(self, &self->topics->items[t]);
        self->topics->items[t].clarity = measure_clarity(self, t);
    }
}

gboolean tp_order_by_coherence(tp_context *context, const tp_sparse *counts, const uint32_t *labels,
                               tp_topics *topics, GError **error)
{
    const size_t rows = MIN(counts->rows, TP_COHERENCE_ROWS), words = (rows + 63) / 64;
    g_autofree uint32_t *places = tp_new0(uint32_t, counts->columns, error); /* 0 for the others */
    uint32_t count = 1;
    for (const tp_topic *topic = topics->items; places && topic < topics->items + topics->count;
         topic++)
        for (size_t i = 0; i < MIN(topic->keyword_count, TP_KEYWORD_CANDIDATES); i++)
            if (!places[topic->keywords[i].term])
                places[topic->keywords[i].term] = count++;
    g_autofree uint64_t *sets =
        places ? tp_new0(uint64_t, (count + topics->count) * words, error) : NULL;
    if (!sets)
        return FALSE;
    for (size_t row = 0; row < rows; row++)
        for (size_t cell = counts->starts[row]; cell < counts->starts[row + 1]; cell++)
            sets[places[counts->indices[cell]] * words + row / 64] |= 1ULL << row % 64;
    uint64_t *members = sets + count * words;
    for (size_t row = 0; row < rows; row++)
        if (labels[row] != TP_NONE)
            members[labels[row] * words + row / 64] |= 1ULL << row % 64;
    return tp_parallel_ranges(context, topics->count, 4, order_range,
                              &(occurrences){topics, rows, words, places, sets, members}, error);
}

double tp_mean_coherence(const tp_topics *topics)
{
    double sum = 0, count = 0;
    for (const tp_topic *topic = topics->items; topic < topics->items + topics->count; topic++) {
        sum += isnan(topic->coherence) ? 0 : topic->coherence;
        count += !isnan(topic->coherence);
    }
    return sum / count;
}

double tp_keyword_diversity(const tp_topics *topics)
{
    g_autoptr(GHashTable) distinct = g_hash_table_new(g_int_hash, g_int_equal);
    double count = 0;
    for (const tp_topic *topic = topics->items; topic < topics->items + topics->count; topic++)
        for (size_t i = 0; i < MIN(topic->keyword_count, TP_JUDGED_KEYWORDS); i++, count++)
            g_hash_table_add(distinct, &topic->keywords[i].term);
    return g_hash_table_size(distinct) / count;
}
