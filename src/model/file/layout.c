#include "model/file/layout.h"

static const tp_shape run_shape =
    TP_SHAPE(tp_model, TP_TEXT_COLUMN(tp_model, command), TP_TEXT_COLUMN(tp_model, settings),
             TP_SIZE_COLUMN(tp_model, keywords), TP_SIZE_COLUMN(tp_model, update_count));

static const tp_shape update_shape =
    TP_SHAPE(tp_update, TP_TEXT_COLUMN(tp_update, command), TP_TEXT_COLUMN(tp_update, settings),
             TP_TEXT_COLUMN(tp_update, inputs), TP_SIZE_COLUMN(tp_update, read),
             TP_SIZE_COLUMN(tp_update, known), TP_SIZE_COLUMN(tp_update, revised),
             TP_SIZE_COLUMN(tp_update, duplicates), TP_SIZE_COLUMN(tp_update, added),
             TP_SIZE_COLUMN(tp_update, retracted), TP_SIZE_COLUMN(tp_update, deleted),
             TP_SIZE_COLUMN(tp_update, new_terms));

static const tp_shape lexicon_shape =
    TP_SHAPE(tp_lexicon, TP_TEXT_COLUMN(tp_lexicon, spelling.language),
             TP_COLUMN(tp_lexicon, spelling.stem), TP_COLUMN(tp_lexicon, split.kind),
             TP_COLUMN(tp_lexicon, split.words), TP_COLUMN(tp_lexicon, split.counts_words),
             TP_TEXT_COLUMN(tp_lexicon, struck), TP_COLUMN(tp_lexicon, spelling.version));

static const tp_shape term_shape = TP_SHAPE(
    tp_term, TP_COLUMN(tp_term, label), TP_COLUMN(tp_term, abbreviation),
    TP_COLUMN(tp_term, weight), TP_COLUMN(tp_term, is_weighted), TP_COLUMN(tp_term, is_phrase),
    TP_COLUMN(tp_term, is_method), TP_COLUMN(tp_term, is_bound));

static const tp_shape entry_shape =
    TP_SHAPE(tp_lexicon_entry, TP_COLUMN(tp_lexicon_entry, first),
             TP_COLUMN(tp_lexicon_entry, count), TP_COLUMN(tp_lexicon_entry, consumes));

static void serialise_lexicon(tp_serialiser *serialiser, tp_lexicon *lexicon)
{
    tp_serialise_struct(serialiser, "lexicon", &lexicon_shape, lexicon);
    tp_serialise_names(serialiser, "stop_words", &lexicon->spelling.stop_words);
    tp_serialise_names(serialiser, "kept_words", &lexicon->spelling.kept);
    tp_serialise_names(serialiser, "spelling_facts", &lexicon->spelling.learned);
    tp_serialise_names(serialiser, "keys", &lexicon->keys);
    tp_serialise_buffer(serialiser, "terms", &term_shape, &lexicon->terms);
    tp_serialise_names(serialiser, "labels", &lexicon->labels);
    tp_serialise_names(serialiser, "patterns", &lexicon->patterns);
    tp_serialise_buffer(serialiser, "entries", &entry_shape, &lexicon->entries);
    tp_serialise_buffer(serialiser, "yields", &tp_u32_shape, &lexicon->yields);
    tp_serialise_names(serialiser, "notices", &lexicon->notices);
    tp_serialise_names(serialiser, "too_common", &lexicon->too_common);
}

static const tp_shape document_shape =
    TP_SHAPE(tp_document, TP_COLUMN(tp_document, hash), TP_COLUMN(tp_document, title_tokens),
             TP_COLUMN(tp_document, tokens), TP_COLUMN(tp_document, sentences),
             TP_COLUMN(tp_document, original), TP_COLUMN(tp_document, reason),
             TP_COLUMN(tp_document, has_text), TP_COLUMN(tp_document, is_doubtful),
             TP_COLUMN(tp_document, arrival));

