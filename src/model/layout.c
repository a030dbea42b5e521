#include "model/layout.h"

static const tp_shape run_shape =
    TP_SHAPE(tp_model, TP_TEXT_COLUMN(tp_model, command), TP_TEXT_COLUMN(tp_model, settings),
             TP_COLUMN(tp_model, keywords));

static const tp_shape lexicon_shape =
    TP_SHAPE(tp_lexicon, TP_TEXT_COLUMN(tp_lexicon, spelling.language),
             TP_COLUMN(tp_lexicon, spelling.stem), TP_COLUMN(tp_lexicon, split.kind),
             TP_COLUMN(tp_lexicon, split.words), TP_COLUMN(tp_lexicon, split.counts_words));

static const tp_shape term_shape =
    TP_SHAPE(tp_term, TP_COLUMN(tp_term, label), TP_COLUMN(tp_term, abbreviation),
             TP_COLUMN(tp_term, weight), TP_COLUMN(tp_term, is_weighted),
             TP_COLUMN(tp_term, is_phrase), TP_COLUMN(tp_term, is_method));

static const tp_shape entry_shape =
    TP_SHAPE(tp_entry, TP_COLUMN(tp_entry, first), TP_COLUMN(tp_entry, count),
             TP_COLUMN(tp_entry, consumes));

static void carry_lexicon(tp_carrier *carrier, tp_lexicon *lexicon)
{
    tp_carry_struct(carrier, "lexicon", &lexicon_shape, lexicon);
    tp_carry_names(carrier, "stop_words", &lexicon->spelling.stop_words);
    tp_carry_names(carrier, "kept_words", &lexicon->spelling.kept);
    tp_carry_names(carrier, "spelling_facts", &lexicon->spelling.learned);
    tp_carry_names(carrier, "keys", &lexicon->keys);
    tp_carry_buffer(carrier, "terms", &term_shape, &lexicon->terms);
    tp_carry_names(carrier, "labels", &lexicon->labels);
    tp_carry_names(carrier, "patterns", &lexicon->patterns);
    tp_carry_buffer(carrier, "entries", &entry_shape, &lexicon->entries);
    tp_carry_buffer(carrier, "yields", &tp_u32_shape, &lexicon->yields);
    tp_carry_names(carrier, "notices", &lexicon->notices);
    tp_carry_names(carrier, "too_common", &lexicon->too_common);
}

static const tp_shape document_shape =
    TP_SHAPE(tp_document, TP_COLUMN(tp_document, hash), TP_COLUMN(tp_document, title_tokens),
             TP_COLUMN(tp_document, tokens), TP_COLUMN(tp_document, sentences),
             TP_COLUMN(tp_document, original), TP_COLUMN(tp_document, reason),
             TP_COLUMN(tp_document, has_text));

static const tp_shape block_shape =
    TP_SHAPE(tp_block, TP_COLUMN(tp_block, source), TP_COLUMN(tp_block, first),
             TP_COLUMN(tp_block, count), TP_COLUMN(tp_block, has_abstracts));

static const tp_shape passage_shape =
    TP_SHAPE(tp_passage, TP_COLUMN(tp_passage, document), TP_COLUMN(tp_passage, begin),
             TP_COLUMN(tp_passage, end), TP_COLUMN(tp_passage, words));

static const tp_shape count_block_shape =
    TP_SHAPE(tp_count_block, TP_COLUMN(tp_count_block, first), TP_COLUMN(tp_count_block, count));

static void carry_documents(tp_carrier *carrier, tp_corpus *corpus, tp_counts *counts)
{
    tp_carry_names(carrier, "sources", &corpus->sources);
    tp_carry_array(carrier, "documents", &document_shape, &corpus->documents,
                   &corpus->document_count);
    tp_carry_array(carrier, "blocks", &block_shape, &corpus->blocks, &corpus->block_count);
    tp_carry_array(carrier, "passages", &passage_shape, &counts->passages, &counts->rows);
    tp_carry_exactly(carrier, "lengths", &tp_u32_shape, &counts->lengths, counts->rows);
    tp_carry_array(carrier, "count_blocks", &count_block_shape, &counts->blocks,
                   &counts->block_count);
}

static const tp_shape rule_shape =
    TP_SHAPE(tp_rule, TP_COLUMN(tp_rule, kind), TP_COLUMN(tp_rule, weighting.scheme),
             TP_COLUMN(tp_rule, weighting.weighs_documents), TP_COLUMN(tp_rule, weighting.for_kl),
             TP_COLUMN(tp_rule, weighting.usual_length));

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

static void carry_rule(tp_carrier *carrier, size_t terms, tp_rule **place)
{
    tp_rule *rule = carrier->opening ? *place = g_new0(tp_rule, 1) : *place;
    size_t count = rule->h ? rule->h->columns : 0;
    if (carrier->opening)
        rule->weighting.term_count = terms;
    tp_carry_struct(carrier, "rule", &rule_shape, rule);
    tp_carry_exactly(carrier, "weights", &weights_shape, &rule->weighting.terms, terms);
    tp_carry_array(carrier, "components", &component_shape, &rule->components, &count);
    if (carrier->opening && tp_require(carrier, "components",
                                       count && count <= TP_MOST_TOPICS &&
                                           terms * count / 8 <= tp_parts_file_size(carrier->parts)))
        rule->h = tp_dense_new(terms, count, &carrier->error);
    for (size_t first = 0; !carrier->error && first < terms; first += TERMS_A_PART) {
        tp_dense slice = tp_dense_slice(rule->h, first, MIN(terms, first + TERMS_A_PART));
        g_autofree char *name = g_strdup_printf("h.%zu", first / TERMS_A_PART);
        if (!carrier->opening)
            pack_terms(&slice, &carrier->bytes);
        if (tp_carry_bytes(carrier, name) && carrier->opening)
            tp_require(carrier, name, unpack_terms(&carrier->bytes, &slice));
    }
}

