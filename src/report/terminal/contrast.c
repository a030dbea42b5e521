#include "report/terminal/contrast.h"

#include "report/summary.h"
#include "report/terminal/columns.h"
#include "report/terminal/listing.h"

enum {
    DIGITS = 4,
    COMPARED_KEYWORDS = 10, /* a change further down is noise */
    PRINTED_FLOWS = 4,
};

/* The options whose values differ, each with an array of the two. The caller owns the result. */
static json_object *differing_settings(const tp_contrast *self)
{
    g_autoptr(json_object) first = json_tokener_parse(self->first->settings);
    g_autoptr(json_object) second = json_tokener_parse(self->second->settings);
    json_object *differences = json_object_new_object();
    json_object_object_foreach(first, name, value)
    {
        json_object *other = json_object_object_get(second, name);
        if (json_object_equal(value, other))
            continue;
        json_object *pair = tp_json_array(differences, name);
        tp_json_add(pair, NULL, json_object_get(value));
        tp_json_add(pair, NULL, json_object_get(other));
    }
    return differences;
}

/* The leading keywords of one topic that another lacks altogether. The models keep the strings. */
static GPtrArray *keywords_only_in(const tp_model *model, const tp_topic *topic,
                                   const tp_model *other_model, const tp_topic *other)
{
    GPtrArray *labels = g_ptr_array_new();
    for (size_t i = 0; i < MIN(topic->keyword_count, COMPARED_KEYWORDS); i++) {
        const char *label = tp_term_label(model->data.lexicon, topic->keywords[i].term);
        if (!tp_has_keyword(other_model, other, label))
            g_ptr_array_add(labels, (char *)label);
    }
    return labels;
}

typedef struct {
    uint32_t topic, rows;
} flow;

static int largest_first(const void *left, const void *right, void *unused)
{
    const flow *a = left, *b = right;
    return (a->rows < b->rows) - (a->rows > b->rows);
}

/* One of the first run's topics and its partner; either may be missing. */
typedef struct {
    const tp_topic *before, *after;
    size_t kept;
    GArray *lost, *gained; /* flow: to the second run's topics, and from the first's */
    GPtrArray *dropped, *added;
} pairing;

static void clear_pairing(pairing *self)
{
    g_array_unref(self->lost);
    g_array_unref(self->gained);
    g_ptr_array_unref(self->dropped);
    g_ptr_array_unref(self->added);
}

static pairing pair_up(const tp_contrast *self, uint32_t a, uint32_t b)
{
    const tp_topics *first = self->first->topics, *second = self->second->topics;
    pairing own = {a == TP_NONE ? NULL : &first->items[a], b == TP_NONE ? NULL : &second->items[b],
                   0, g_array_new(FALSE, FALSE, sizeof(flow)),
                   g_array_new(FALSE, FALSE, sizeof(flow))};
    for (size_t t = 0; a != TP_NONE && t < second->count; t++)
        if (t != b && tp_flow_between(self, a, t))
            g_array_append_vals(own.lost,
                                &(flow){second->items[t].number, tp_flow_between(self, a, t)}, 1);
    for (size_t t = 0; b != TP_NONE && t < first->count; t++)
        if (t != a && tp_flow_between(self, t, b))
            g_array_append_vals(own.gained,
                                &(flow){first->items[t].number, tp_flow_between(self, t, b)}, 1);
    g_array_sort_with_data(own.lost, largest_first, NULL);
    g_array_sort_with_data(own.gained, largest_first, NULL);
    const gboolean is_whole = a != TP_NONE && b != TP_NONE;
    own.kept = is_whole ? tp_flow_between(self, a, b) : 0;
    own.dropped = is_whole ? keywords_only_in(self->first, own.before, self->second, own.after)
                           : g_ptr_array_new();
    own.added = is_whole ? keywords_only_in(self->second, own.after, self->first, own.before)
                         : g_ptr_array_new();
    return own;
}

/* The first run's topics in order, and then those of the second that have no partner. */
static GArray *list_pairings(const tp_contrast *self)
{
    GArray *pairings = g_array_new(FALSE, FALSE, sizeof(pairing));
    g_autofree guchar *is_taken = g_new0(guchar, self->second->topics->count);
    g_array_set_clear_func(pairings, (GDestroyNotify)clear_pairing);
    for (uint32_t a = 0; a < self->first->topics->count; a++) {
        g_array_append_vals(pairings, (pairing[]){pair_up(self, a, self->partners[a])}, 1);
        if (self->partners[a] != TP_NONE)
            is_taken[self->partners[a]] = TRUE;
    }
    for (uint32_t b = 0; b < self->second->topics->count; b++)
        if (!is_taken[b])
            g_array_append_vals(pairings, (pairing[]){pair_up(self, TP_NONE, b)}, 1);
    return pairings;
}

static void print_side(const char *lead, const tp_topic *topic, tp_buffer *out)
{
    char number[32];
    tp_put(out, lead);
    if (!topic) {
        tp_put(out, "     (no match)\n");
        return;
    }
    tp_print_topic_name(topic, out);
    tp_printf(out, "%8s\n", tp_grouped(topic->size, number));
}

static void print_flows(const char *verb, const char *link, const GArray *flows, tp_buffer *out)
{
    size_t total = 0;
    for (guint i = 0; i < flows->len; i++)
        total += g_array_index(flows, flow, i).rows;
    if (!total)
        return;
    tp_printf(out, "        %s %zu: ", verb, total);
    for (guint i = 0; i < MIN(flows->len, PRINTED_FLOWS); i++)
        tp_printf(out, "%s%u %s %u", i ? ", " : "", g_array_index(flows, flow, i).rows, link,
                  g_array_index(flows, flow, i).topic);
    tp_put(out, flows->len > PRINTED_FLOWS ? ", …\n" : "\n");
}

