#include "report/html/facts.h"

#include "model/likeness.h"
#include "report/html/search_rules.h"
#include "text/language/language.h"

enum {
    DIGITS = 4,
    AMOUNT_DIGITS = 9,
    MOST_NEAREST = 40,
};

static void add_slice(json_object *item, const tp_breakdown *table, size_t s, gboolean is_period)
{
    tp_json_text(item, "label", table->slices[s].label);
    tp_json_integer(item, "documents", (gint64)table->slices[s].documents);
    tp_json_number(item, "year", table->slices[s].year, DIGITS + 2);
    json_object *amounts = tp_json_array(item, "amounts");
    json_object *low = is_period ? tp_json_array(item, "low") : NULL;
    json_object *high = is_period ? tp_json_array(item, "high") : NULL;
    for (size_t t = 0; t < table->topics; t++) {
        const tp_cell cell = tp_breakdown_cell(table, s, t);
        if (cell.amount == (double)(gint64)cell.amount)
            tp_json_integer(amounts, NULL, (gint64)cell.amount);
        else
            tp_json_number(amounts, NULL, cell.amount, AMOUNT_DIGITS);
        if (is_period) {
            tp_json_number(low, NULL, cell.low, DIGITS);
            tp_json_number(high, NULL, cell.high, DIGITS);
        }
    }
}

static void add_table(json_object *item, const tp_breakdown *table, gboolean of_periods)
{
    tp_json_text(item, "field", table->field);
    tp_json_integer(item, "values", (gint64)table->values);
    tp_json_integer(item, "covered", (gint64)table->covered);
    tp_json_flag(item, "voiced", table->voices != NULL);
    json_object *slices = tp_json_array(item, "slices");
    for (size_t s = 0; s < table->count; s++)
        add_slice(tp_json_object(slices, NULL), table, s, of_periods);
}

static void add_crosstabs(json_object *facts, const tp_crosstabs *crosstabs)
{
    const tp_trends *trends = &crosstabs->trends;
    add_table(tp_json_object(facts, "periods"), trends->periods ? trends->periods : trends->years,
              TRUE);
    tp_json_integer(facts, "span", trends->span);
    tp_json_integer(facts, "pivot", trends->pivot);
    json_object *tables = tp_json_array(facts, "tables");
    for (guint i = 0; i < crosstabs->tables->len; i++)
        add_table(tp_json_object(tables, NULL), crosstabs->tables->pdata[i], FALSE);
}

/* Uses up `cosines`, the topic's with each of the `count` topics. */
static void add_nearest(json_object *item, size_t own, float *cosines, size_t count)
{
    json_object *places = tp_json_array(item, "nearest"), *values = tp_json_array(item, "cosines");
    cosines[own] = -1;
    for (size_t rank = 0; rank < MIN(count - 1, MOST_NEAREST); rank++) {
        size_t best = 0;
        for (size_t t = 1; t < count; t++)
            best = cosines[t] > cosines[best] ? t : best;
        tp_json_integer(places, NULL, (gint64)best);
        tp_json_number(values, NULL, MAX(cosines[best], 0), DIGITS);
        cosines[best] = -1;
    }
}

static void add_topic(json_object *item, const tp_page_data *data, size_t place)
{
    const tp_topic *topic = &data->model->topics->items[place];
    json_object *terms = tp_json_array(item, "terms"), *headings = tp_json_array(item, "headings");
    for (size_t i = 0; i < topic->keyword_count; i++)
        tp_json_integer(terms, NULL, data->keyword_of_term[topic->keywords[i].term] - 1);
    for (size_t i = 0; i < topic->heading_count; i++) {
        const char *text = topic->headings[i].text;
        tp_json_integer(headings, NULL, tp_page_heading(data, text, strlen(text)));
    }
    const tp_trend *trends = data->crosstabs->trends.topics;
    if (!trends)
        return;
    json_object *trend = tp_json_object(item, "trend");
    tp_json_integer(trend, "direction", trends[place].direction);
    tp_json_number(trend, "early", trends[place].early, DIGITS);
    tp_json_number(trend, "late", trends[place].late, DIGITS);
}

