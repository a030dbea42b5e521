#include "topics/describe/mesh.h"

#include <errno.h>
#include <math.h>

#include "base/memory.h"
#include "text/corpus/headings.h"
#include "topics/groups.h"
#include "topics/trends/distinct.h"

enum {
    SHOWN = 8,
    LEAST_DOCUMENTS = 2,
    MOST_DOCUMENTS = 200000, /* past this, a part of them tells as much */
};

typedef struct {
    const tp_corpus *corpus;
    const tp_placement *documents;
    const tp_topics *topics;
    tp_names skipped;
    tp_distinct headings;
    tp_buffer uses,
        use_topics;   /* uint32_t each: a heading, and the place of its document's topic */
    size_t *carriers; /* by topic, then in all: the documents that have any heading */
    uint32_t document, topic;
} survey;

static void add_use(void *data, const char *text, size_t length)
{
    survey *self = data;
    const uint32_t key = tp_distinct_add(&self->headings, text, length);
    if (key == TP_NONE) {
        self->uses.failure = ENOMEM;
        return;
    }
    if (!tp_distinct_see(&self->headings, key, self->document))
        return;
    tp_push(&self->uses, uint32_t, key);
    tp_put_bytes(&self->use_topics, &self->topic, sizeof self->topic);
}

static gboolean add_record(void *data, size_t document, const tp_record *record, GError **error)
{
    survey *self = data;
    const tp_topic *topic = tp_topic_numbered(self->topics, self->documents[document].topics[0]);
    const size_t before = self->uses.length,
                 parts = self->corpus->document_count / MOST_DOCUMENTS + 1;
    if (!topic || self->corpus->documents[document].hash % parts)
        return TRUE;
    self->document = document;
    self->topic = topic - self->topics->items;
    tp_each_heading(record, &self->skipped, add_use, self);
    self->carriers[self->topic] += self->uses.length > before;
    self->carriers[self->topics->count] += self->uses.length > before;
    return tp_buffer_finish(&self->uses, error) && tp_buffer_finish(&self->use_topics, error);
}

/* `tallies` has a zero for each heading, and is left so. */
static void choose(const survey *self, uint32_t *tallies, const uint32_t *uses, size_t count,
                   size_t carriers, tp_topic *topic)
{
    const uint32_t *keys = tp_items(&self->uses, uint32_t);
    struct {
        double score;
        const char *text;
        uint32_t documents;
    } best[SHOWN + 1];
    size_t found = 0;
    for (size_t i = 0; i < count; i++)
        tallies[keys[uses[i]]]++;
    for (size_t i = 0; i < count; i++) {
        const uint32_t key = keys[uses[i]], inside = tallies[key];
        tallies[key] = 0;
        if (inside < LEAST_DOCUMENTS)
            continue;
        const double q = tp_distinct_documents(&self->headings, key) /
                         (double)self->carriers[self->topics->count];
        const double score = inside * log(inside / (double)carriers / q);
        const char *text = tp_distinct_label(&self->headings, key);
        size_t place = found;
        for (; score > 0 && place > 0 &&
               (score > best[place - 1].score ||
                (score == best[place - 1].score && strcmp(text, best[place - 1].text) < 0));
             place--)
            best[place] = best[place - 1];
        best[place].score = score;
        best[place].text = text;
        best[place].documents = inside;
        found += score > 0 && found < SHOWN;
    }
    topic->headings = g_new(tp_heading, found);
    for (; topic->heading_count < found; topic->heading_count++)
        topic->headings[topic->heading_count] = (tp_heading){
            g_strdup(best[topic->heading_count].text), best[topic->heading_count].documents};
}

gboolean tp_choose_headings(tp_context *context, const tp_corpus *corpus,
                            const tp_placement *documents, tp_topics *topics, GError **error)
{
    g_autofree size_t *carriers = g_new0(size_t, topics->count + 1);
    survey self = {corpus, documents, topics, .carriers = carriers};
    tp_check_tags(&self.skipped);
    g_autoptr(tp_groups) groups =
        tp_corpus_each_record(context, corpus, add_record, &self, error)
            ? tp_groups_new(tp_items(&self.use_topics, uint32_t), tp_count(&self.uses, uint32_t),
                            topics->count, error)
            : NULL;
    g_autofree uint32_t *tallies =
        groups ? tp_new0(uint32_t, tp_distinct_count(&self.headings), error) : NULL;
    for (size_t t = 0; tallies && t < topics->count; t++)
        choose(&self, tallies, tp_group_rows(groups, t), tp_group_size(groups, t), carriers[t],
               &topics->items[t]);
    tp_names_clear(&self.skipped);
    tp_distinct_clear(&self.headings);
    tp_buffer_clear(&self.uses);
    tp_buffer_clear(&self.use_topics);
    return tallies != NULL;
}
