#include "model/file/check.h"

#include <json.h>
#include <math.h>

enum {
    MOST_KEYWORDS = 10000,
};

static gboolean is_share(float value)
{
    return value >= 0 && value < 1.01F;
}

static gboolean is_weight(float value)
{
    return value >= 0 && isfinite(value);
}

static gboolean has_no_gaps(const GPtrArray *texts)
{
    return !g_ptr_array_find((GPtrArray *)texts, NULL, NULL);
}

static gboolean are_settings(const char *text)
{
    json_object *settings = text ? json_tokener_parse(text) : NULL;
    const gboolean is_object = json_object_is_type(settings, json_type_object);
    json_object_put(settings);
    return is_object;
}

static gboolean check_run(const tp_model *model)
{
    for (size_t i = 0; i < model->update_count; i++)
        if (!model->updates[i].command || !model->updates[i].inputs ||
            !are_settings(model->updates[i].settings))
            return FALSE;
    return are_settings(model->settings) && model->command && model->keywords <= MOST_KEYWORDS &&
           has_no_gaps(model->notes);
}

static gboolean are_utf8(const tp_names *names)
{
    for (uint32_t i = 0; i < names->count; i++)
        if (!g_utf8_validate_len(tp_name(names, i), tp_name_length(names, i), NULL))
            return FALSE;
    return TRUE;
}

static gboolean check_lexicon(const tp_lexicon *lexicon)
{
    const size_t terms = tp_term_count(lexicon), yields = tp_count(&lexicon->yields, uint32_t);
    if (!terms || terms > TP_SPELLING_MASK || tp_count(&lexicon->terms, tp_term) != terms ||
        tp_count(&lexicon->entries, tp_lexicon_entry) != lexicon->patterns.count ||
        !lexicon->spelling.language || lexicon->split.kind > TP_SPLIT_TURNS ||
        !are_utf8(&lexicon->labels) || !are_utf8(&lexicon->too_common))
        return FALSE;
    gboolean holds = TRUE;
    for (size_t i = 0; i < terms; i++) {
        const tp_term *term = tp_term_at(lexicon, i);
        holds &= tp_name_length(&lexicon->keys, i) && term->label < lexicon->labels.count &&
                 (term->abbreviation == TP_NONE || term->abbreviation < lexicon->labels.count) &&
                 is_weight(term->weight);
    }
    for (size_t i = 0; i < lexicon->patterns.count; i++) {
        const tp_lexicon_entry *entry = tp_items(&lexicon->entries, tp_lexicon_entry) + i;
        holds &= (size_t)entry->first + entry->count <= yields;
    }
    for (size_t i = 0; i < yields; i++)
        holds &= tp_items(&lexicon->yields, uint32_t)[i] < terms;
    return holds;
}

/* The blocks cover the documents and the rows, and each row belongs to a document of its block. */
static gboolean check_blocks(const tp_corpus *corpus, const tp_counts *counts, size_t file_size)
{
    size_t document = 0, row = 0, cells = 0;
    if (counts->block_count != corpus->block_count)
        return FALSE;
    for (size_t b = 0; b < corpus->block_count; b++) {
        const tp_block *block = &corpus->blocks[b];
        const tp_count_block *rows = &counts->blocks[b];
        if (block->first != document || block->source >= corpus->sources.count ||
            rows->first != row || rows->count > counts->rows - row)
            return FALSE;
        for (size_t least = document; row < rows->first + rows->count; row++) {
            const size_t own = counts->passages[row].document;
            if (own < least || own >= document + block->count ||
                counts->lengths[row] > counts->columns)
                return FALSE;
            least = own;
            cells += counts->lengths[row];
        }
        document += block->count;
    }
    return document == corpus->document_count && row == counts->rows && cells < file_size;
}

static gboolean check_documents(const tp_model *model)
{
    const tp_corpus *corpus = model->data.corpus;
    gboolean holds = TRUE;
    for (size_t i = 0; i < corpus->document_count; i++) {
        const tp_document *document = &corpus->documents[i];
        holds &=
            document->reason < TP_REASON_COUNT && document->arrival <= model->update_count &&
            (tp_model_reason(model, i) == TP_INCLUDED) == (model->documents[i].topics[0] != 0) &&
            (document->original == TP_NONE || document->original < corpus->document_count);
    }
    return holds;
}

static gboolean check_pairs(const tp_corpus *corpus)
{
    gboolean holds = TRUE;
    for (size_t i = 0; i < tp_pair_count(corpus); i++) {
        const tp_pair *pair = tp_pair_at(corpus, i);
        holds &=
            pair->copy < corpus->document_count && pair->kept < corpus->document_count &&
            (tp_is_doubtful(pair) ? !i || tp_is_doubtful(pair - 1) : tp_is_repeat(pair->reason));
    }
    return holds;
}