static const tp_shape pair_shape = TP_SHAPE(
    tp_pair, TP_COLUMN(tp_pair, copy), TP_COLUMN(tp_pair, kept), TP_COLUMN(tp_pair, evidence.same),
    TP_COLUMN(tp_pair, evidence.different), TP_COLUMN(tp_pair, reason));

static const tp_shape block_shape =
    TP_SHAPE(tp_block, TP_COLUMN(tp_block, source), TP_COLUMN(tp_block, first),
             TP_COLUMN(tp_block, count), TP_COLUMN(tp_block, has_abstracts));

static const tp_shape passage_shape =
    TP_SHAPE(tp_passage, TP_COLUMN(tp_passage, document), TP_COLUMN(tp_passage, begin),
             TP_COLUMN(tp_passage, end), TP_COLUMN(tp_passage, words));

static const tp_shape count_block_shape = TP_SHAPE(
    tp_count_block, TP_SIZE_COLUMN(tp_count_block, first), TP_SIZE_COLUMN(tp_count_block, count));

static void serialise_documents(tp_serialiser *serialiser, tp_corpus *corpus, tp_counts *counts)
{
    tp_serialise_names(serialiser, "sources", &corpus->sources);
    tp_serialise_array(serialiser, "documents", &document_shape, &corpus->documents,
                       &corpus->document_count);
    if (!serialiser->opening || tp_parts_format(serialiser->parts) > 1)
        tp_serialise_buffer(serialiser, "pairs", &pair_shape, &corpus->pairs);
    tp_serialise_array(serialiser, "blocks", &block_shape, &corpus->blocks, &corpus->block_count);
    tp_serialise_array(serialiser, "passages", &passage_shape, &counts->passages, &counts->rows);
    tp_serialise_exactly(serialiser, "lengths", &tp_u32_shape, &counts->lengths, counts->rows);
    tp_serialise_array(serialiser, "count_blocks", &count_block_shape, &counts->blocks,
                       &counts->block_count);
}

static const tp_shape classifier_shape = TP_SHAPE(
    tp_classifier, TP_COLUMN(tp_classifier, kind), TP_COLUMN(tp_classifier, weighting.scheme),
    TP_COLUMN(tp_classifier, weighting.weighs_documents),
    TP_COLUMN(tp_classifier, weighting.for_kl), TP_COLUMN(tp_classifier, weighting.usual_length));

static const tp_shape weights_shape =
    TP_SHAPE(tp_term_weights, TP_COLUMN(tp_term_weights, rarity), TP_COLUMN(tp_term_weights, m),
             TP_COLUMN(tp_term_weights, emphasis), TP_COLUMN(tp_term_weights, favour));

static const tp_shape component_shape =
    TP_SHAPE(tp_component, TP_COLUMN(tp_component, topic), TP_COLUMN(tp_component, steadiness),
             TP_COLUMN(tp_component, usual_fit));

enum {
    TERMS_A_PART = 4096,
};

/* Most of H is zero, so each term has a bit for each component, and then the values of those set.
 */
static void pack_terms(const tp_dense *h, tp_buffer *bytes)
{
    const size_t mask_bytes = (h->columns + 7) / 8;
    bytes->length = 0;
    guchar *at =
        (void *)tp_buffer_reserve(bytes, h->rows * (mask_bytes + h->columns * sizeof(float)));
    if (!at)
        return;
    for (size_t term = 0; term < h->rows; term++) {
        const float *values = tp_dense_row(h, term);
        guchar *mask = at;
        at += mask_bytes;
        for (size_t a = 0, bits = 0; a < h->columns; a++) {
            bits = (a % 8 ? bits : 0) | (size_t)(values[a] != 0) << a % 8;
            mask[a / 8] = (guchar)bits;
            memcpy(at, values + a, sizeof(float));
            at += values[a] != 0 ? sizeof(float) : 0;
        }
        bytes->length = (size_t)((char *)at - bytes->data);
    }
}

