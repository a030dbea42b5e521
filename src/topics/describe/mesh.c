#include "topics/describe/mesh.h"

#include <errno.h>
#include <math.h>

#include "base/memory.h"
#include "base/mpi/collective.h"
#include "text/corpus/headings.h"
#include "text/redaction/prose.h"

enum {
    SHOWN = 8,
    LEAST_DOCUMENTS = 2,
    LONGEST_TITLE = 200,     /* bytes that are kept */
    MOST_DOCUMENTS = 200000, /* past this, a part of them tells as much */
};

typedef struct {
    const tp_corpus *corpus;
    const tp_placement *documents;
    tp_heading_index *index;
    tp_names skipped;
    uint32_t document;
} survey;

static void add_use(void *data, const char *text, size_t length)
{
    const survey *self = data;
    tp_heading_index *index = self->index;
    const uint32_t key = tp_distinct_add(&index->headings, text, length);
    if (key == TP_NONE)
        index->uses.failure = ENOMEM;
    else if (tp_distinct_see(&index->headings, key, self->document))
        tp_push(&index->uses, uint32_t, key);
}

static void add_title(tp_heading_index *index, size_t document, const char *title)
{
    const size_t length = MIN(strlen(title), LONGEST_TITLE);
    char *room = length ? tp_buffer_reserve(&index->titles, length + 1) : NULL;
    if (!room)
        return;
    for (size_t i = 0; i < length; i++)
        room[i] = (char)(title[i] >= 'A' && title[i] <= 'Z' ? title[i] - 'A' + 'a' : title[i]);
    room[length] = '\0';
    index->title_starts[document] = index->titles.length;
    index->titles.length += length + 1;
}

static gboolean add_record(void *data, size_t document, const tp_record *record, GError **error)
{
    survey *self = data;
    tp_heading_index *index = self->index;
    const size_t parts = self->corpus->document_count / MOST_DOCUMENTS + 1;
    self->document = document;
    if (self->documents[document].topics[0] &&
        self->corpus->documents[document].hash % parts == 0) {
        tp_each_heading(record, &self->skipped, add_use, self);
        /* --no-text drops such a title, and an edit must find the same names without it. */
        add_title(index, document, tp_title_is_text(record) ? "" : record->title);
    }
    index->starts[document + 1] = tp_count(&index->uses, uint32_t);
    if (index->starts[document + 1] > index->starts[document]) {
        index->carriers++;
        index->is_indexed[document] = tp_record_field(record, TP_FIELD_MESH) != NULL;
    }
    return tp_buffer_finish(&index->uses, error) && tp_buffer_finish(&index->titles, error);
}

/* It reads every record, for results that only the leader writes, so the others' stays empty.
 */
gboolean tp_index_headings(tp_context *context, const tp_corpus *corpus,
                           const tp_placement *documents, tp_heading_index *index, GError **error)
{
    tp_put_char(&index->titles, '\0');
    if (!tp_buffer_finish(&index->titles, error) ||
        !(index->title_starts = tp_new0(size_t, corpus->document_count, error)) ||
        !(index->starts = tp_new0(size_t, corpus->document_count + 1, error)) ||
        !(index->is_indexed = tp_new0(uint8_t, corpus->document_count, error)))
        return FALSE;
    survey self = {corpus, documents, index};
    tp_check_tags(&self.skipped);
    const gboolean done =
        !tp_is_leader() || tp_corpus_each_record(context, corpus, add_record, &self, error);
    tp_names_clear(&self.skipped);
    return done;
}

void tp_heading_index_clear(tp_heading_index *index)
{
    tp_distinct_clear(&index->headings);
    tp_buffer_clear(&index->uses);
    tp_buffer_clear(&index->titles);
    g_free(index->title_starts);
    g_free(index->starts);
    g_free(index->is_indexed);
}

gboolean tp_tally_headings(const tp_heading_index *index, size_t document, uint32_t *tallies)
{
    for (size_t use = index->starts[document]; use < index->starts[document + 1]; use++)
        tallies[tp_items(&index->uses, uint32_t)[use]]++;
    return index->starts[document + 1] > index->starts[document];
}

static void choose(const tp_heading_index *index, const uint32_t *tallies, size_t carriers,
                   tp_topic *topic)
{
    struct {
        double score;
        const char *text;
        uint32_t documents;
    } best[SHOWN + 1];
    size_t found = 0;
    for (size_t key = 0; key < tp_distinct_count(&index->headings); key++) {
        const uint32_t inside = tallies[key];
        if (inside < LEAST_DOCUMENTS)
            continue;
        const double q = tp_distinct_documents(&index->headings, key) / (double)index->carriers;
        const double score = inside * log(inside / (double)carriers / q);
        const char *text = tp_distinct_label(&index->headings, key);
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

gboolean tp_choose_headings(const tp_heading_index *index, const tp_placement *documents,
                            const uint32_t *listed, size_t count, tp_topic *topic, GError **error)
{
    g_autofree uint32_t *tallies = tp_new0(uint32_t, tp_distinct_count(&index->headings), error);
    if (!tallies)
        return FALSE;
    size_t carriers = 0;
    for (size_t i = 0; i < count; i++)
        if (tp_holds(topic, &documents[listed[i]]))
            carriers += tp_tally_headings(index, listed[i], tallies);
    choose(index, tallies, carriers, topic);
    return TRUE;
}
