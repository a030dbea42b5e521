#include "report/terminal/field_profiles.h"

#include "report/summary.h"
#include "report/terminal/columns.h"
#include "report/terminal/listing.h"

enum {
    PRINTED_TOPICS = 5,
    DIGITS = 4,
};

static int largest_first(const void *left, const void *right, void *data)
{
    const double *shares = data, a = shares[*(const uint32_t *)left],
                 b = shares[*(const uint32_t *)right];
    return (a < b) - (a > b);
}

/* The places of the topics in which it has a share, the largest first. */
static GArray *rank_topics(const tp_topics *topics, const tp_field_profile *field_profile)
{
    GArray *places = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t t = 0; t < topics->count; t++)
        if (field_profile->shares[t] > 0)
            g_array_append_val(places, t);
    g_array_sort_with_data(places, largest_first, field_profile->shares);
    return places;
}

static void print_field_profile(const tp_model *model, const tp_field_profile *field_profile,
                                tp_buffer *out)
{
    static const char lead[] = "     Words: ";
    g_autoptr(GArray) places = rank_topics(model->topics, field_profile);
    tp_flow flow = {out, ",", TP_TOPIC_INDENT, sizeof lead - 1};
    char number[32];
    tp_put_char(out, '\n');
    tp_put_visible(out, field_profile->label, SIZE_MAX);
    tp_printf(out, " (%s document%s)\n", tp_grouped(field_profile->documents, number),
              field_profile->documents == 1 ? "" : "s");
    for (guint i = 0; i < MIN(places->len, PRINTED_TOPICS); i++) {
        const uint32_t place = g_array_index(places, uint32_t, i);
        tp_print_topic_name(&model->topics->items[place], out);
        tp_printf(out, "%6.0f%%\n", 100 * field_profile->shares[place]);
    }
    if (!field_profile->word_count)
        return;
    tp_put(out, lead);
    for (size_t i = 0; i < field_profile->word_count; i++)
        tp_flow_add(&flow, tp_term_label(model->data.lexicon, field_profile->words[i].term));
    tp_put_char(out, '\n');
}

static void add_field_profile(json_object *item, const tp_model *model,
                              const tp_field_profile *field_profile)
{
    g_autoptr(GArray) places = rank_topics(model->topics, field_profile);
    tp_json_text(item, "value", field_profile->label);
    tp_json_integer(item, "documents", (gint64)field_profile->documents);
    tp_json_integer(item, "passages", (gint64)field_profile->rows);
    json_object *topics = tp_json_array(item, "topics");
    for (guint i = 0; i < places->len; i++) {
        const uint32_t place = g_array_index(places, uint32_t, i);
        json_object *topic = tp_json_object(topics, NULL);
        tp_json_topic_name(topic, &model->topics->items[place]);
        tp_json_number(topic, "share", field_profile->shares[place], DIGITS);
    }
    json_object *words = tp_json_array(item, "words");
    for (size_t i = 0; i < field_profile->word_count; i++)
        tp_json_keyword(tp_json_object(words, NULL), model, &field_profile->words[i]);
}

void tp_render_field_profiles(const tp_response *response, const char *field,
                              const tp_field_profiles *field_profiles)
{
    if (response->json) {
        tp_json_text(response->json, "field", field);
        tp_json_integer(response->json, "count", (gint64)field_profiles->values);
        json_object *list = tp_json_array(response->json, "values");
        for (size_t i = 0; i < field_profiles->count; i++)
            add_field_profile(tp_json_object(list, NULL), response->model,
                              &field_profiles->items[i]);
        return;
    }
    char number[32];
    tp_put_visible(response->out, field, SIZE_MAX);
    tp_printf(response->out, " has %s value%s", tp_grouped(field_profiles->values, number),
              field_profiles->values == 1 ? "" : "s");
    if (field_profiles->count < field_profiles->values)
        tp_printf(response->out, "; these are the %zu commonest, and --top N gives more",
                  field_profiles->count);
    tp_put(response->out, ".\n");
    for (size_t i = 0; i < field_profiles->count; i++)
        print_field_profile(response->model, &field_profiles->items[i], response->out);
}