static gboolean unpack_terms(const tp_buffer *bytes, tp_dense *h)
{
    const size_t mask_bytes = (h->columns + 7) / 8;
    size_t at = 0;
    for (size_t term = 0; term < h->rows; term++) {
        const guchar *mask = (const guchar *)bytes->data + at;
        if ((at += mask_bytes) > bytes->length)
            return FALSE;
        for (size_t i = 0; i < mask_bytes; i++) {
            for (guint bits = mask[i]; bits; bits &= bits - 1, at += sizeof(float)) {
                const size_t a = 8 * i + (size_t)__builtin_ctz(bits);
                if (a >= h->columns || at + sizeof(float) > bytes->length)
                    return FALSE;
                float *value = tp_dense_row(h, term) + a;
                memcpy(value, bytes->data + at, sizeof(float));
                if (!(ABS(*value) < 1e9F))
                    return FALSE;
            }
        }
    }
    return at == bytes->length;
}

static void serialise_classifier(tp_serialiser *serialiser, size_t terms, tp_classifier **place)
{
    tp_classifier *classifier = serialiser->opening ? *place = g_new0(tp_classifier, 1) : *place;
    size_t count = classifier->h ? classifier->h->columns : 0;
    if (serialiser->opening)
        classifier->weighting.term_count = terms;
    tp_serialise_struct(serialiser, "rule", &classifier_shape, classifier);
    tp_serialise_exactly(serialiser, "weights", &weights_shape, &classifier->weighting.terms,
                         terms);
    tp_serialise_array(serialiser, "components", &component_shape, &classifier->components, &count);
    if (serialiser->opening &&
        tp_require(serialiser, "components",
                   count && count <= TP_MOST_TOPICS &&
                       (uint64_t)terms * count / 8 <= tp_parts_file_size(serialiser->parts)))
        classifier->h = tp_dense_new(terms, count, &serialiser->error);
    for (size_t first = 0; !serialiser->error && first < terms; first += TERMS_A_PART) {
        tp_dense slice = tp_dense_slice(classifier->h, first, MIN(terms, first + TERMS_A_PART));
        g_autofree char *name = g_strdup_printf("h.%zu", first / TERMS_A_PART);
        if (!serialiser->opening)
            pack_terms(&slice, &serialiser->bytes);
        if (tp_serialise_bytes(serialiser, name) && serialiser->opening)
            tp_require(serialiser, name, unpack_terms(&serialiser->bytes, &slice));
    }
}

G_STATIC_ASSERT(TP_MIX == 4);
static const tp_shape placement_shape =
    TP_SHAPE(tp_placement, TP_COLUMN(tp_placement, topics[0]), TP_COLUMN(tp_placement, topics[1]),
             TP_COLUMN(tp_placement, topics[2]), TP_COLUMN(tp_placement, topics[3]),
             TP_COLUMN(tp_placement, shares[0]), TP_COLUMN(tp_placement, shares[1]),
             TP_COLUMN(tp_placement, shares[2]), TP_COLUMN(tp_placement, shares[3]),
             TP_COLUMN(tp_placement, fit), TP_COLUMN(tp_placement, marks),
             TP_COLUMN(tp_placement, subtopic));

static const tp_shape topic_shape = TP_SHAPE(
    tp_topic, TP_COLUMN(tp_topic, number), TP_TEXT_COLUMN(tp_topic, name),
    TP_SIZE_COLUMN(tp_topic, size), TP_SIZE_COLUMN(tp_topic, documents),
    TP_COLUMN(tp_topic, typical), TP_COLUMN(tp_topic, coherence), TP_COLUMN(tp_topic, steadiness),
    TP_COLUMN(tp_topic, clarity), TP_COLUMN(tp_topic, theme), TP_COLUMN(tp_topic, subtopic));

