#include "report/tables/duplicates.h"

#include "model/query/duplicates.h"
#include "report/tables/csv.h"
#include "text/duplicates/evidence.h"

static void put_header(tp_buffer *out)
{
    tp_csv_begin(out);
    tp_put(out, "pair,status,same,different,id,kept_id,title,kept_title,");
    for (const char *const *name = tp_cited_fields; *name; name++)
        tp_printf(out, "%s,kept_%s,", *name, *name);
    tp_put(out, "source,kept_source,record,kept_record\n");
}

static void put_clues(tp_buffer *out, uint16_t clues)
{
    tp_put_clues(out, clues);
    tp_put_char(out, ',');
}

static void put_pair(const tp_model *model, size_t index, const tp_record *copy,
                     const tp_record *kept, tp_buffer *out)
{
    const tp_corpus *corpus = model->data.corpus;
    const tp_pair *pair = tp_pair_at(corpus, index);
    tp_csv_integer(out, (gint64)index + 1);
    tp_csv_text(out, tp_pair_status_text(tp_pair_status_of(model, index)));
    put_clues(out, pair->evidence.same);
    put_clues(out, pair->evidence.different);
    tp_csv_text(out, copy->id);
    tp_csv_text(out, kept->id);
    tp_csv_text(out, copy->title);
    tp_csv_text(out, kept->title);
    for (const char *const *name = tp_cited_fields; *name; name++) {
        tp_csv_text(out, tp_record_field(copy, *name));
        tp_csv_text(out, tp_record_field(kept, *name));
    }
    tp_csv_text(out, tp_source_of(corpus, pair->copy));
    tp_csv_text(out, tp_source_of(corpus, pair->kept));
    tp_csv_integer(out, (gint64)pair->copy + 1);
    tp_csv_integer(out, (gint64)pair->kept + 1);
    tp_csv_end_row(out);
}

gboolean tp_write_duplicates(tp_context *context, const tp_model *model, tp_output *output,
                             GError **error)
{
    const tp_corpus *corpus = model->data.corpus;
    if (!tp_pair_count(corpus))
        return TRUE;
    g_auto(tp_record_set) records = {0};
    g_auto(tp_buffer) scratch = {0}, other_scratch = {0};
    if (!tp_gather_pairs(context, corpus, 0, tp_pair_count(corpus), &records, error))
        return FALSE;
    tp_buffer *out = tp_output_file(output, "duplicates.csv");
    put_header(out);
    for (size_t i = 0; i < tp_pair_count(corpus); i++) {
        tp_record copy, kept;
        if (!tp_record_set_get(&records, tp_pair_at(corpus, i)->copy, &scratch, &copy, error) ||
            !tp_record_set_get(&records, tp_pair_at(corpus, i)->kept, &other_scratch, &kept, error))
            return FALSE;
        put_pair(model, i, &copy, &kept, out);
    }
    return TRUE;
}
