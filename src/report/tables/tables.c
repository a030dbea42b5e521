#include "report/tables/tables.h"

#include <math.h>

#include "model/query/duplicates.h"
#include "report/marks.h"
#include "report/tables/csv.h"
#include "text/corpus/blockwise.h"

enum {
    DIGITS = 3,
};

/* A topic and its share, both empty for a runner-up that is not there. */
static void put_part(tp_buffer *out, const tp_placement *placement, size_t place)
{
    if (place && !placement->topics[place])
        tp_csv_text(out, NULL);
    else
        tp_csv_integer(out, placement->topics[place]);
    tp_csv_number(out, placement->topics[place] ? placement->shares[place] : NAN, DIGITS);
}

static void put_fit(tp_buffer *out, const tp_placement *placement, const tp_record *record,
                    tp_buffer *scratch)
{
    put_part(out, placement, 1);
    tp_csv_number(out, placement->topics[0] ? placement->fit : NAN, DIGITS);
    scratch->length = 0;
    tp_put_record_marks(scratch, placement->marks, record);
    tp_csv_text(out, tp_buffer_text(scratch));
}

static void put_levels(tp_buffer *out, const tp_topics *topics, const tp_placement *placement)
{
    const tp_topic *topic = tp_topic_numbered(topics, placement->topics[0]);
    const tp_topic *subtopic = tp_subtopic_of(topics, placement);
    char label[TP_LABEL_SIZE];
    tp_csv_integer(out, topic ? topic->theme : 0);
    tp_csv_text(out, subtopic ? tp_topic_label(subtopic, label) : NULL);
}

typedef struct {
    const tp_model *model;
    tp_record_set kept; /* the records that stand for copies */
} document_table;

static gboolean put_duplicate_of(const document_table *table, uint32_t document, tp_buffer *scratch,
                                 tp_buffer *out, GError **error)
{
    const uint32_t kept = tp_duplicate_of(table->model, document);
    tp_record record = {0};
    if (kept != TP_NONE && !tp_record_set_get(&table->kept, kept, scratch, &record, error))
        return FALSE;
    tp_csv_text(out, record.id);
    return TRUE;
}

static gboolean write_document_block(const void *data, size_t index, tp_buffer *out, GError **error)
{
    const document_table *table = data;
    const tp_model *model = table->model;
    const tp_corpus *corpus = model->data.corpus;
    const tp_block *block = &corpus->blocks[index];
    g_auto(tp_buffer) records = {0}, scratch = {0};
    const char *packed = tp_block_records(corpus, index, &records, error);
    for (size_t i = block->first; packed && i < block->first + block->count; i++) {
        const tp_placement *placement = &model->documents[i];
        const tp_topic *topic = tp_topic_numbered(model->topics, placement->topics[0]);
        tp_record record;
        packed = tp_record_unpack(packed, &record);
        tp_csv_text(out, record.id);
        put_part(out, placement, 0);
        tp_csv_text(out, tp_reason_text(tp_model_reason(model, i)));
        put_fit(out, placement, &record, &scratch);
        tp_csv_text(out, topic ? topic->name : NULL);
        tp_csv_text(out, record.title);
        tp_csv_text(out, tp_record_field(&record, TP_FIELD_YEAR));
        tp_csv_text(out, tp_record_field(&record, TP_FIELD_TYPE));
        tp_csv_text(out, tp_name(&corpus->sources, block->source));
        put_levels(out, model->topics, placement);
        if (!put_duplicate_of(table, i, &scratch, out, error))
            return FALSE;
        tp_csv_end_row(out);
    }
    return packed != NULL;
}

gboolean tp_write_documents(tp_context *context, const tp_model *model, tp_buffer *out,
                            GError **error)
{
    tp_csv_begin(out);
    tp_put(out, "id,topic,share,reason,runner_up,runner_up_share,fit,marks,topic_name,title,year,"
                "publication_type,source,theme,subtopic,duplicate_of\n");
    const tp_corpus *corpus = model->data.corpus;
    g_auto(tp_buffer) wanted = {0};
    document_table table = {model};
    for (uint32_t i = 0; i < corpus->document_count; i++)
        if (tp_duplicate_of(model, i) != TP_NONE)
            tp_push(&wanted, uint32_t, tp_duplicate_of(model, i));
    const gboolean done =
        tp_record_set_fill(context, &table.kept, corpus, &wanted, error) &&
        tp_write_blocks(context, corpus, write_document_block, &table, out, error);
    tp_record_set_clear(&table.kept);
    return done;
}