static const tp_shape keyword_shape =
    TP_SHAPE(tp_keyword, TP_COLUMN(tp_keyword, term), TP_COLUMN(tp_keyword, score),
             TP_COLUMN(tp_keyword, inside), TP_COLUMN(tp_keyword, overall));

static const tp_shape heading_shape =
    TP_SHAPE(tp_heading, TP_TEXT_COLUMN(tp_heading, text), TP_SIZE_COLUMN(tp_heading, documents));

static const tp_shape branch_shape = TP_SHAPE(
    tp_branch, TP_COLUMN(tp_branch, children[0]), TP_COLUMN(tp_branch, children[1]),
    TP_SIZE_COLUMN(tp_branch, size), TP_COLUMN(tp_branch, loss), TP_TEXT_COLUMN(tp_branch, name));

static const tp_shape theme_shape =
    TP_SHAPE(tp_theme, TP_TEXT_COLUMN(tp_theme, name), TP_SIZE_COLUMN(tp_theme, size));

static const tp_shape centre_shape =
    TP_SHAPE(tp_centre_term, TP_COLUMN(tp_centre_term, term), TP_COLUMN(tp_centre_term, weight));

/* The lists of a topic or a subtopic. */
static void serialise_lists(tp_serialiser *serialiser, gboolean has_levels, tp_topic *topic)
{
    char label[TP_LABEL_SIZE];
    g_snprintf(serialiser->prefix, sizeof serialiser->prefix, "topic.%s.",
               tp_topic_label(topic, label));
    tp_serialise_array(serialiser, "keywords", &keyword_shape, &topic->keywords,
                       &topic->keyword_count);
    tp_serialise_array(serialiser, "headings", &heading_shape, &topic->headings,
                       &topic->heading_count);
    if (topic->subtopic)
        tp_serialise_array(serialiser, "centre", &centre_shape, &topic->centre,
                           &topic->centre_count);
    else if (has_levels)
        tp_serialise_array(serialiser, "subtopics", &topic_shape, &topic->subtopics,
                           &topic->subtopic_count);
}

static void serialise_topics(tp_serialiser *serialiser, tp_topics *topics)
{
    tp_serialise_array(serialiser, "topics", &topic_shape, &topics->items, &topics->count);
    if (!tp_require(serialiser, "topics", topics->count && topics->count <= TP_MOST_TOPICS))
        return;
    tp_serialise_exactly(serialiser, "branches", &branch_shape, &topics->branches,
                         topics->count - 1);
    const gboolean has_levels = !serialiser->opening || tp_parts_format(serialiser->parts) > 1;
    if (has_levels)
        tp_serialise_array(serialiser, "themes", &theme_shape, &topics->themes,
                           &topics->theme_count);
    for (tp_topic *topic = topics->items; topic < topics->items + topics->count; topic++) {
        serialise_lists(serialiser, has_levels, topic);
        for (size_t s = 0; !serialiser->error && s < topic->subtopic_count; s++)
            serialise_lists(serialiser, has_levels, &topic->subtopics[s]);
    }
    *serialiser->prefix = '\0';
}

static const tp_shape edit_shape =
    TP_SHAPE(tp_edit, TP_COLUMN(tp_edit, kind), TP_TEXT_COLUMN(tp_edit, account),
             TP_COLUMN(tp_edit, pair), TP_COLUMN(tp_edit, arrival));

static const tp_shape moved_shape =
    TP_SHAPE(tp_moved, TP_COLUMN(tp_moved, hash), TP_TEXT_COLUMN(tp_moved, id));

/* It holds the one document that a move had. */
typedef struct {
    tp_edit edit;
    tp_moved moved;
} edit_of_format_1;

static const tp_shape edit_shape_of_format_1 =
    TP_SHAPE(edit_of_format_1, TP_COLUMN(edit_of_format_1, edit.kind),
             TP_TEXT_COLUMN(edit_of_format_1, edit.account),
             TP_TEXT_COLUMN(edit_of_format_1, moved.id), TP_COLUMN(edit_of_format_1, moved.hash));