/* A component with no topic must be empty, or a row could be given to it. */
static gboolean check_classifier(const tp_classifier *classifier, size_t last_topic)
{
    const tp_weighting *weighting = &classifier->weighting;
    gboolean holds = classifier->kind < TP_FIT_KIND_COUNT &&
                     weighting->scheme <= TP_WEIGHTING_BINARY && is_weight(weighting->usual_length);
    for (size_t i = 0; i < weighting->term_count; i++) {
        const tp_term_weights *own = &weighting->terms[i];
        holds &= is_weight(own->rarity) && is_weight(own->m) && is_weight(own->emphasis) &&
                 is_weight(own->favour);
    }
    for (size_t a = 0; a < tp_component_count(classifier); a++) {
        holds &= classifier->components[a].topic <= last_topic;
        for (size_t term = 0; !classifier->components[a].topic && term < classifier->h->rows;
             term++)
            holds &= tp_dense_row(classifier->h, term)[a] == 0;
    }
    return holds;
}

static gboolean has_topic(const tp_classifier *classifier, size_t topic)
{
    for (size_t a = 0; a < tp_component_count(classifier); a++)
        if (classifier->components[a].topic == topic)
            return TRUE;
    return FALSE;
}

/* Its child's last topic stands for all the old ones. */
static gboolean check_new_topics(const tp_edit *edit, gboolean *exists)
{
    gboolean holds =
        edit->account && edit->topic_count && check_classifier(edit->child, edit->topic_count + 1);
    for (size_t i = 0; holds && i < edit->topic_count; i++) {
        const uint32_t topic = edit->topics[i];
        holds = topic > 1 && topic <= TP_LAST_TOPIC_NUMBER && !exists[topic] &&
                has_topic(edit->child, i + 1);
        if (holds)
            exists[topic] = TRUE;
    }
    return holds;
}

/* Each edit names only topics that there were at its time, but for a split's new ones. */
static gboolean check_edit(const tp_edit *edit, gboolean *exists)
{
    const gboolean splits = edit->kind == TP_EDIT_SPLIT;
    if (edit->kind == TP_EDIT_NEW_TOPICS)
        return check_new_topics(edit, exists);
    if (edit->kind > TP_EDIT_DISCARD || !edit->account || !edit->topic_count ||
        (splits && !check_classifier(edit->child, edit->topic_count)))
        return FALSE;
    for (size_t i = 0; i < edit->topic_count; i++) {
        const uint32_t topic = edit->topics[i];
        if (topic > TP_LAST_TOPIC_NUMBER || !topic || exists[topic] != !(splits && i) ||
            (i && topic == edit->topics[0]))
            return FALSE;
        exists[topic] = edit->kind != TP_EDIT_DISCARD && (!i || edit->kind != TP_EDIT_MERGE);
        if (splits && !has_topic(edit->child, i + 1))
            return FALSE;
    }
    return TRUE;
}

/* The classifier and the edits lead to just the topics that are described. */
static gboolean check_history(const tp_model *model)
{
    g_autofree gboolean *exists = g_new0(gboolean, TP_LAST_TOPIC_NUMBER + 1);
    for (size_t a = 0; a < tp_component_count(model->classifier); a++)
        exists[model->classifier->components[a].topic] = TRUE;
    for (guint i = 0; i < model->edits->len; i++) {
        const tp_edit *edit = model->edits->pdata[i];
        if (!(tp_edit_settles(edit) ? edit->account && !edit->topic_count &&
                                          edit->pair < tp_pair_count(model->data.corpus)
                                    : check_edit(edit, exists)))
            return FALSE;
    }
    size_t place = 0;
    for (uint32_t number = 1; number <= TP_LAST_TOPIC_NUMBER; number++)
        if (exists[number] &&
            (place == model->topics->count || model->topics->items[place++].number != number))
            return FALSE;
    return place == model->topics->count;
}

/* `sizes` gets the number that each topic leads. */
static gboolean check_placements(const tp_topics *topics, const tp_placement *placements,
                                 size_t count, size_t *sizes)
{
    g_autofree guchar *exists = g_new0(guchar, G_MAXUINT16 + 1);
    for (size_t t = 0; t < topics->count; t++)
        exists[topics->items[t].number] = TRUE;
    for (const tp_placement *own = placements; own < placements + count; own++) {
        gboolean holds = own->fit >= -1.01F && own->fit <= 1.01F;
        for (size_t i = 0; i < TP_MIX; i++)
            holds &= is_share(own->shares[i]) &&
                     (!own->topics[i] || (exists[own->topics[i]] && (!i || own->topics[i - 1])));
        if (!holds)
            return FALSE;
        sizes[own->topics[0]]++;
    }
    return TRUE;
}

