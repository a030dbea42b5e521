#include "report/terminal/duplicates.h"

#include "report/terminal/columns.h"
#include "text/duplicates/evidence.h"

enum {
    MOST_SOURCES = 12,
    SOURCE_COLUMNS = 40,
    LABEL_COLUMNS = 10,
    SIDE_COLUMNS = (TP_LINE_COLUMNS - LABEL_COLUMNS - 4) / 2,
};

/* The end of a long path says most. */
static void print_source(const char *name, tp_source_counts counts, tp_buffer *out)
{
    const size_t figures[] = {counts.records, counts.duplicates, counts.others, counts.documents};
    char number[32];
    while (tp_text_columns(name) > SOURCE_COLUMNS && strchr(name, '/'))
        name = strchr(name, '/') + 1;
    tp_put(out, "  ");
    tp_put_padded(out, name, SOURCE_COLUMNS);
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        tp_printf(out, "%12s", tp_grouped(figures[i], number));
    tp_put_char(out, '\n');
}

void tp_print_sources(const tp_model *model, tp_buffer *out)
{
    const tp_corpus *corpus = model->data.corpus;
    if (!tp_pair_count(corpus))
        return;
    g_autofree tp_source_counts *counts = tp_count_sources(model);
    tp_source_counts all = {0};
    char number[32];
    tp_printf(out, "\n  %-*s%12s%12s%12s%12s\n", SOURCE_COLUMNS, "source", "records", "duplicates",
              "others out", "documents");
    for (uint32_t i = 0; i < corpus->sources.count; i++) {
        if (corpus->sources.count <= MOST_SOURCES)
            print_source(tp_name(&corpus->sources, i), counts[i], out);
        all.records += counts[i].records;
        all.duplicates += counts[i].duplicates;
        all.others += counts[i].others;
        all.documents += counts[i].documents;
        all.doubtful += counts[i].doubtful;
    }
    if (corpus->sources.count > 1)
        print_source(corpus->sources.count > MOST_SOURCES ? "all (summary.json has each)" : "all",
                     all, out);
    if (all.doubtful)
        tp_printf(out, "  Kept as doubtful duplicates: %s; duplicates.csv lists them first.\n",
                  tp_grouped(all.doubtful, number));
}

static void print_sides(const char *label, const char *left, const char *right, tp_buffer *out)
{
    if (!left && !right)
        return;
    tp_printf(out, "  %-*s", LABEL_COLUMNS, label);
    tp_put_padded(out, left ? left : "", SIDE_COLUMNS);
    tp_put(out, "  ");
    tp_put_visible(out, right ? right : "", SIDE_COLUMNS);
    tp_put_char(out, '\n');
}

static void print_title(const char *label, const tp_record *record, tp_buffer *out)
{
    tp_printf(out, "  %-*s", LABEL_COLUMNS, label);
    tp_put_visible(out, record->title, SIZE_MAX);
    tp_put_char(out, '\n');
}

static void print_pair(const tp_model *model, size_t index, const tp_record *kept,
                       const tp_record *copy, tp_buffer *out)
{
    const tp_corpus *corpus = model->data.corpus;
    const tp_pair *pair = tp_pair_at(corpus, index);
    tp_printf(out, "\nPair %zu: %s", index + 1,
              tp_pair_status_text(tp_pair_status_of(model, index)));
    tp_put(out, pair->evidence.different ? ". They differ in: " : "");
    tp_put_clues(out, pair->evidence.different);
    tp_put_char(out, '\n');
    print_title("title", kept, out);
    if (strcmp(kept->title, copy->title) != 0)
        print_title("and", copy, out);
    print_sides("id", kept->id, copy->id, out);
    for (const char *const *name = tp_cited_fields; *name; name++)
        print_sides(*name, tp_record_field(kept, *name), tp_record_field(copy, *name), out);
    print_sides("source", tp_source_of(corpus, pair->kept), tp_source_of(corpus, pair->copy), out);
}

static void add_side(json_object *side, const tp_model *model, uint32_t document,
                     const tp_record *record)
{
    tp_json_text(side, "id", record->id);
    tp_json_integer(side, "topic", model->documents[document].topics[0]);
    tp_json_text(side, "title", record->title);
    for (const char *const *name = tp_cited_fields; *name; name++)
        tp_json_text(side, *name, tp_record_field(record, *name));
    tp_json_text(side, "source", tp_source_of(model->data.corpus, document));
    tp_json_text(side, "text", record->text);
}

static void add_clues(json_object *item, const char *key, uint16_t clues)
{
    g_auto(tp_buffer) words = {0};
    tp_put_clues(&words, clues);
    tp_json_text(item, key, tp_buffer_text(&words));
}

static void add_pair(json_object *item, const tp_model *model, size_t index, const tp_record *kept,
                     const tp_record *copy)
{
    const tp_pair *pair = tp_pair_at(model->data.corpus, index);
    tp_json_integer(item, "pair", (gint64)index + 1);
    tp_json_text(item, "status", tp_pair_status_text(tp_pair_status_of(model, index)));
    add_clues(item, "same", pair->evidence.same);
    add_clues(item, "different", pair->evidence.different);
    add_side(tp_json_object(item, "kept"), model, pair->kept, kept);
    add_side(tp_json_object(item, "copy"), model, pair->copy, copy);
}

gboolean tp_render_doubts(const tp_response *response, size_t first, size_t end, GError **error)
{
    const tp_model *model = response->model;
    const tp_corpus *corpus = model->data.corpus;
    const size_t total = tp_doubtful_count(corpus);
    g_auto(tp_record_set) records = {0};
    g_auto(tp_buffer) scratch = {0}, other_scratch = {0};
    if (!tp_gather_pairs(response->context, corpus, first, end, &records, error))
        return FALSE;
    json_object *list = response->json ? tp_json_array(response->json, "pairs") : NULL;
    if (list)
        tp_json_integer(response->json, "total", (gint64)total);
    else
        tp_printf(response->out, "%zu doubtful pair%s.%s\n", total, total == 1 ? "" : "s",
                  total ? " \"topicle edit DIR same PAIR\" leaves out the record on the right;\n"
                          "\"topicle edit DIR different PAIR\" keeps both."
                        : "");
    for (size_t i = first; i < end; i++) {
        tp_record copy, kept;
        if (!tp_record_set_get(&records, tp_pair_at(corpus, i)->copy, &scratch, &copy, error) ||
            !tp_record_set_get(&records, tp_pair_at(corpus, i)->kept, &other_scratch, &kept, error))
            return FALSE;
        if (list)
            add_pair(tp_json_object(list, NULL), model, i, &kept, &copy);
        else
            print_pair(model, i, &kept, &copy, response->out);
    }
    if (!list && end < total)
        tp_printf(response->out, "\nAnd %zu more; add --top %zu for all.\n", total - end, total);
    return TRUE;
}
