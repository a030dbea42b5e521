#include "report/html/html.h"

#include <math.h>

#include "base/embedded.h"
#include "model/likeness.h"
#include "report/digits.h"
#include "report/html/entries.h"
#include "report/html/page.h"
#include "report/html/script_json.h"

enum {
    MOST_BYTES = 14800000, /* with the scripts, under the 15 MB that mail servers pass */
    LEAST_FOR_DOCUMENTS = 4000000,
    LONGEST_LABEL = 200,
    LISTED_KEYWORDS = 10,
};

static const char *const styles[] = {"report", "figures", "views", "media", NULL};
static const char *const scripts[] = {
    "data", "dom",      "colours", "words",    "address", "charts", "treemap",  "layout", "map",
    "list", "overview", "topic",   "document", "trends",  "heat",   "steering", "main",   NULL,
};

static void put_number(tp_buffer *out, const char *lead, double value, int decimals)
{
    tp_put(out, lead);
    tp_put_decimal(out, isfinite(value) ? value : 0, decimals);
}

static void put_slice(const tp_breakdown *table, size_t s, gboolean with_intervals, tp_buffer *out)
{
    const tp_slice *slice = &table->slices[s];
    tp_put(out, s ? ",\n{\"label\":" : "{\"label\":");
    tp_embed_text(out, slice->label, strlen(slice->label), LONGEST_LABEL);
    put_number(out, ",\"documents\":", (double)slice->documents, 0);
    put_number(out, ",\"year\":", slice->year, 1);
    for (size_t t = 0; t < table->topics; t++)
        put_number(out, t ? "," : ",\"amounts\":[", table->amounts[s * table->topics + t], 3);
    for (size_t t = 0; with_intervals && t < table->topics; t++) {
        const tp_cell cell = tp_breakdown_cell(table, s, t);
        put_number(out, t ? "," : "],\"bounds\":[", cell.low, 3);
        put_number(out, ",", cell.high, 3);
    }
    tp_put(out, "]}");
}

static void put_table(const tp_breakdown *table, gboolean with_intervals, tp_buffer *out)
{
    tp_put(out, "{\"field\":");
    tp_embed_text(out, table->field, strlen(table->field), LONGEST_LABEL);
    put_number(out, ",\"values\":", (double)table->values, 0);
    put_number(out, ",\"covered\":", (double)table->covered, 0);
    tp_put(out, table->voices ? ",\"voiced\":true" : "");
    tp_put(out, ",\"slices\":[");
    for (size_t s = 0; s < table->count; s++)
        put_slice(table, s, with_intervals, out);
    tp_put(out, "]}");
}

static void put_crosstabs(const tp_crosstabs *crosstabs, tp_buffer *out)
{
    const tp_trends *trends = &crosstabs->trends;
    tp_put(out, ",\"periods\":");
    put_table(trends->periods ? trends->periods : trends->years, TRUE, out);
    put_number(out, ",\"span\":", trends->span, 0);
    put_number(out, ",\"pivot\":", trends->pivot, 0);
    tp_put(out, ",\"years\":[");
    for (size_t s = 0; s < trends->years->count; s++)
        put_number(out, s ? "," : "", trends->years->slices[s].year, 0);
    tp_put(out, "],\"trends\":[");
    for (size_t t = 0; trends->topics && t < trends->years->topics; t++) {
        put_number(out, t ? ",{\"direction\":" : "{\"direction\":", trends->topics[t].direction, 0);
        put_number(out, ",\"early\":", trends->topics[t].early, 4);
        put_number(out, ",\"late\":", trends->topics[t].late, 4);
        tp_put_char(out, '}');
    }
    tp_put(out, "],\"tables\":[");
    for (guint i = 0; i < crosstabs->tables->len; i++) {
        tp_put(out, i ? "," : "");
        put_table(crosstabs->tables->pdata[i], FALSE, out);
    }
    tp_put_char(out, ']');
}

