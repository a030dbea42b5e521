#include "report/comparison.h"
#include "report/tables/csv.h"
#include "report/tables/tables.h"
#include "text/corpus/blockwise.h"

enum {
    DIGITS = 4,
};

static void write_scores(const tp_comparison *self, tp_buffer *out)
{
    tp_csv_begin(out);
    tp_csv_text(out, "method");
    for (tp_score score = 0; score < tp_score_end(self); score++)
        tp_csv_text(out, tp_score_infos[score].name);
    tp_csv_end_row(out);
    for (const tp_method_result *own = self->method_results;
         own < self->method_results + self->count; own++) {
        tp_csv_text(out, own->method->name);
        for (tp_score score = 0; score < tp_score_end(self); score++)
            tp_csv_number(out, own->scores[score], DIGITS);
        tp_csv_end_row(out);
    }
}

static void write_accords(const tp_comparison *self, tp_buffer *out)
{
    tp_csv_begin(out);
    tp_put(out, "method,other,matched,nmi,ari\n");
    for (size_t i = 0; i < self->count; i++) {
        for (size_t other = i + 1; other < self->count; other++) {
            const tp_method_agreement *agreement = &self->method_results[i].agreements[other];
            tp_csv_text(out, self->method_results[i].method->name);
            tp_csv_text(out, self->method_results[other].method->name);
            tp_csv_number(out, agreement->matched, DIGITS);
            tp_csv_number(out, agreement->agreement.nmi, DIGITS);
            tp_csv_number(out, agreement->agreement.ari, DIGITS);
            tp_csv_end_row(out);
        }
    }
}

static void write_topics(const tp_comparison *self, tp_buffer *out)
{
    tp_csv_begin(out);
    tp_put(out, "match,method,topic,name,size,shared,coherence,keywords\n");
    for (size_t line = 0; line < self->line_count; line++) {
        for (size_t i = 0; i < self->count; i++) {
            const tp_topic *topic = self->lines[line].topics[i];
            if (!topic)
                continue;
            tp_csv_integer(out, (gint64)line + 1);
            tp_csv_text(out, self->method_results[i].method->name);
            tp_csv_integer(out, topic->number);
            tp_csv_text(out, topic->name);
            tp_csv_integer(out, (gint64)topic->size);
            tp_csv_integer(out, (gint64)self->lines[line].shared[i]);
            tp_csv_number(out, topic->coherence, DIGITS);
            tp_csv_keywords(out, self->model->data.lexicon, topic);
            tp_csv_end_row(out);
        }
    }
}

static gboolean write_document_block(const void *data, size_t index, tp_buffer *out, GError **error)
{
    const tp_comparison *self = data;
    const tp_corpus *corpus = self->model->data.corpus;
    const tp_block *block = &corpus->blocks[index];
    g_auto(tp_buffer) records = {0};
    const char *packed = tp_block_records(corpus, index, &records, error);
    for (size_t i = block->first; packed && i < block->first + block->count; i++) {
        tp_record record;
        packed = tp_record_unpack(packed, &record);
        tp_csv_text(out, record.id);
        for (const tp_method_result *own = self->method_results;
             own < self->method_results + self->count; own++)
            tp_csv_integer(out, own->documents[i] == TP_NONE ? 0 : own->documents[i] + 1);
        tp_csv_text(out, record.title);
        tp_csv_end_row(out);
    }
    return packed != NULL;
}

gboolean tp_write_comparison(tp_context *context, const tp_comparison *comparison,
                             tp_output *output, GError **error)
{
    write_scores(comparison, tp_output_file(output, "compare.csv"));
    write_accords(comparison, tp_output_file(output, "compare-agreement.csv"));
    write_topics(comparison, tp_output_file(output, "compare-topics.csv"));
    tp_write_comparison_page(comparison, tp_output_file(output, "compare.html"));
    tp_buffer *out = tp_output_file(output, "compare-documents.csv");
    tp_csv_begin(out);
    tp_csv_text(out, "id");
    for (size_t i = 0; i < comparison->count; i++)
        tp_csv_text(out, comparison->method_results[i].method->name);
    tp_put(out, "title\n");
    return tp_write_blocks(context, comparison->model->data.corpus, write_document_block,
                           comparison, out, error);
}
