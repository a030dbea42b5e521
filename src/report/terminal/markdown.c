#include "report/terminal/markdown.h"

#include <math.h>

#include "model/query/crosstabs.h"
#include "read/record/retraction.h"
#include "report/html/quota.h"
#include "report/summary.h"
#include "report/terminal/columns.h"
#include "topicle.h"

enum {
    TYPICAL = 3,
    TABLES = 3,
    SLICES = 60,
    TOPICS_A_SLICE = 3,
};

/* Writes text on one line, so that none of it is taken for markup. */
static void put_text(tp_buffer *out, const char *text)
{
    g_auto(tp_buffer) line = {0};
    tp_put_visible(&line, text, SIZE_MAX);
    const char *const start = g_strchug((char *)tp_buffer_text(&line));
    const char *const after_digits = start + strspn(start, "0123456789");
    for (const char *c = start; *c; c++) {
        const gboolean starts_list = (c == start && strchr("-+", *c)) ||
                                     (c == after_digits && strchr(".)", *c) && c[1] == ' ');
        if (strchr("<>&", *c))
            tp_put(out, *c == '<' ? "&lt;" : *c == '>' ? "&gt;" : "&amp;");
        else if (starts_list || strchr("\\`*_[]|~#$", *c))
            tp_printf(out, "\\%c", *c);
        else
            tp_put_char(out, *c);
    }
}

static void put_count(tp_buffer *out, size_t count, const char *noun)
{
    tp_printf(out, "%s %s%s", tp_grouped(count, (char[32]){0}), noun, count == 1 ? "" : "s");
}

static void put_name(tp_buffer *out, const tp_topic *topic)
{
    put_text(out, topic->name);
    tp_printf(out, " (topic %u)", topic->number);
}

static void put_measure(tp_buffer *out, float value)
{
    if (isnan(value))
        tp_put(out, " |");
    else
        tp_printf(out, " %.2f |", value);
}

static void put_overview(const tp_model *model, const tp_record_counts *tally, tp_buffer *out)
{
    const tp_topics *topics = model->topics;
    tp_put(out, "# ");
    put_count(out, topics->count, "topic");
    tp_put(out, " in ");
    put_count(out, tally->by_reason[TP_INCLUDED], "document");
    tp_printf(out,
              "\n\n| Topic | Name | %s | Share | Clarity | Steadiness |\n"
              "|--:|---|--:|--:|--:|--:|\n",
              tp_model_is_split(model) ? "Passages" : "Documents");
    for (const tp_topic *topic = topics->items; topic < topics->items + topics->count; topic++) {
        tp_printf(out, "| %u | ", topic->number);
        put_text(out, topic->name);
        tp_printf(out, " | %s | %.1f%% |", tp_grouped(topic->size, (char[32]){0}),
                  100 * (double)topic->size / (double)tally->passages);
        put_measure(out, topic->clarity);
        put_measure(out, topic->steadiness);
        tp_put_char(out, '\n');
    }
    tp_put(out,
           "\nClarity is how well a topic's first ten keywords alone pick out its texts. "
           "Steadiness is how far several runs of the method agreed on it. Both go from 0 to 1.\n");
}

static gboolean put_typical(const tp_model *model, uint32_t row, tp_buffer *out, GError **error)
{
    g_autofree char *caption = tp_row_caption(model, row, NULL, error);
    g_auto(tp_buffer) scratch = {0};
    tp_record record;
    if (!caption ||
        !tp_corpus_record(model->data.corpus, model->data.counts->passages[row].document, &scratch,
                          &record, error))
        return FALSE;
    const char *year = tp_record_field(&record, TP_FIELD_YEAR);
    const char *pmid = tp_record_field(&record, TP_FIELD_PMID);
    tp_put(out, tp_is_retracted(&record) ? "- **Retracted:** " : "- ");
    put_text(out, caption);
    tp_put(out, " (");
    put_text(out, year ? year : "");
    tp_put(out, year ? "; " : "");
    if (pmid && *pmid && !pmid[strspn(pmid, "0123456789")])
        tp_printf(out, "[PMID %s](https://pubmed.ncbi.nlm.nih.gov/%s/)", pmid, pmid);
    else
        put_text(out, record.id);
    tp_put(out, ")\n");
    return TRUE;
}

static gboolean put_topic(const tp_model *model, const tp_topic *topic, size_t keywords,
                          const uint32_t *typical, tp_buffer *out, GError **error)
{
    tp_printf(out, "\n### %u. ", topic->number);
    put_text(out, topic->name);
    for (size_t i = 0; i < MIN(keywords, topic->keyword_count); i++) {
        tp_put(out, i ? ", " : "\n\n**Keywords:** ");
        put_text(out, tp_term_label(model->data.lexicon, topic->keywords[i].term));
    }
    for (size_t i = 0; i < topic->heading_count; i++) {
        tp_put(out, i ? "; " : "\n\n**Subject headings:** ");
        put_text(out, topic->headings[i].text);
    }
    tp_put(out, topic->size ? "\n\n**Most typical:**\n\n" : "\n");
    for (size_t i = 0; i < TYPICAL && typical[i] != TP_NONE; i++)
        if (!put_typical(model, typical[i], out, error))
            return FALSE;
    return TRUE;
}

