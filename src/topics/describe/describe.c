#include "topics/describe/describe.h"

#include <math.h>

#include "base/memory.h"
#include "base/parallel.h"
#include "base/tuning.h"
#include "topics/describe/coherence.h"
#include "topics/describe/hierarchy.h"
#include "topics/describe/subtopics.h"
#include "topics/describe/themes.h"
#include "topics/groups.h"
#include "topics/names/names.h"

/* Arrays by topic go by its place. */
typedef struct {
    tp_context *context;
    const tp_description *from;
    tp_topics *topics;
    tp_sample *sample;
    uint32_t *labels;               /* by row of the sample: its topic's place */
    tp_groups *members, *documents; /* each topic's rows of the sample, and its documents */
    tp_heading_index headings;
    tp_naming naming;
    tp_census all;
    gboolean *is_unchanged; /* by topic: it keeps its earlier subtopics */
    tp_proposal *proposals; /* by topic and then by theme */
} describing;

static void clear_describing(describing *self)
{
    for (size_t i = 0; i < 2 * self->topics->count; i++)
        tp_proposal_clear(&self->proposals[i]);
    g_free(self->proposals);
    g_free(self->is_unchanged);
    tp_census_clear(&self->all);
    tp_heading_index_clear(&self->headings);
    tp_groups_free(self->members);
    tp_groups_free(self->documents);
    g_free(self->labels);
    tp_sample_free(self->sample);
}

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

static void count_row(const tp_description *from, size_t row, const tp_topic *found)
{
    tp_topic *topic = (tp_topic *)found;
    if (topic && (!topic->size++ || is_more_typical(from, row, topic->typical)))
        topic->typical = row;
}

static uint32_t place_of(const tp_topics *topics, const tp_placement *placement)
{
    const tp_topic *topic = tp_topic_numbered(topics, placement->topics[0]);
    return topic ? (uint32_t)(topic - topics->items) : TP_NONE;
}

static gboolean group_documents(describing *self, GError **error)
{
    const size_t count = self->from->data->corpus->document_count;
    g_autofree uint32_t *places = tp_new(uint32_t, count, error);
    for (size_t i = 0; places && i < count; i++)
        places[i] = place_of(self->topics, &self->from->documents[i]);
    self->documents = places ? tp_groups_new(places, count, self->topics->count, error) : NULL;
    for (size_t t = 0; self->documents && t < self->topics->count; t++)
        self->topics->items[t].documents = tp_group_size(self->documents, t);
    return self->documents != NULL;
}

static gboolean draw_sample(describing *self, GError **error)
{
    const tp_description *from = self->from;
    const tp_sampling plan = {
        0, MAX(TP_KEYWORD_LEAST_ROWS, TP_KEYWORD_ROWS_A_TOPIC * self->topics->count), SIZE_MAX};
    if (!(self->sample = tp_sample_new(self->context, from->data, plan, error)))
        return FALSE;
    const size_t rows = self->sample->counts->rows;
    if (!(self->labels = tp_new(uint32_t, rows, error)))
        return FALSE;
    for (size_t i = 0; i < rows; i++)
        self->labels[i] = place_of(self->topics, &from->rows[self->sample->rows[i]]);
    self->naming = (tp_naming){from->data, from->weighting, self->sample, &self->headings};
    return (self->members = tp_groups_new(self->labels, rows, self->topics->count, error)) != NULL;
}

/* Topics that an edit left alone take over their subtopics, and their rows' places in them. */
static void keep_unchanged(describing *self)
{
    const tp_description *from = self->from;
    const size_t rows = from->data->counts->rows;
    g_autofree guchar *has_changed = g_new0(guchar, G_MAXUINT16 + 1); /* by number */
    for (size_t row = 0; from->earlier_rows && row < rows; row++) {
        const uint16_t now = from->rows[row].topics[0], then = from->earlier_rows[row].topics[0];
        if (now != then)
            has_changed[now] = has_changed[then] = TRUE;
    }
    for (size_t row = 0; row < rows; row++)
        from->rows[row].subtopic = from->earlier_rows && !has_changed[from->rows[row].topics[0]]
                                       ? from->earlier_rows[row].subtopic
                                       : 0;
    for (size_t t = 0; from->earlier && t < self->topics->count; t++) {
        tp_topic *topic = &self->topics->items[t];
        const tp_topic *earlier = tp_topic_numbered(from->earlier, topic->number);
        if ((self->is_unchanged[t] = earlier && !has_changed[topic->number]))
            tp_copy_subtopics(earlier, topic);
    }
}

static gboolean has_nothing_moved(const describing *self)
{
    for (size_t t = 0; t < self->topics->count; t++)
        if (!self->is_unchanged[t])
            return FALSE;
    return self->from->earlier_rows && self->from->earlier->count == self->topics->count;
}