static gboolean check_description(const tp_counts *counts, const tp_topic *topic)
{
    gboolean holds = topic->name && (topic->typical == TP_NONE || topic->typical < counts->rows);
    for (size_t i = 0; i < topic->keyword_count; i++)
        holds &= topic->keywords[i].term < counts->columns && is_share(topic->keywords[i].inside) &&
                 is_share(topic->keywords[i].overall);
    for (size_t i = 0; i < topic->heading_count; i++)
        holds &= topic->headings[i].text != NULL;
    return holds;
}

static gboolean check_topics(const tp_model *model)
{
    const tp_topics *topics = model->topics;
    const tp_counts *counts = model->data.counts;
    g_autofree size_t *sizes = g_new0(size_t, TP_LAST_TOPIC_NUMBER + 1);
    g_autofree size_t *documents = g_new0(size_t, TP_LAST_TOPIC_NUMBER + 1);
    gboolean holds =
        check_placements(topics, model->rows, counts->rows, sizes) &&
        check_placements(topics, model->documents, model->data.corpus->document_count, documents) &&
        sizes[0] < counts->rows;
    for (const tp_topic *topic = topics->items; topic < topics->items + topics->count; topic++)
        holds &= !topic->subtopic && topic->size == sizes[topic->number] &&
                 topic->documents == documents[topic->number] && check_description(counts, topic);
    return holds;
}

static gboolean check_subtopics(const tp_counts *counts, const tp_topic *topic)
{
    gboolean holds = topic->subtopic_count != 1 && topic->subtopic_count <= TP_MOST_SUBTOPICS;
    for (size_t s = 0; s < topic->subtopic_count; s++) {
        const tp_topic *own = &topic->subtopics[s];
        holds &= own->number == topic->number && own->theme == topic->theme &&
                 own->subtopic == s + 1 && check_description(counts, own);
        for (size_t i = 0; i < own->centre_count; i++)
            holds &= own->centre[i].term < counts->columns && is_share(own->centre[i].weight);
    }
    return holds;
}

static gboolean are_in_subtopics(const tp_topics *topics, const tp_placement *placements,
                                 size_t count)
{
    for (const tp_placement *own = placements; own < placements + count; own++)
        if (own->subtopic &&
            (!own->topics[0] ||
             own->subtopic > tp_topic_numbered(topics, own->topics[0])->subtopic_count))
            return FALSE;
    return TRUE;
}

static gboolean check_levels(const tp_model *model)
{
    const tp_topics *topics = model->topics;
    gboolean holds = topics->theme_count <= topics->count &&
                     are_in_subtopics(topics, model->rows, model->data.counts->rows) &&
                     are_in_subtopics(topics, model->documents, model->data.corpus->document_count);
    for (const tp_topic *topic = topics->items; topic < topics->items + topics->count; topic++)
        holds &= topic->theme && topic->theme <= topics->theme_count &&
                 check_subtopics(model->data.counts, topic);
    for (size_t i = 0; holds && i < topics->theme_count; i++) {
        size_t members = 0;
        for (size_t t = 0; t < topics->count; t++)
            members += topics->items[t].theme == i + 1;
        holds = members && topics->themes[i].name;
    }
    return holds;
}

static gboolean check_hierarchy(const tp_topics *topics)
{
    g_autofree guchar *has_parent = g_new0(guchar, 2 * topics->count);
    for (size_t i = 0; i + 1 < topics->count; i++) {
        const tp_branch *branch = &topics->branches[i];
        size_t size = 0;
        for (size_t side = 0; side < 2; side++) {
            const uint32_t node = branch->children[side];
            if (node >= topics->count + i || has_parent[node]++)
                return FALSE;
            size += tp_node_size(topics, node);
        }
        if (!branch->name || branch->size != size)
            return FALSE;
    }
    return TRUE;
}

const char *tp_model_fault(const tp_model *model, size_t file_size, gboolean has_levels)
{
    const tp_dataset *data = &model->data;
    return !check_run(model)                                      ? "run"
           : !check_lexicon(data->lexicon)                        ? "lexicon"
           : !check_blocks(data->corpus, data->counts, file_size) ? "blocks"
           : !check_documents(model)                              ? "documents"
           : !check_pairs(data->corpus)                           ? "pairs"
           : !check_classifier(model->classifier, TP_MOST_TOPICS) ? "rule"
           : !check_history(model)                                ? "edits"
           : !check_topics(model)                                 ? "topics"
           : !check_hierarchy(model->topics)                      ? "branches"
           : has_levels && !check_levels(model)                   ? "themes"
                                                                  : NULL;
}
