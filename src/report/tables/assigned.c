#include "report/tables/assigned.h"

#include "read/result_names.h"
#include "report/summary.h"
#include "report/tables/duplicates.h"
#include "report/tables/tables.h"
#include "report/terminal/columns.h"
#include "report/terminal/listing.h"
#include "text/corpus/blockwise.h"
#include "topicle.h"

enum {
    SHORT_NAME_COLUMNS = 30,
    ID_COLUMNS = 10,
    TITLE_COLUMNS = 44,
};

gboolean tp_write_assigned(tp_context *context, const tp_assignment *assignment, tp_output *output,
                           GError **error)
{
    tp_progress(context, "Writing results", -1);
    const tp_record_counts tally = tp_count_records(assignment);
    g_autofree size_t *counts = tp_count_by_topic(assignment);
    g_autoptr(json_object) summary = json_object_new_object();
    tp_json_text(summary, "topicle", TOPICLE_VERSION);
    tp_json_text(summary, "model", assignment->command);
    tp_json_counts(tp_json_object(summary, "counts"), assignment, &tally);
    tp_json_sources(summary, assignment);
    json_object *topics = tp_json_array(summary, "topics");
    for (size_t t = 0; t < assignment->topics->count; t++) {
        const tp_topic *topic = &assignment->topics->items[t];
        json_object *item = tp_json_object(topics, NULL);
        tp_json_topic_name(item, topic);
        tp_json_integer(item, "documents", (gint64)counts[t]);
        tp_json_integer(item, "documents_in_model", (gint64)topic->documents);
    }
    tp_json_write(tp_output_file(output, TP_SUMMARY_FILE), summary, TRUE);
    return tp_write_documents(context, assignment, tp_output_file(output, "documents.csv"),
                              error) &&
           tp_write_duplicates(context, assignment, output, error) &&
           (!tp_model_is_split(assignment) ||
            tp_write_passages(context, assignment, tp_output_file(output, "passages.csv"), error));
}

void tp_print_assigned_topics(const tp_assignment *assignment, tp_buffer *out)
{
    const tp_topics *topics = assignment->topics;
    const tp_record_counts tally = tp_count_records(assignment);
    g_autofree size_t *counts = tp_count_by_topic(assignment);
    size_t in_model = 0;
    char number[32];
    for (size_t t = 0; t < topics->count; t++)
        in_model += topics->items[t].documents;
    tp_print_counts(assignment, out);
    tp_printf(out, "\n%*s  in the model\n", TP_TOPIC_NAME_END + 15, "documents");
    for (size_t t = 0; t < topics->count; t++) {
        tp_print_topic_name(&topics->items[t], out);
        tp_printf(out, "%8s %5.1f%% %12.1f%%\n", tp_grouped(counts[t], number),
                  100.0 * (double)counts[t] / (double)MAX(1, tally.by_reason[TP_INCLUDED]),
                  100.0 * (double)topics->items[t].documents / (double)MAX(1, in_model));
    }
    if (tally.poor_fits)
        tp_printf(out, "\n%s %s poorly; the marks column of documents.csv says which.\n",
                  tp_grouped(tally.poor_fits, number),
                  tally.poor_fits == 1 ? "fits its topic" : "fit their topics");
}

static gboolean print_block(const void *data, size_t index, tp_buffer *out, GError **error)
{
    const tp_assignment *assignment = data;
    const tp_corpus *corpus = assignment->data.corpus;
    const tp_block *block = &corpus->blocks[index];
    g_auto(tp_buffer) scratch = {0};
    const char *packed = tp_block_records(corpus, index, &scratch, error);
    for (size_t i = block->first; packed && i < block->first + block->count; i++) {
        const tp_placement *own = &assignment->documents[i];
        const tp_topic *topic = tp_topic_numbered(assignment->topics, own->topics[0]);
        tp_record record;
        packed = tp_record_unpack(packed, &record);
        tp_put_padded(out, record.id, MAX(ID_COLUMNS, tp_text_columns(record.id)));
        tp_printf(out, " %3u  ", own->topics[0]);
        tp_put_padded(out, topic ? topic->name : tp_reason_text(tp_model_reason(assignment, i)),
                      SHORT_NAME_COLUMNS);
        tp_put(out, own->marks & TP_POOR_FIT ? "  (poor fit) " : "  ");
        g_autofree char *caption = tp_record_caption(&record, NULL);
        tp_put_visible(out, caption, TITLE_COLUMNS);
        tp_put_char(out, '\n');
    }
    return packed != NULL;
}

gboolean tp_print_assigned_documents(tp_context *context, const tp_assignment *assignment,
                                     tp_buffer *out, GError **error)
{
    tp_printf(out, "%-*stopic\n", ID_COLUMNS - 1, "id");
    return tp_write_blocks(context, assignment->data.corpus, print_block, assignment, out, error);
}