static gboolean group_topics(const describing *self, GError **error)
{
    if (has_nothing_moved(self)) {
        tp_copy_grouping(self->from->earlier, self->topics);
        return TRUE;
    }
    const tp_sparse *counts = self->sample->counts;
    g_autoptr(tp_weighted) y =
        tp_weighted_new(self->context, self->from->weighting, TP_FORM_Y, counts, error);
    g_autofree uint32_t *frequencies = y ? tp_new0(uint32_t, counts->columns, error) : NULL;
    if (!frequencies)
        return FALSE;
    for (size_t cell = 0; cell < counts->starts[counts->rows]; cell++)
        frequencies[counts->indices[cell]]++;
    const tp_background all = {self->from->data->lexicon, self->from->weighting, frequencies,
                               counts->rows};
    return tp_grow_hierarchy(self->context, &all, y, self->labels, self->members, self->topics,
                             error) &&
           tp_find_themes(self->context, y, self->labels, self->topics, error);
}

/* The first two tasks are long, and each of the others divides a topic. */
static gboolean find_levels(void *data, size_t task, int worker, GError **error)
{
    describing *self = data;
    const tp_description *from = self->from;
    if (task == 0)
        return tp_index_headings(self->context, from->data->corpus, from->documents,
                                 &self->headings, error) &&
               tp_take_census(&self->naming, self->members->rows,
                              self->members->starts[self->topics->count], &self->all, error);
    if (task == 1)
        return group_topics(self, error);
    const size_t place = task - 2;
    return self->is_unchanged[place] ||
           tp_find_subtopics(self->context, from->data->lexicon, from->weighting,
                             self->sample->counts, tp_group_rows(self->members, place),
                             tp_group_size(self->members, place), &self->topics->items[place],
                             error);
}

static void count_subtopics(const describing *self)
{
    const tp_description *from = self->from;
    for (tp_topic *topic = self->topics->items; topic < self->topics->items + self->topics->count;
         topic++) {
        for (uint32_t s = 0; s < topic->subtopic_count; s++) {
            tp_topic *own = &topic->subtopics[s];
            own->number = topic->number;
            own->theme = topic->theme;
            own->subtopic = s + 1;
            own->size = own->documents = 0;
            own->typical = TP_NONE;
            own->coherence = own->clarity = own->steadiness = NAN;
        }
    }
    for (size_t row = 0; row < from->data->counts->rows; row++)
        count_row(from, row, tp_subtopic_of(self->topics, &from->rows[row]));
    for (size_t i = 0; i < from->data->corpus->document_count; i++)
        if (from->documents[i].subtopic)
            ((tp_topic *)tp_subtopic_of(self->topics, &from->documents[i]))->documents++;
}

/* Gives a topic or subtopic up to `most` keywords, and its headings. */
static gboolean find_words(const describing *self, size_t place, const tp_census *group,
                           const tp_census *whole, size_t most, tp_topic *topic, GError **error)
{
    const tp_background background = tp_background_of(&self->naming, whole);
    topic->keywords = g_new(tp_keyword, most);
    topic->keyword_count =
        tp_choose_keywords(&background, group->terms, group->count, most, topic->keywords);
    return tp_choose_headings(&self->headings, self->from->documents,
                              tp_group_rows(self->documents, place),
                              tp_group_size(self->documents, place), topic, error);
}

/* A subtopic's keywords and name set it apart from its siblings. */
static gboolean describe_subtopics(const describing *self, size_t place, const tp_census *whole,
                                   GError **error)
{
    const tp_topic *topic = &self->topics->items[place];
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree uint32_t *rows = tp_new(uint32_t, whole->count, error);
    for (size_t s = 0; rows && s < topic->subtopic_count; s++) {
        tp_topic *own = &topic->subtopics[s];
        size_t count = 0;
        for (size_t i = 0; i < whole->count; i++)
            if (tp_holds(own, &self->from->rows[self->sample->rows[whole->rows[i]]]))
                rows[count++] = whole->rows[i];
        g_auto(tp_census) group = {0};
        if (!tp_take_census(&self->naming, rows, count, &group, error) ||
            !find_words(self, place, &group, whole, self->from->keywords, own, error))
            return FALSE;
        char label[TP_LABEL_SIZE];
        g_auto(tp_proposal) proposal = tp_propose_names(&self->naming, &group, whole);
        own->name = tp_take_name(taken, &proposal, "subtopic", tp_topic_label(own, label));
    }
    return rows != NULL;
}

static gboolean describe_topic(const describing *self, size_t place, GError **error)
{
    g_auto(tp_census) group = {0};
    if (!tp_take_census(&self->naming, tp_group_rows(self->members, place),
                        tp_group_size(self->members, place), &group, error))
        return FALSE;
    self->proposals[place] = tp_propose_names(&self->naming, &group, &self->all);
    return find_words(self, place, &group, &self->all,
                      MAX(self->from->keywords, TP_KEYWORD_CANDIDATES), &self->topics->items[place],
                      error) &&
           (self->is_unchanged[place] || describe_subtopics(self, place, &group, error));
}