/* For each topic and each before it, in thousandths. */
static void put_likeness(const tp_topics *topics, const float *cosines, tp_buffer *out)
{
    tp_put(out, ",\"likeness\":\"");
    for (size_t t = 0; t < topics->count; t++)
        for (size_t u = 0; u < t; u++)
            tp_embed_packed(out, lrintf(cosines[t * topics->count + u] * 1000));
    tp_put_char(out, '"');
}

static void put_facts(const tp_model *model, json_object *summary, const tp_crosstabs *crosstabs,
                      const float *likeness, tp_buffer *out)
{
    const tp_names *sources = &model->data.corpus->sources;
    g_autofree char *first = g_path_get_basename(tp_name(sources, 0));
    g_autofree char *valid = g_utf8_make_valid(first, -1);
    tp_put(out, "{\"summary\":");
    tp_embed_json(out, summary);
    tp_put(out, ",\"source\":");
    tp_embed_text(out, valid, strlen(valid), LONGEST_LABEL);
    put_number(out, ",\"sources\":", (double)sources->count, 0);
    tp_put(out, tp_model_is_split(model) ? ",\"split\":true" : ",\"split\":false");
    tp_put(out, ",\"terms\":\"");
    for (size_t t = 0; t < model->topics->count; t++)
        for (size_t i = 0; i < model->topics->items[t].keyword_count; i++)
            tp_embed_packed(out, model->topics->items[t].keywords[i].term);
    tp_put_char(out, '"');
    put_likeness(model->topics, likeness, out);
    put_crosstabs(crosstabs, out);
    tp_put_char(out, '}');
}

/* Previews in mail programs and file managers run no script. */
static void put_plain_topics(const tp_model *model, tp_buffer *out)
{
    tp_put(out, "<noscript><main><h1>Topics</h1><p>Open this file in a browser that runs "
                "JavaScript for the map, the trends and the documents.</p><ol>\n");
    for (size_t t = 0; t < model->topics->count; t++) {
        const tp_topic *topic = &model->topics->items[t];
        tp_printf(out, "<li value=\"%u\"><b>", topic->number);
        tp_put_html(out, topic->name);
        tp_printf(out, "</b> (%zu)", topic->size);
        for (size_t i = 0; i < MIN(topic->keyword_count, LISTED_KEYWORDS); i++) {
            tp_put(out, i ? ", " : "<br>");
            tp_put_html(out, tp_term_label(model->data.lexicon, topic->keywords[i].term));
        }
        tp_put(out, "</li>\n");
    }
    tp_put(out, "</ol></main></noscript>\n");
}

static void put_files(const char *const *names, const char *extension, tp_buffer *out)
{
    for (; *names; names++) {
        g_autofree char *path = g_strconcat("src/report/web/", *names, extension, NULL);
        tp_put(out, tp_embedded(path));
    }
}

gboolean tp_write_report(tp_context *context, const tp_model *model, json_object *summary,
                         const tp_crosstabs *crosstabs, tp_buffer *out, GError **error)
{
    g_auto(tp_buffer) head = {0}, style = {0};
    g_autofree float *likeness = tp_topic_likeness(context, model, error);
    if (!likeness)
        return FALSE;
    put_files(styles, ".css", &style);
    tp_page_begin(&head, "Topics", tp_buffer_text(&style));
    put_plain_topics(model, &head);
    tp_put(&head, "<script type=\"application/json\" id=\"facts\">");
    put_facts(model, summary, crosstabs, likeness, &head);
    tp_put(&head, "</script>\n<script type=\"application/json\" id=\"entries\">");
    if (!tp_buffer_finish(&style, error) || !tp_buffer_finish(&head, error))
        return FALSE;
    tp_put_bytes(out, head.data, head.length);
    const size_t room = MOST_BYTES - MIN(head.length, MOST_BYTES - LEAST_FOR_DOCUMENTS);
    if (!tp_embed_entries(context, model, crosstabs, room, out, error))
        return FALSE;
    tp_put(out, "</script>\n<script>\n");
    put_files(scripts, ".js", out);
    tp_put(out, "</script>\n");
    tp_page_end(out);
    return TRUE;
}