static void put_trends(const tp_topics *topics, const tp_trends *trends, tp_buffer *out)
{
    const tp_breakdown *years = trends->years;
    tp_printf(out, "\n## Trends, %s to %s\n\n", years->slices[0].label,
              years->slices[years->count - 1].label);
    size_t named = 0;
    for (int direction = 1; direction >= -1; direction -= 2) {
        for (size_t t = 0; t < topics->count; t++) {
            if (trends->topics[t].direction != direction)
                continue;
            if (!named++)
                tp_printf(out, "| Topic | Trend | Share before %d | Since |\n|---|---|--:|--:|\n",
                          trends->pivot);
            tp_put(out, "| ");
            put_name(out, &topics->items[t]);
            tp_printf(out, " | %s | %.1f%% | %.1f%% |\n", tp_trend_word(trends, t),
                      100 * trends->topics[t].early, 100 * trends->topics[t].late);
        }
    }
    tp_put(out, named ? "\nNo other topic" : "No topic");
    tp_put(out, " rises or falls by more than chance, at 5% over all the topics together.\n");
}

static void put_slice(const tp_topics *topics, const tp_breakdown *table, size_t slice,
                      tp_buffer *out)
{
    g_autofree double *amounts =
        g_memdup2(table->amounts + slice * table->topics, table->topics * sizeof *amounts);
    tp_put(out, "| ");
    put_text(out, table->slices[slice].label);
    tp_printf(out, " | %s | ", tp_grouped(table->slices[slice].documents, (char[32]){0}));
    for (size_t rank = 0; rank < TOPICS_A_SLICE; rank++) {
        size_t best = 0;
        for (size_t t = 1; t < table->topics; t++)
            best = amounts[t] > amounts[best] ? t : best;
        if (amounts[best] <= 0)
            break;
        tp_printf(out, "%s%.0f%% ", rank ? "; " : "",
                  100 * tp_breakdown_cell(table, slice, best).share);
        put_name(out, &topics->items[best]);
        amounts[best] = 0;
    }
    tp_put(out, " |\n");
}

static void put_table(const tp_topics *topics, const tp_breakdown *table, tp_buffer *out)
{
    const size_t count = MIN(table->count, SLICES);
    tp_put(out, "\n## Topics by ");
    put_text(out, table->field);
    if (count < table->values)
        tp_printf(out, "\n\nThe %zu commonest of %s values.", count,
                  tp_grouped(table->values, (char[32]){0}));
    tp_put(out, "\n\n| Value | Documents | Largest topics |\n|---|--:|---|\n");
    for (size_t slice = 0; slice < count; slice++)
        put_slice(topics, table, slice, out);
}

static void put_step(tp_buffer *out, const char *lead, const char *words, size_t count)
{
    if (count)
        tp_printf(out, "| %s%s | %s |\n", lead, words, tp_grouped(count, (char[32]){0}));
}

static void put_flow(const tp_record_counts *tally, tp_buffer *out)
{
    tp_put(out, "\n## What was read\n\n| Records | Count |\n|---|--:|\n");
    put_step(out, "", "Read", tally->records);
    for (tp_reason reason = TP_INCLUDED + 1; reason < TP_REASON_COUNT; reason++)
        put_step(out, "Left out: ", tp_reason_text(reason), tally->by_reason[reason]);
    put_step(out, "", "In a topic", tally->by_reason[TP_INCLUDED]);
    put_step(out, "Of those, ", "with a title only", tally->titles_only);
    put_step(out, "Of those, ", "with little text", tally->little_text);
    put_step(out, "Of those, ", "poor fits", tally->poor_fits);
    put_step(out, "Of those, ", "suspected duplicates", tally->duplicates);
}

static void put_method(const tp_model *model, tp_buffer *out)
{
    tp_put(out,
           "\n## How it was made\n\nBy topicle " TOPICLE_VERSION ", with this command:\n\n    ");
    tp_put_visible(out, model->command, SIZE_MAX);
    tp_put(out, model->notes->len + model->edits->len ? "\n\nNotes:\n\n" : "\n");
    for (guint i = 0; i < model->notes->len + model->edits->len; i++) {
        const tp_edit *edit =
            i < model->notes->len ? NULL : model->edits->pdata[i - model->notes->len];
        tp_put(out, edit ? "- edited: " : "- ");
        put_text(out, edit ? edit->account : model->notes->pdata[i]);
        tp_put_char(out, '\n');
    }
}

gboolean tp_write_markdown(tp_context *context, const tp_model *model, size_t keywords,
                           tp_buffer *out, GError **error)
{
    const tp_topics *topics = model->topics;
    const tp_record_counts tally = tp_count_records(model);
    g_autoptr(tp_crosstabs) crosstabs = tp_crosstabs_new(context, model, error);
    if (!crosstabs)
        return FALSE;
    g_autofree uint32_t *typical = tp_typical_rows(model, TYPICAL);
    put_overview(model, &tally, out);
    tp_put(out, "\n## The topics\n");
    for (size_t t = 0; t < topics->count; t++)
        if (!put_topic(model, &topics->items[t], keywords, typical + t * TYPICAL, out, error))
            return FALSE;
    if (crosstabs->trends.topics)
        put_trends(topics, &crosstabs->trends, out);
    for (guint i = 0; i < MIN(crosstabs->tables->len, MAX(TABLES, crosstabs->chosen)); i++)
        put_table(topics, crosstabs->tables->pdata[i], out);
    put_flow(&tally, out);
    put_method(model, out);
    return TRUE;
}