static gboolean describe_theme(const describing *self, size_t place, GError **error)
{
    g_autofree uint32_t *rows = tp_new(uint32_t, self->all.count, error);
    size_t count = 0;
    for (uint32_t i = 0; rows && i < self->sample->counts->rows; i++)
        if (self->labels[i] != TP_NONE && self->topics->items[self->labels[i]].theme == place + 1)
            rows[count++] = i;
    g_auto(tp_census) group = {0};
    if (!rows || !tp_take_census(&self->naming, rows, count, &group, error))
        return FALSE;
    self->proposals[self->topics->count + place] =
        tp_propose_names(&self->naming, &group, &self->all);
    return TRUE;
}

static gboolean describe_group(void *data, size_t task, int worker, GError **error)
{
    const describing *self = data;
    return task < self->topics->count ? describe_topic(self, task, error)
                                      : describe_theme(self, task - self->topics->count, error);
}

/* Given names are set first, and the others differ from all before. */
static void name_topics(const describing *self)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    const GPtrArray *given = self->from->given_names;
    tp_topic *const first = self->topics->items, *const end = first + self->topics->count;
    char label[TP_LABEL_SIZE];
    for (tp_topic *topic = first; given && topic < end; topic++)
        if (topic->number < given->len && given->pdata[topic->number])
            g_hash_table_add(taken, topic->name = g_strdup(given->pdata[topic->number]));
    for (tp_topic *topic = first; topic < end; topic++)
        if (!topic->name)
            topic->name = tp_take_name(taken, &self->proposals[topic - first], "topic",
                                       tp_topic_label(topic, label));
}

/* The theme's topics, the largest first. The caller frees the array. */
static GPtrArray *list_theme(const tp_topics *topics, uint32_t theme)
{
    GPtrArray *members = g_ptr_array_new();
    for (tp_topic *topic = topics->items; topic < topics->items + topics->count; topic++) {
        if (topic->theme != theme)
            continue;
        int place = (int)members->len;
        while (place && ((const tp_topic *)members->pdata[place - 1])->size < topic->size)
            place--;
        g_ptr_array_insert(members, place, topic);
    }
    return members;
}

/* A theme of one topic has that topic's name, and any other has a name that no topic has. */
static void name_themes(const describing *self)
{
    const tp_topics *topics = self->topics;
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t t = 0; t < topics->count; t++)
        g_hash_table_add(taken, topics->items[t].name);
    for (uint32_t i = 0; i < topics->theme_count; i++) {
        g_autoptr(GPtrArray) members = list_theme(topics, i + 1);
        const tp_topic *const *largest = (const tp_topic *const *)members->pdata;
        tp_proposal *own = &self->proposals[topics->count + i];
        g_autofree char *label = g_strdup_printf("%u", i + 1);
        tp_name_after_topics(largest, members->len, own);
        topics->themes[i].name = members->len == 1 ? g_strdup(largest[0]->name)
                                                   : tp_take_name(taken, own, "theme", label);
    }
}

static gboolean describe(describing *self, GError **error)
{
    const tp_description *from = self->from;
    tp_topics *topics = self->topics;
    for (size_t row = 0; row < from->data->counts->rows; row++)
        count_row(from, row, tp_topic_numbered(topics, from->rows[row].topics[0]));
    keep_unchanged(self);
    if (!group_documents(self, error) || !draw_sample(self, error) ||
        !tp_parallel(self->context, 2 + topics->count, find_levels, self, error) ||
        !tp_place_in_subtopics(self->context, from->data, from->weighting, topics, from->rows,
                               from->documents, error))
        return FALSE;
    count_subtopics(self);
    if (!tp_parallel(self->context, topics->count + topics->theme_count, describe_group, self,
                     error) ||
        !tp_order_by_coherence(self->context, self->sample->counts, self->labels, topics, error))
        return FALSE;
    name_topics(self);
    name_themes(self);
    for (size_t t = 0; t < topics->count; t++)
        topics->items[t].keyword_count = MIN(topics->items[t].keyword_count, from->keywords);
    return TRUE;
}

tp_topics *tp_describe(tp_context *context, const tp_description *from, GError **error)
{
    tp_progress(context, "Choosing keywords", -1);
    g_autoptr(tp_topics) topics = list_topics(from);
    describing self = {context, from, topics, .is_unchanged = g_new0(gboolean, topics->count),
                       .proposals = g_new0(tp_proposal, 2 * topics->count)};
    const gboolean done = describe(&self, error);
    clear_describing(&self);
    return done ? g_steal_pointer(&topics) : NULL;
}