static void add_marks(json_object *list, const tp_page_data *data)
{
    size_t documents[TP_PAGE_OWN_MARKS + CHAR_BIT * sizeof data->model->documents->marks] = {0};
    for (size_t i = 0; i < data->model->data.corpus->document_count; i++)
        for (uint32_t marks = tp_page_marks(data, i), bit = 0; marks; marks >>= 1)
            documents[bit++] += marks & 1;
    for (size_t bit = 0; bit < G_N_ELEMENTS(documents); bit++) {
        g_auto(tp_buffer) name = {0};
        if (bit < TP_PAGE_OWN_MARKS)
            tp_put(&name, 1 << bit == TP_PAGE_RETRACTED ? "retracted" : "title only");
        else
            tp_put_marks(&name, 1 << (bit - TP_PAGE_OWN_MARKS));
        json_object *item = tp_json_object(list, NULL);
        tp_json_text(item, "name", tp_buffer_text(&name));
        tp_json_integer(item, "documents", (gint64)documents[bit]);
    }
}

static void add_languages(json_object *list, const char *names)
{
    tp_languages languages = {0};
    if (names)
        tp_languages_parse(names, &languages, NULL);
    for (size_t i = 0; i < languages.count; i++) {
        const guint32 tag = GUINT32_TO_BE(g_unicode_script_to_iso15924(languages.items[i]->script));
        g_autofree char *script = g_strndup((const char *)&tag, sizeof tag);
        json_object *item = tp_json_object(list, NULL);
        tp_json_text(item, "code", languages.items[i]->code);
        tp_json_text(item, "script", script);
    }
}

static void add_weight(json_object *list, const char *term, double weight)
{
    json_object *item = tp_json_object(list, NULL);
    tp_json_text(item, "term", term);
    tp_json_number(item, "weight", weight, DIGITS + 2);
}

static void add_weights(json_object *list, const tp_lexicon *lexicon)
{
    for (size_t term = 0; term < tp_term_count(lexicon); term++)
        if (tp_term_at(lexicon, term)->is_weighted)
            add_weight(list, tp_term_label(lexicon, term), tp_term_at(lexicon, term)->weight);
    g_auto(GStrv) struck = g_strsplit(lexicon->struck ? lexicon->struck : "", "\n", -1);
    for (char **keyword = struck; *keyword; keyword++)
        add_weight(list, *keyword, 0);
}

gboolean tp_json_page_facts(tp_context *context, json_object *facts, const tp_page_data *data,
                            json_object *summary, GError **error)
{
    const tp_model *model = data->model;
    g_autofree float *likeness = tp_topic_likeness(context, model, error);
    if (!likeness)
        return FALSE;
    const tp_names *sources = &model->data.corpus->sources;
    g_autofree char *source = g_path_get_basename(tp_name(sources, 0));
    tp_json_add(facts, "summary", json_object_get(summary));
    tp_json_text(facts, "source", source);
    tp_json_integer(facts, "sources", sources->count);
    tp_json_flag(facts, "split", tp_model_is_split(model));
    add_languages(tp_json_array(facts, "languages"), model->data.lexicon->spelling.language);
    add_marks(tp_json_array(facts, "marks"), data);
    json_object *reasons = tp_json_array(facts, "reasons");
    for (tp_reason reason = 0; reason < TP_REASON_COUNT; reason++)
        tp_json_text(reasons, NULL, tp_reason_text(reason));
    json_object *topics = tp_json_array(facts, "topics");
    for (size_t t = 0, count = model->topics->count; t < count; t++) {
        json_object *item = tp_json_object(topics, NULL);
        add_topic(item, data, t);
        add_nearest(item, t, likeness + t * count, count);
    }
    tp_json_search_rules(tp_json_object(facts, "search"), model);
    add_crosstabs(facts, data->crosstabs);
    add_weights(tp_json_array(facts, "weights"), model->data.lexicon);
    return TRUE;
}
