#include "topics/describe/describe.h"

#include <math.h>

#include "base/memory.h"
#include "base/parallel.h"
#include "topics/describe/coherence.h"
#include "topics/describe/hierarchy.h"
#include "topics/describe/keywords.h"
#include "topics/describe/mesh.h"
#include "topics/groups.h"

enum {
    LEAST_ROWS = 100000, /* a sample of this size gives the same keywords as the whole */
    ROWS_A_TOPIC = 1000,
};

typedef struct {
    tp_context *context;
    const tp_description *from;
    tp_topics *topics;
    const tp_sparse *counts;
    const uint32_t *labels; /* by row of the sample: its topic's place */
    const tp_groups *members;
    tp_background background;
} describing;

static tp_topics *list_topics(const tp_description *from)
{
    uint32_t last = 0;
    for (size_t a = 0; a < from->component_count; a++)
        last = MAX(last, from->components[a].topic);
    tp_topics *topics = g_new0(tp_topics, 1);
    topics->items = g_new0(tp_topic, last);
    for (uint32_t number = 1; number <= last; number++) {
        float parts = 0, steadiness = 0;
        for (size_t a = 0; a < from->component_count; a++) {
            parts += from->components[a].topic == number;
            steadiness += from->components[a].topic == number ? from->components[a].steadiness : 0;
        }
        if (parts)
            topics->items[topics->count++] =
                (tp_topic){.number = number, .typical = TP_NONE, .steadiness = steadiness / parts};
    }
    return topics;
}

static gboolean is_more_typical(const tp_description *from, size_t row, size_t than)
{
    const float own = tp_typicality(&from->rows[row]), other = tp_typicality(&from->rows[than]);
    return own != other
               ? own > other
               : tp_row_document(from->data, row)->hash < tp_row_document(from->data, than)->hash;
}

static void count_members(const tp_description *from, tp_topics *topics)
{
    for (size_t row = 0; row < from->data->counts->rows; row++) {
        tp_topic *topic = (tp_topic *)tp_topic_numbered(topics, from->rows[row].topics[0]);
        if (topic && (!topic->size++ || is_more_typical(from, row, topic->typical)))
            topic->typical = row;
    }
    for (size_t i = 0; i < from->data->corpus->document_count; i++) {
        tp_topic *topic = (tp_topic *)tp_topic_numbered(topics, from->documents[i].topics[0]);
        if (topic)
            topic->documents++;
    }
}

static gboolean find_keywords(void *data, size_t place, int worker, GError **error)
{
    const describing *self = data;
    tp_topic *topic = &self->topics->items[place];
    const size_t size = tp_group_size(self->members, place);
    const size_t most = MAX(self->from->keywords, TP_KEYWORD_CANDIDATES);
    g_autofree uint32_t *frequencies = tp_new0(uint32_t, self->counts->columns, error);
    if (!frequencies)
        return FALSE;
    tp_add_frequencies(self->counts, tp_group_rows(self->members, place), size, frequencies);
    topic->keywords = g_new(tp_keyword, most);
    topic->keyword_count =
        tp_choose_keywords(&self->background, frequencies, size, most, topic->keywords);
    return TRUE;
}

/* Given names are set first, and the others lengthened until they differ from all before. */
static void name_topics(const tp_description *from, tp_topics *topics)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    const GPtrArray *given = from->given_names;
    tp_topic *const end = topics->items + topics->count;
    for (tp_topic *topic = topics->items; given && topic < end; topic++)
        if (topic->number < given->len && given->pdata[topic->number])
            g_hash_table_add(taken, topic->name = g_strdup(given->pdata[topic->number]));
    for (tp_topic *topic = topics->items; topic < end; topic++) {
        for (size_t extra = 0; !topic->name; extra++) {
            g_autofree char *name =
                extra < topic->keyword_count
                    ? tp_name_from_keywords(from->data->lexicon, topic->keywords,
                                            topic->keyword_count, extra)
                    : g_strdup_printf("topic %u", topic->number);
            if (extra >= topic->keyword_count || !g_hash_table_contains(taken, name))
                g_hash_table_add(taken, topic->name = g_steal_pointer(&name));
        }
    }
}

/* These three fill in different parts of the topics. */
static gboolean describe_part(void *data, size_t part, int worker, GError **error)
{
    describing *self = data;
    const tp_description *from = self->from;
    switch (part) {
    case 0: /* it reads every record, for results that only the first rank writes */
        return tp_mpi_rank() || tp_choose_headings(self->context, from->data->corpus,
                                                   from->documents, self->topics, error);
    case 1:
        return tp_grow_hierarchy(self->context, &self->background, self->counts, self->labels,
                                 self->members, self->topics, error);
    default:
        return tp_parallel(self->context, self->topics->count, find_keywords, self, error) &&
               tp_order_by_coherence(self->context, self->counts, self->topics, error);
    }
}

tp_topics *tp_describe(tp_context *context, const tp_description *from, GError **error)
{
    tp_progress(context, "Choosing keywords", -1);
    g_autoptr(tp_topics) topics = list_topics(from);
    count_members(from, topics);
    g_autoptr(tp_sample) sample = tp_sample_new(
        context, from->data,
        (tp_sampling){0, MAX(LEAST_ROWS, ROWS_A_TOPIC * topics->count), SIZE_MAX}, error);
    if (!sample)
        return NULL;
    const tp_sparse *counts = sample->counts;
    g_autofree uint32_t *labels = tp_new(uint32_t, counts->rows, error);
    g_autofree uint32_t *frequencies = tp_new0(uint32_t, counts->columns, error);
    if (!labels || !frequencies)
        return NULL;
    for (size_t i = 0; i < counts->rows; i++) {
        const tp_topic *topic = tp_topic_numbered(topics, from->rows[sample->rows[i]].topics[0]);
        labels[i] = topic ? (uint32_t)(topic - topics->items) : TP_NONE;
    }
    for (size_t cell = 0; cell < counts->starts[counts->rows]; cell++)
        frequencies[counts->indices[cell]]++;
    g_autoptr(tp_groups) members = tp_groups_new(labels, counts->rows, topics->count, error);
    describing self = {context,
                       from,
                       topics,
                       counts,
                       labels,
                       members,
                       {from->data->lexicon, from->weighting, frequencies, counts->rows}};
    if (!members || !tp_parallel(context, 3, describe_part, &self, error))
        return NULL;
    name_topics(from, topics);
    for (size_t t = 0; t < topics->count; t++)
        topics->items[t].keyword_count = MIN(topics->items[t].keyword_count, from->keywords);
    return g_steal_pointer(&topics);
}