static void serialise_edit(tp_serialiser *serialiser, tp_edit *edit)
{
    if (serialiser->opening && tp_parts_format(serialiser->parts) == 1) {
        edit_of_format_1 old = {*edit};
        tp_serialise_struct(serialiser, "edit", &edit_shape_of_format_1, &old);
        *edit = old.edit;
        edit->moved_count = old.moved.id != NULL;
        edit->moved = g_memdup2(&old.moved, sizeof old.moved);
        return;
    }
    tp_serialise_struct(serialiser, "edit", &edit_shape, edit);
    if (edit->kind == TP_EDIT_MOVE)
        tp_serialise_array(serialiser, "moved", &moved_shape, &edit->moved, &edit->moved_count);
}

static void serialise_edits(tp_serialiser *serialiser, size_t terms, uint32_t count,
                            GPtrArray *edits)
{
    for (uint32_t i = 0; !serialiser->error && i < count; i++) {
        if (serialiser->opening)
            g_ptr_array_add(edits,
                            tp_edit_new(TP_EDIT_RENAME, g_ptr_array_new_with_free_func(g_free)));
        tp_edit *edit = edits->pdata[i];
        g_snprintf(serialiser->prefix, sizeof serialiser->prefix, "edit.%u.", i + 1);
        serialise_edit(serialiser, edit);
        tp_serialise_array(serialiser, "topics", &tp_u32_shape, &edit->topics, &edit->topic_count);
        tp_serialise_texts(serialiser, "names", edit->names_before);
        if (edit->kind == TP_EDIT_SPLIT || edit->kind == TP_EDIT_NEW_TOPICS)
            serialise_classifier(serialiser, terms, &edit->child);
    }
    *serialiser->prefix = '\0';
}

void tp_serialise_model(tp_serialiser *serialiser, tp_model *model)
{
    tp_dataset *data = &model->data;
    if (serialiser->opening) {
        *data = (tp_dataset){g_new0(tp_corpus, 1), g_new0(tp_lexicon, 1), g_new0(tp_counts, 1)};
        model->topics = g_new0(tp_topics, 1);
    }
    tp_serialise_struct(serialiser, "run", &run_shape, model);
    tp_serialise_texts(serialiser, "notes", model->notes);
    if (model->update_count)
        tp_serialise_exactly(serialiser, "updates", &update_shape, &model->updates,
                             model->update_count);

    serialise_lexicon(serialiser, data->lexicon);
    if (serialiser->opening)
        data->counts->columns = tp_term_count(data->lexicon);
    serialise_documents(serialiser, data->corpus, data->counts);
    serialise_classifier(serialiser, data->counts->columns, &model->classifier);
}

static const tp_shape stamp_shape =
    TP_SHAPE(tp_model_stamp, TP_COLUMN(tp_model_stamp, edits), TP_COLUMN(tp_model_stamp, state),
             TP_COLUMN(tp_model_stamp, base));

void tp_serialise_stamp(tp_serialiser *serialiser, tp_model_stamp *stamp)
{
    tp_serialise_struct(serialiser, "edit_count", &stamp_shape, stamp);
}

void tp_serialise_revision(tp_serialiser *serialiser, tp_model *model, tp_model_stamp *stamp)
{
    const tp_dataset *data = &model->data;
    tp_serialise_texts(serialiser, "names", model->given_names);
    tp_serialise_exactly(serialiser, "passage_places", &placement_shape, &model->rows,
                         data->counts->rows);
    tp_serialise_exactly(serialiser, "document_places", &placement_shape, &model->documents,
                         data->corpus->document_count);
    serialise_topics(serialiser, model->topics);
    tp_serialise_stamp(serialiser, stamp);
    serialise_edits(serialiser, data->counts->columns, stamp->edits, model->edits);
}