const char *tp_passage_text(const tp_record *record, tp_passage passage, size_t *length)
{
    size_t end = MIN(passage.end, record->text_length), begin = MIN(passage.begin, end);
    while (begin < end && g_ascii_isspace(record->text[begin]))
        begin++;
    while (begin < end && g_ascii_isspace(record->text[end - 1]))
        end--;
    *length = end - begin;
    return record->text + begin;
}

static gboolean write_passage_block(const void *data, size_t index, tp_buffer *out, GError **error)
{
    const tp_model *model = data;
    const tp_counts *counts = model->data.counts;
    const tp_count_block *block = &counts->blocks[index];
    g_auto(tp_buffer) records = {0}, scratch = {0};
    const char *packed = tp_block_records(model->data.corpus, index, &records, error);
    tp_record record = {0};
    size_t next = model->data.corpus->blocks[index].first, place = 0;
    for (size_t row = block->first; packed && row < block->first + block->count; row++) {
        const tp_passage passage = counts->passages[row];
        for (; next <= passage.document; next++, place = 0)
            packed = tp_record_unpack(packed, &record);
        tp_csv_text(out, record.id);
        put_part(out, &model->rows[row], 0);
        put_fit(out, &model->rows[row], &record, &scratch);
        tp_csv_integer(out, (gint64)++place);
        size_t length = 0;
        const char *text = tp_passage_text(&record, passage, &length);
        scratch.length = 0;
        tp_put_bytes(&scratch, text, length);
        tp_csv_text(out, tp_buffer_text(&scratch));
        put_levels(out, model->topics, &model->rows[row]);
        tp_csv_end_row(out);
    }
    return packed && tp_buffer_finish(&scratch, error);
}

gboolean tp_write_passages(tp_context *context, const tp_model *model, tp_buffer *out,
                           GError **error)
{
    tp_csv_begin(out);
    tp_put(out, "id,topic,share,runner_up,runner_up_share,fit,marks,place,text,theme,subtopic\n");
    return tp_write_blocks(context, model->data.corpus, write_passage_block, model, out, error);
}

void tp_csv_keywords(tp_buffer *out, const tp_lexicon *lexicon, const tp_topic *topic)
{
    g_autoptr(GString) keywords = g_string_new(NULL);
    for (size_t i = 0; i < topic->keyword_count; i++)
        g_string_append_printf(keywords, "%s%s", i ? TP_VALUE_SEPARATOR : "",
                               tp_term_label(lexicon, topic->keywords[i].term));
    tp_csv_text(out, keywords->str);
}

void tp_write_topics(const tp_model *model, tp_buffer *out)
{
    const tp_topics *topics = model->topics;
    const double total = (double)tp_count_records(model).passages;
    tp_csv_begin(out);
    tp_put(out, "topic,name,size,share,documents,keywords,coherence,steadiness,headings,clarity,"
                "theme,theme_name\n");
    for (const tp_topic *topic = topics->items; topic < topics->items + topics->count; topic++) {
        g_autoptr(GString) headings = g_string_new(NULL);
        for (size_t i = 0; i < topic->heading_count; i++)
            g_string_append_printf(headings, "%s%s", i ? TP_VALUE_SEPARATOR : "",
                                   topic->headings[i].text);
        tp_csv_integer(out, topic->number);
        tp_csv_text(out, topic->name);
        tp_csv_integer(out, (gint64)topic->size);
        tp_csv_number(out, (double)topic->size / total, DIGITS);
        tp_csv_integer(out, (gint64)topic->documents);
        tp_csv_keywords(out, model->data.lexicon, topic);
        tp_csv_number(out, topic->coherence, DIGITS);
        tp_csv_number(out, topic->steadiness, DIGITS);
        tp_csv_text(out, headings->str);
        tp_csv_number(out, topic->clarity, DIGITS);
        tp_csv_integer(out, topic->theme);
        tp_csv_text(out, topics->themes[topic->theme - 1].name);
        tp_csv_end_row(out);
    }
}
