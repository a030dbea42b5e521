#include "report/updates.h"

#include <stdlib.h>

#include "report/terminal/columns.h"
#include "report/terminal/listing.h"

enum {
    PRINTED_KEYWORDS = 10,
    PRINTED_GROWTHS = 10,
};

/* Of a topic as it is now, whatever edits followed the update. */
typedef struct {
    const tp_topic *topic;
    size_t before, added; /* documents */
    gboolean is_new;
} growth;

static gboolean is_new_topic(const tp_model *model, size_t arrival, uint32_t topic)
{
    for (guint e = 0; e < model->edits->len; e++) {
        const tp_edit *edit = model->edits->pdata[e];
        if (edit->kind == TP_EDIT_NEW_TOPICS && edit->arrival == arrival &&
            tp_edit_names(edit, topic))
            return TRUE;
    }
    return FALSE;
}

/* By the topics' places. The caller frees them. */
static growth *measure_growth(const tp_model *model, size_t arrival)
{
    const tp_topics *topics = model->topics;
    growth *growths = g_new0(growth, topics->count);
    for (size_t t = 0; t < topics->count; t++)
        growths[t] = (growth){&topics->items[t],
                              .is_new = is_new_topic(model, arrival, topics->items[t].number)};
    for (size_t i = 0; i < model->data.corpus->document_count; i++) {
        const tp_topic *topic = tp_topic_numbered(topics, model->documents[i].topics[0]);
        if (!topic)
            continue;
        growths[topic - topics->items].before += model->data.corpus->documents[i].arrival < arrival;
        growths[topic - topics->items].added += model->data.corpus->documents[i].arrival == arrival;
    }
    return growths;
}

static size_t count_left_out(const tp_update *update)
{
    return update->read -
           MIN(update->read, update->known + update->revised + update->duplicates + update->added);
}

static void add_update(json_object *item, const tp_model *model, size_t index)
{
    const tp_update *update = &model->updates[index];
    tp_json_text(item, "command", update->command);
    tp_json_add(item, "settings", json_tokener_parse(update->settings));
    json_object *inputs = tp_json_array(item, "inputs");
    g_auto(GStrv) paths = g_strsplit(update->inputs, "\n", -1);
    for (char **path = paths; *path; path++)
        tp_json_text(inputs, NULL, *path);
    tp_json_integer(item, "read", (gint64)update->read);
    tp_json_integer(item, "added", (gint64)update->added);
    tp_json_integer(item, "known", (gint64)update->known);
    tp_json_integer(item, "revised", (gint64)update->revised);
    tp_json_integer(item, "duplicates", (gint64)update->duplicates);
    tp_json_integer(item, "left_out", (gint64)count_left_out(update));
    tp_json_integer(item, "retracted", (gint64)update->retracted);
    tp_json_integer(item, "deleted", (gint64)update->deleted);
    tp_json_integer(item, "new_terms", (gint64)update->new_terms);
    json_object *topics = tp_json_array(item, "topics");
    g_autofree growth *growths = measure_growth(model, index + 1);
    for (const growth *own = growths; own < growths + model->topics->count; own++) {
        json_object *topic = tp_json_object(topics, NULL);
        tp_json_integer(topic, "topic", own->topic->number);
        tp_json_integer(topic, "before", (gint64)own->before);
        tp_json_integer(topic, "added", (gint64)own->added);
        tp_json_flag(topic, "is_new", own->is_new);
    }
}

void tp_json_updates(json_object *summary, const tp_model *model)
{
    json_object *list = model->update_count ? tp_json_array(summary, "updates") : NULL;
    for (size_t i = 0; i < model->update_count; i++)
        add_update(tp_json_object(list, NULL), model, i);
}

static void print_count(const char *lead, size_t count, const char *words, tp_buffer *out)
{
    char number[32];
    if (count)
        tp_printf(out, "%s%s %s", lead, tp_grouped(count, number), words);
}

void tp_print_arrivals(const tp_model *model, size_t update, tp_buffer *out)
{
    const tp_update *own = &model->updates[update];
    char number[32];
    tp_printf(out, "Update %zu read %s record%s: ", update + 1, tp_grouped(own->read, number),
              own->read == 1 ? "" : "s");
    tp_printf(out, "%s added", own->added ? tp_grouped(own->added, number) : "none");
    print_count(", ", own->known, "known already", out);
    print_count(", ", own->revised, "revised", out);
    print_count(" (", own->retracted, "retracted)", out);
    print_count(", ", own->duplicates, own->duplicates == 1 ? "duplicate" : "duplicates", out);
    print_count(", ", count_left_out(own), "left out", out);
    print_count("; ", own->deleted, "deleted from the model", out);
    print_count("; ", own->new_terms, own->new_terms == 1 ? "new term" : "new terms", out);
    tp_put_char(out, '\n');
}

static int compare_growths(const void *left, const void *right)
{
    const growth *a = left, *b = right;
    if (a->added != b->added)
        return a->added < b->added ? 1 : -1;
    return (a->topic > b->topic) - (a->topic < b->topic);
}

static void print_grown(growth *growths, size_t count, tp_buffer *out)
{
    char number[32];
    size_t grown = 0;
    qsort(growths, count, sizeof *growths, compare_growths);
    for (const growth *own = growths; own < growths + count; own++) {
        if (own->is_new || !own->added || ++grown > PRINTED_GROWTHS)
            continue;
        tp_put(out, grown == 1 ? "\nTopics that grew:\n\n" : "");
        tp_print_topic_name(own->topic, out);
        tp_printf(out, "%8s", tp_grouped(own->before, number));
        tp_printf(out, " + %s\n", tp_grouped(own->added, number));
    }
    if (grown > PRINTED_GROWTHS)
        tp_printf(out, "%*sand %zu more\n", TP_TOPIC_INDENT, "", grown - PRINTED_GROWTHS);
}

gboolean tp_print_update(const tp_model *model, tp_buffer *out, GError **error)
{
    g_autofree growth *growths = measure_growth(model, model->update_count);
    gboolean has_new = FALSE;
    tp_print_arrivals(model, model->update_count - 1, out);
    tp_put(out, "Now ");
    tp_print_counts(model, out);
    for (const growth *own = growths; own < growths + model->topics->count; own++) {
        if (!own->is_new)
            continue;
        tp_put(out, has_new ? "\n" : "\nNew topics:\n\n");
        has_new = TRUE;
        if (!tp_print_topic(model, own->topic, PRINTED_KEYWORDS, out, error))
            return FALSE;
    }
    tp_put(out, has_new ? "" : "\nNo new topics.\n");
    print_grown(growths, model->topics->count, out);
    return TRUE;
}