G_STATIC_ASSERT(TP_MIX == 4);
static const tp_shape placement_shape =
    TP_SHAPE(tp_placement, TP_COLUMN(tp_placement, topics[0]), TP_COLUMN(tp_placement, topics[1]),
             TP_COLUMN(tp_placement, topics[2]), TP_COLUMN(tp_placement, topics[3]),
             TP_COLUMN(tp_placement, shares[0]), TP_COLUMN(tp_placement, shares[1]),
             TP_COLUMN(tp_placement, shares[2]), TP_COLUMN(tp_placement, shares[3]),
             TP_COLUMN(tp_placement, fit), TP_COLUMN(tp_placement, marks));

static const tp_shape topic_shape = TP_SHAPE(
    tp_topic, TP_COLUMN(tp_topic, number), TP_TEXT_COLUMN(tp_topic, name),
    TP_COLUMN(tp_topic, size), TP_COLUMN(tp_topic, documents), TP_COLUMN(tp_topic, typical),
    TP_COLUMN(tp_topic, coherence), TP_COLUMN(tp_topic, steadiness));

static const tp_shape keyword_shape =
    TP_SHAPE(tp_keyword, TP_COLUMN(tp_keyword, term), TP_COLUMN(tp_keyword, score),
             TP_COLUMN(tp_keyword, inside), TP_COLUMN(tp_keyword, overall));

static const tp_shape heading_shape =
    TP_SHAPE(tp_heading, TP_TEXT_COLUMN(tp_heading, text), TP_COLUMN(tp_heading, documents));

static const tp_shape branch_shape = TP_SHAPE(
    tp_branch, TP_COLUMN(tp_branch, children[0]), TP_COLUMN(tp_branch, children[1]),
    TP_COLUMN(tp_branch, size), TP_COLUMN(tp_branch, loss), TP_TEXT_COLUMN(tp_branch, name));

static void carry_topics(tp_carrier *carrier, tp_topics *topics)
{
    tp_carry_array(carrier, "topics", &topic_shape, &topics->items, &topics->count);
    if (!tp_require(carrier, "topics", topics->count && topics->count <= TP_MOST_TOPICS))
        return;
    tp_carry_exactly(carrier, "branches", &branch_shape, &topics->branches, topics->count - 1);
    for (tp_topic *topic = topics->items; topic < topics->items + topics->count; topic++) {
        g_snprintf(carrier->prefix, sizeof carrier->prefix, "topic.%u.", topic->number);
        tp_carry_array(carrier, "keywords", &keyword_shape, &topic->keywords,
                       &topic->keyword_count);
        tp_carry_array(carrier, "headings", &heading_shape, &topic->headings,
                       &topic->heading_count);
    }
    *carrier->prefix = '\0';
}

static const tp_shape edit_shape =
    TP_SHAPE(tp_edit, TP_COLUMN(tp_edit, kind), TP_TEXT_COLUMN(tp_edit, account),
             TP_TEXT_COLUMN(tp_edit, id), TP_COLUMN(tp_edit, hash));

static void carry_edits(tp_carrier *carrier, size_t terms, GPtrArray *edits)
{
    uint32_t count = edits->len;
    tp_carry_struct(carrier, TP_EDIT_COUNT_PART, &tp_u32_shape, &count);
    for (uint32_t i = 0; !carrier->error && i < count; i++) {
        if (carrier->opening)
            g_ptr_array_add(edits, tp_edit_new(TP_EDIT_RENAME));
        tp_edit *edit = edits->pdata[i];
        g_snprintf(carrier->prefix, sizeof carrier->prefix, "edit.%u.", i + 1);
        tp_carry_struct(carrier, "edit", &edit_shape, edit);
        tp_carry_array(carrier, "topics", &tp_u32_shape, &edit->topics, &edit->topic_count);
        tp_carry_texts(carrier, "names", edit->names_before);
        if (edit->kind == TP_EDIT_SPLIT)
            carry_rule(carrier, terms, &edit->child);
    }
    *carrier->prefix = '\0';
}

void tp_carry_model(tp_carrier *carrier, tp_model *model)
{
    tp_dataset *data = &model->data;
    if (carrier->opening) {
        *data = (tp_dataset){g_new0(tp_corpus, 1), g_new0(tp_lexicon, 1), g_new0(tp_counts, 1)};
        model->topics = g_new0(tp_topics, 1);
    }
    tp_carry_struct(carrier, "run", &run_shape, model);
    tp_carry_texts(carrier, "notes", model->notes);
    tp_carry_texts(carrier, "names", model->given_names);
    carry_lexicon(carrier, data->lexicon);
    if (carrier->opening)
        data->counts->columns = tp_term_count(data->lexicon);
    carry_documents(carrier, data->corpus, data->counts);
    carry_rule(carrier, data->counts->columns, &model->rule);
    tp_carry_exactly(carrier, "passage_places", &placement_shape, &model->rows, data->counts->rows);
    tp_carry_exactly(carrier, "document_places", &placement_shape, &model->documents,
                     data->corpus->document_count);
    carry_topics(carrier, model->topics);
    carry_edits(carrier, data->counts->columns, model->edits);
}
