#include "report/summary.h"

#include "model/query/duplicates.h"
#include "report/tables/tables.h"
#include "report/updates.h"
#include "topicle.h"

enum {
    DIGITS = 4,
    MOST_PLAIN_SOURCES = 100, /* more are a folder of texts, and no search */
    CAPTION_CHARACTERS = 160,
};

char *tp_record_caption(const tp_record *record, const tp_passage *passage)
{
    size_t length = 0;
    const char *text =
        tp_passage_text(record, passage ? *passage : (tp_passage){.end = UINT32_MAX}, &length);
    if (!length || (*record->title && !passage))
        return g_strdup(*record->title ? record->title : record->id);
    const char *end = text;
    for (int i = 0; i < CAPTION_CHARACTERS && end < text + length; i++)
        end = g_utf8_next_char(end);
    return g_strdelimit(g_strdup_printf("%s%s%.*s%s", record->title, *record->title ? ": " : "",
                                        (int)(end - text), text, end < text + length ? "…" : ""),
                        "\n\t", ' ');
}

char *tp_row_caption(const tp_model *model, size_t row, char **id, GError **error)
{
    const tp_passage *passage = &model->data.counts->passages[row];
    g_auto(tp_buffer) scratch = {0};
    tp_record record;
    if (!tp_corpus_record(model->data.corpus, passage->document, &scratch, &record, error))
        return NULL;
    if (id)
        *id = g_strdup(record.id);
    return tp_record_caption(&record, tp_model_is_split(model) ? passage : NULL);
}

void tp_json_counts(json_object *counts, const tp_model *model, const tp_record_counts *tally)
{
    tp_json_integer(counts, "records", (gint64)tally->records);
    tp_json_integer(counts, "documents", (gint64)tally->by_reason[TP_INCLUDED]);
    tp_json_integer(counts, "passages", (gint64)tally->passages);
    tp_json_integer(counts, "terms", (gint64)tp_term_count(model->data.lexicon));
    tp_json_integer(counts, "topics", (gint64)model->topics->count);
    tp_json_integer(counts, "titles_only", (gint64)tally->titles_only);
    tp_json_integer(counts, "poor_fits", (gint64)tally->poor_fits);
    tp_json_integer(counts, "little_text", (gint64)tally->little_text);
    tp_json_integer(counts, "suspected_duplicates", (gint64)tally->duplicates);
    json_object *left_out = tp_json_object(counts, "left_out");
    for (tp_reason reason = TP_INCLUDED + 1; reason < TP_REASON_COUNT; reason++)
        if (tally->by_reason[reason])
            tp_json_integer(left_out, tp_reason_text(reason), (gint64)tally->by_reason[reason]);
}

void tp_json_sources(json_object *summary, const tp_model *model)
{
    const tp_corpus *corpus = model->data.corpus;
    if (corpus->sources.count > MOST_PLAIN_SOURCES && !tp_pair_count(corpus))
        return;
    g_autofree tp_source_counts *counts = tp_count_sources(model);
    json_object *list = tp_json_array(summary, "sources");
    for (uint32_t i = 0; i < corpus->sources.count; i++) {
        json_object *item = tp_json_object(list, NULL);
        tp_json_text(item, "source", tp_name(&corpus->sources, i));
        tp_json_integer(item, "records", (gint64)counts[i].records);
        tp_json_integer(item, "duplicates", (gint64)counts[i].duplicates);
        tp_json_integer(item, "left_out_otherwise", (gint64)counts[i].others);
        tp_json_integer(item, "documents", (gint64)counts[i].documents);
        tp_json_integer(item, "doubtful", (gint64)counts[i].doubtful);
    }
}

void tp_json_keyword(json_object *item, const tp_model *model, const tp_keyword *keyword)
{
    const tp_lexicon *lexicon = model->data.lexicon;
    const tp_term *term = tp_term_at(lexicon, keyword->term);
    tp_json_text(item, "term", tp_term_label(lexicon, keyword->term));
    if (term->abbreviation != TP_NONE)
        tp_json_text(item, "abbreviation", tp_name(&lexicon->labels, term->abbreviation));
    tp_json_number(item, "score", keyword->score, DIGITS);
    tp_json_number(item, "weight", model->classifier->weighting.terms[keyword->term].m, DIGITS);
    if (term->is_weighted)
        tp_json_number(item, "user_weight", term->weight, DIGITS + 2);
    tp_json_number(item, "inside", keyword->inside, DIGITS);
    tp_json_number(item, "overall", keyword->overall, DIGITS);
}

void tp_json_topic_name(json_object *item, const tp_topic *topic)
{
    tp_json_integer(item, "topic", topic->number);
    if (topic->subtopic)
        tp_json_text(item, "subtopic", tp_topic_label(topic, (char[TP_LABEL_SIZE]){0}));
    tp_json_text(item, "name", topic->name);
}

static void add_size(json_object *item, const tp_topics *topics, size_t size)
{
    tp_json_integer(item, "size", (gint64)size);
    tp_json_number(item, "share", (double)size / (double)tp_node_size(topics, tp_root_node(topics)),
                   DIGITS);
}