static void print_labels(const char *lead, const GPtrArray *labels, tp_buffer *out)
{
    tp_flow list = {out, ",", strlen(lead), strlen(lead)};
    tp_put(out, labels->len ? lead : "");
    for (guint i = 0; i < labels->len; i++)
        tp_flow_add(&list, labels->pdata[i]);
    tp_put(out, labels->len ? "\n" : "");
}

static void print_pairing(const pairing *own, tp_buffer *out)
{
    print_side("\n   ", own->before, out);
    print_side(" → ", own->after, out);
    print_flows("Lost", "to topic", own->lost, out);
    print_flows("Gained", "from topic", own->gained, out);
    print_labels("        Keywords in: ", own->added, out);
    print_labels("        Keywords out: ", own->dropped, out);
}

static void add_side(json_object *item, const char *key, const tp_topic *topic)
{
    json_object *side = tp_json_add(item, key, topic ? json_object_new_object() : NULL);
    if (!topic)
        return;
    tp_json_topic_name(side, topic);
    tp_json_integer(side, "documents", (gint64)topic->documents);
    tp_json_integer(side, "size", (gint64)topic->size);
}

static void add_flows(json_object *list, const char *unit, const GArray *flows)
{
    for (guint i = 0; i < flows->len; i++) {
        json_object *item = tp_json_object(list, NULL);
        tp_json_integer(item, "topic", g_array_index(flows, flow, i).topic);
        tp_json_integer(item, unit, g_array_index(flows, flow, i).rows);
    }
}

static void add_labels(json_object *list, const GPtrArray *labels)
{
    for (guint i = 0; i < labels->len; i++)
        tp_json_text(list, NULL, labels->pdata[i]);
}

static void add_pairing(json_object *item, const char *unit, const pairing *own)
{
    add_side(item, "first", own->before);
    add_side(item, "second", own->after);
    tp_json_integer(item, "kept", (gint64)own->kept);
    add_flows(tp_json_array(item, "lost_to"), unit, own->lost);
    add_flows(tp_json_array(item, "gained_from"), unit, own->gained);
    add_labels(tp_json_array(item, "keywords_in"), own->added);
    add_labels(tp_json_array(item, "keywords_out"), own->dropped);
}

static void print_overview(const tp_contrast *self, json_object *settings, tp_buffer *out)
{
    char numbers[3][32];
    if (self->common)
        tp_printf(
            out, "Of the %s %s in both runs, %s (%.1f%%) stayed with their topic and %s moved.\n",
            tp_grouped(self->common, numbers[0]), tp_model_rows_name(self->first),
            tp_grouped(self->kept, numbers[1]), 100.0 * (double)self->kept / (double)self->common,
            tp_grouped(self->common - self->kept, numbers[2]));
    else
        tp_put(out,
               "The runs have no document in common, so topics are matched by their keywords.\n");
    json_object_object_foreach(settings, name, pair)
    {
        const char *before = json_object_get_string(json_object_array_get_idx(pair, 0));
        const char *after = json_object_get_string(json_object_array_get_idx(pair, 1));
        g_autofree char *line = g_strdup_printf("--%s: %s → %s", name, before ? before : "(none)",
                                                after ? after : "(none)");
        tp_put_visible(out, line, SIZE_MAX);
        tp_put_char(out, '\n');
    }
}

static char *quote_move(const void *data, const tp_hit *hit, const tp_record *record)
{
    const tp_contrast *self = data;
    g_autofree char *caption = tp_hit_caption(self->first, hit, record);
    return g_strdup_printf("→ %u  %s",
                           self->second->topics->items[self->elsewhere[hit->row]].number, caption);
}

static void add_destination(const void *data, const tp_hit *hit, json_object *item)
{
    const tp_contrast *self = data;
    tp_json_integer(item, "to", self->second->topics->items[self->elsewhere[hit->row]].number);
}

gboolean tp_render_contrast(const tp_response *response, const tp_contrast *self, GError **error)
{
    g_autoptr(json_object) settings = differing_settings(self);
    g_autoptr(GArray) pairings = list_pairings(self);
    tp_hit_style style = {"moved", "fit", .data = self};
    const char *unit = tp_model_rows_name(self->first);
    if (response->json) {
        tp_json_text(response->json, "unit", unit);
        tp_json_integer(response->json, "common", (gint64)self->common);
        tp_json_integer(response->json, "kept", (gint64)self->kept);
        tp_json_number(response->json, "nmi", self->agreement.nmi, DIGITS);
        tp_json_number(response->json, "ari", self->agreement.ari, DIGITS);
        tp_json_add(response->json, "settings", json_object_get(settings));
        json_object *list = tp_json_array(response->json, "topics");
        for (guint i = 0; i < pairings->len; i++)
            add_pairing(tp_json_object(list, NULL), unit, &g_array_index(pairings, pairing, i));
        style.extend = add_destination;
    } else {
        print_overview(self, settings, response->out);
        for (guint i = 0; i < pairings->len; i++)
            print_pairing(&g_array_index(pairings, pairing, i), response->out);
        if (self->moved.length)
            tp_printf(response->out, "\nThe %s that moved, the best fitted first:\n", unit);
        style.quote = quote_move;
    }
    return tp_render_hits(response, &self->moved, style, error);
}
