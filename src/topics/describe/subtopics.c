#include "topics/describe/subtopics.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/parallel.h"
#include "base/tuning.h"
#include "topics/describe/division.h"

/* Room to compare one row after another with centres. */
typedef struct {
    const tp_weighting *weighting;
    const tp_sparse *counts;
    tp_weighted_row room;
    float *spread; /* by term; all 0 between rows */
} matcher;

static gboolean start_matcher(const tp_weighting *weighting, const tp_sparse *counts, matcher *self,
                              GError **error)
{
    *self = (matcher){weighting, counts, .spread = tp_new0(float, counts->columns, error)};
    return self->spread && tp_weighted_row_init(counts, &self->room, error);
}

static void clear_matcher(matcher *self)
{
    tp_weighted_row_clear(&self->room);
    g_free(self->spread);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(matcher, clear_matcher)

/* From 1, or 0 if the row shares no term with any. */
static uint8_t nearest_subtopic(matcher *self, const tp_topic *topic, size_t row)
{
    const tp_sparse *x = tp_weigh_row(self->weighting, TP_FORM_X, self->counts, row, &self->room);
    for (size_t cell = 0; cell < x->starts[1]; cell++)
        self->spread[x->indices[cell]] = x->values[cell];
    uint8_t nearest = 0;
    float best = 0;
    for (size_t s = 0; s < topic->subtopic_count; s++) {
        const tp_topic *own = &topic->subtopics[s];
        float product = 0;
        for (const tp_centre_term *at = own->centre; at < own->centre + own->centre_count; at++)
            product += at->weight * self->spread[at->term];
        nearest = product > best ? s + 1 : nearest;
        best = MAX(best, product);
    }
    for (size_t cell = 0; cell < x->starts[1]; cell++)
        self->spread[x->indices[cell]] = 0;
    return nearest;
}

static int larger_first(const void *one, const void *other)
{
    const tp_topic *a = one, *b = other;
    return a->size != b->size ? (a->size < b->size ? 1 : -1) : (int)a->subtopic - (int)b->subtopic;
}

/* Orders the subtopics by the rows that their centres draw, and drops those that draw too few. */
static void settle_subtopics(matcher *self, const uint32_t *rows, size_t count, tp_topic *topic)
{
    for (size_t before = 0; topic->subtopic_count != before;) {
        before = topic->subtopic_count;
        for (size_t s = 0; s < before; s++) {
            topic->subtopics[s].size = 0;
            topic->subtopics[s].subtopic = s;
        }
        for (size_t i = 0; i < count; i++) {
            const uint8_t nearest = nearest_subtopic(self, topic, rows[i]);
            if (nearest)
                topic->subtopics[nearest - 1].size++;
        }
        qsort(topic->subtopics, before, sizeof *topic->subtopics, larger_first);
        while (topic->subtopic_count == 1 ||
               (topic->subtopic_count &&
                topic->subtopics[topic->subtopic_count - 1].size < tp_least_subtopic(count)))
            g_free(topic->subtopics[--topic->subtopic_count].centre);
    }
}

gboolean tp_find_subtopics(tp_context *context, const tp_lexicon *lexicon,
                           const tp_weighting *weighting, const tp_sparse *counts,
                           const uint32_t *rows, size_t count, tp_topic *topic, GError **error)
{
    g_auto(matcher) self = {0};
    count = MIN(count, TP_SUBTOPIC_LEARNING_ROWS);
    if (!tp_divide_topic(context, lexicon, weighting, counts, rows, count, topic, error) ||
        !start_matcher(weighting, counts, &self, error))
        return FALSE;
    settle_subtopics(&self, rows, count, topic);
    return TRUE;
}

typedef struct {
    const tp_weighting *weighting;
    const tp_topics *topics;
    const tp_placement *rows;
    uint8_t *found; /* by row */
} placing;

static gboolean place_block(void *data, size_t first, const tp_sparse *rows, int worker,
                            GError **error)
{
    const placing *self = data;
    g_auto(matcher) own = {0};
    if (!start_matcher(self->weighting, rows, &own, error))
        return FALSE;
    for (size_t i = 0; i < rows->rows; i++) {
        const tp_placement *row = &self->rows[first + i];
        const tp_topic *topic =
            row->subtopic ? NULL : tp_topic_numbered(self->topics, row->topics[0]);
        self->found[first + i] =
            topic && topic->subtopic_count ? nearest_subtopic(&own, topic, i) : row->subtopic;
    }
    return TRUE;
}

/* Of its topic's subtopics, the one with most of its words. */
static uint8_t leading_subtopic(const tp_counts *counts, const tp_placement *rows, size_t begin,
                                size_t end, uint32_t topic)
{
    size_t words[TP_MOST_SUBTOPICS + 1] = {0};
    for (size_t row = begin; row < end; row++)
        if (rows[row].topics[0] == topic && rows[row].subtopic)
            words[rows[row].subtopic] += MAX(counts->passages[row].words, 1);
    uint8_t leading = 0;
    for (size_t s = 1; s <= TP_MOST_SUBTOPICS; s++)
        leading = words[s] > words[leading] ? s : leading;
    return leading;
}

gboolean tp_place_in_subtopics(tp_context *context, const tp_dataset *data,
                               const tp_weighting *weighting, const tp_topics *topics,
                               tp_placement *rows, tp_placement *documents, GError **error)
{
    const tp_counts *counts = data->counts;
    const size_t bytes = (counts->rows + 3) / 4 * 4; /* tp_all_complete takes whole words */
    g_autofree uint8_t *found = tp_new0(uint8_t, bytes, error);
    if (!found ||
        !tp_counts_each_own_block(context, counts, place_block,
                                  &(placing){weighting, topics, rows, found}, error) ||
        !tp_all_complete(found, bytes, error))
        return FALSE;
    for (size_t row = 0; row < counts->rows; row++)
        rows[row].subtopic = found[row];
    for (size_t row = 0, end = 0; row < counts->rows; row = end) {
        tp_placement *document = &documents[counts->passages[row].document];
        end = tp_document_end(counts, row);
        document->subtopic = leading_subtopic(counts, rows, row, end, document->topics[0]);
    }
    return TRUE;
}

tp_classifier *tp_subtopic_classifier(tp_context *context, const tp_weighting *weighting,
                                      const tp_topic *topic, uint32_t subtopic, GError **error)
{
    tp_dense *h = tp_dense_new(weighting->term_count, topic->subtopic_count, error);
    for (size_t s = 0; h && s < topic->subtopic_count; s++) {
        const tp_topic *own = &topic->subtopics[s];
        for (size_t i = 0; i < own->centre_count; i++)
            tp_dense_row(h, own->centre[i].term)[s] = own->centre[i].weight;
    }
    tp_classifier *classifier =
        h ? tp_classifier_new(context, weighting, TP_FIT_NEAREST, h, error) : NULL;
    for (size_t s = 0; classifier && s < topic->subtopic_count; s++)
        classifier->components[s].topic = s + 1 == subtopic ? 2 : 1;
    return classifier;
}