static void add_words(json_object *item, const tp_model *model, const tp_topic *topic)
{
    json_object *keywords = tp_json_array(item, "keywords");
    for (size_t i = 0; i < topic->keyword_count; i++)
        tp_json_keyword(tp_json_object(keywords, NULL), model, &topic->keywords[i]);
    json_object *headings = tp_json_array(item, "headings");
    for (size_t i = 0; i < topic->heading_count; i++) {
        json_object *heading = tp_json_object(headings, NULL);
        tp_json_text(heading, "heading", topic->headings[i].text);
        tp_json_integer(heading, "documents", (gint64)topic->headings[i].documents);
    }
}

gboolean tp_json_topic(json_object *item, const tp_model *model, const tp_topic *topic,
                       GError **error)
{
    tp_json_topic_name(item, topic);
    tp_json_integer(item, "theme", topic->theme);
    add_size(item, model->topics, topic->size);
    tp_json_integer(item, "documents", (gint64)topic->documents);
    if (!topic->subtopic) {
        tp_json_number(item, "clarity", topic->clarity, DIGITS);
        tp_json_number(item, "coherence", topic->coherence, DIGITS);
        tp_json_number(item, "steadiness", topic->steadiness, DIGITS);
    }
    add_words(item, model, topic);
    json_object *subtopics = topic->subtopic ? NULL : tp_json_array(item, "subtopics");
    for (size_t s = 0; s < topic->subtopic_count; s++)
        if (!tp_json_topic(tp_json_object(subtopics, NULL), model, &topic->subtopics[s], error))
            return FALSE;
    if (topic->typical == TP_NONE)
        return TRUE;
    g_autofree char *id = NULL, *caption = tp_row_caption(model, topic->typical, &id, error);
    json_object *typical = tp_json_object(item, "most_typical");
    tp_json_text(typical, "id", id);
    tp_json_text(typical, "title", caption);
    return caption != NULL;
}

static void add_themes(json_object *list, const tp_topics *topics)
{
    for (size_t i = 0; i < topics->theme_count; i++) {
        json_object *item = tp_json_object(list, NULL);
        tp_json_integer(item, "theme", (gint64)i + 1);
        tp_json_text(item, "name", topics->themes[i].name);
        add_size(item, topics, topics->themes[i].size);
        json_object *numbers = tp_json_array(item, "topics");
        for (size_t t = 0; t < topics->count; t++)
            if (topics->items[t].theme == i + 1)
                tp_json_integer(numbers, NULL, topics->items[t].number);
    }
}

/* Flat, since a tree of a thousand topics may nest deeper than JSON readers allow. */
static void add_hierarchy(json_object *list, const tp_topics *topics)
{
    for (size_t i = 0; i + 1 < topics->count; i++) {
        const tp_branch *branch = &topics->branches[i];
        json_object *item = tp_json_object(list, NULL);
        tp_json_integer(item, "branch", (gint64)i + 1);
        tp_json_text(item, "name", branch->name);
        tp_json_integer(item, "size", (gint64)branch->size);
        tp_json_number(item, "loss", branch->loss, DIGITS);
        json_object *children = tp_json_array(item, "children");
        for (size_t side = 0; side < 2; side++) {
            const uint32_t node = branch->children[side];
            if (node < topics->count)
                tp_json_integer(tp_json_object(children, NULL), "topic",
                                topics->items[node].number);
            else
                tp_json_integer(tp_json_object(children, NULL), "branch",
                                (gint64)(node - topics->count + 1));
        }
    }
}

gboolean tp_json_summary(json_object *summary, const tp_model *model, GError **error)
{
    const tp_lexicon *lexicon = model->data.lexicon;
    const tp_record_counts tally = tp_count_records(model);
    tp_json_text(summary, "topicle", TOPICLE_VERSION);
    tp_json_text(summary, "command", model->command);
    tp_json_add(summary, "settings", json_tokener_parse(model->settings));
    tp_json_text(summary, "language", lexicon->spelling.language);
    tp_json_counts(tp_json_object(summary, "counts"), model, &tally);
    tp_json_sources(summary, model);
    json_object *notes = tp_json_array(summary, "notes");
    for (guint i = 0; i < model->notes->len; i++)
        tp_json_text(notes, NULL, model->notes->pdata[i]);
    json_object *edits = tp_json_array(summary, "edits");
    for (guint i = 0; i < model->edits->len; i++)
        tp_json_text(edits, NULL, ((const tp_edit *)model->edits->pdata[i])->account);
    tp_json_updates(summary, model);
    json_object *too_common = tp_json_array(summary, "too_common");
    for (uint32_t i = 0; i < lexicon->too_common.count; i++)
        tp_json_text(too_common, NULL, tp_name(&lexicon->too_common, i));
    add_themes(tp_json_array(summary, "themes"), model->topics);
    json_object *topics = tp_json_array(summary, "topics");
    for (size_t t = 0; t < model->topics->count; t++)
        if (!tp_json_topic(tp_json_object(topics, NULL), model, &model->topics->items[t], error))
            return FALSE;
    add_hierarchy(tp_json_array(summary, "hierarchy"), model->topics);
    return TRUE;
}

json_object *tp_summary_new(const tp_model *model, GError **error)
{
    g_autoptr(json_object) summary = json_object_new_object();
    return tp_json_summary(summary, model, error) ? g_steal_pointer(&summary) : NULL;
}
