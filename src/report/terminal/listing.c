#include "report/terminal/listing.h"

#include <math.h>

#include "report/summary.h"
#include "report/terminal/columns.h"
#include "report/terminal/duplicates.h"

enum {
    INDENT = TP_TOPIC_INDENT,
    NAME_COLUMNS = TP_TOPIC_NAME_END - INDENT,
    PRINTED_HEADINGS = 3,
};

void tp_print_scope(const tp_model *model, size_t topics, size_t passages, size_t documents,
                    tp_buffer *out)
{
    char number[32];
    tp_printf(out, "%zu topic%s in ", topics, topics == 1 ? "" : "s");
    if (tp_model_is_split(model))
        tp_printf(out, "%s passages of ", tp_grouped(passages, number));
    tp_printf(out, "%s document%s", tp_grouped(documents, number), documents == 1 ? "" : "s");
}

void tp_print_counts(const tp_model *model, tp_buffer *out)
{
    const tp_record_counts tally = tp_count_records(model);
    const size_t documents = tally.by_reason[TP_INCLUDED];
    tp_print_scope(model, model->topics->count, tally.passages, documents, out);
    char number[32];
    const char *lead = " (left out: ";
    for (tp_reason reason = TP_INCLUDED + 1; reason < TP_REASON_COUNT; reason++) {
        if (tally.by_reason[reason]) {
            tp_printf(out, "%s%s %s", lead, tp_grouped(tally.by_reason[reason], number),
                      tp_reason_text(reason));
            lead = ", ";
        }
    }
    tp_put(out, documents < tally.records ? ")\n" : "\n");
    tp_print_sources(model, out);
}

static void print_keywords(const tp_lexicon *lexicon, const tp_topic *topic, size_t most,
                           tp_buffer *out)
{
    tp_flow flow = {out, ",", INDENT, INDENT};
    tp_printf(out, "%*s", INDENT, "");
    for (size_t i = 0; i < MIN(most, topic->keyword_count); i++) {
        const uint32_t term = topic->keywords[i].term,
                       brief = tp_term_at(lexicon, term)->abbreviation;
        g_autofree char *both = brief == TP_NONE
                                    ? NULL
                                    : g_strdup_printf("%s (%s)", tp_term_label(lexicon, term),
                                                      tp_name(&lexicon->labels, brief));
        tp_flow_add(&flow, both ? both : tp_term_label(lexicon, term));
    }
    tp_put_char(out, '\n');
}

static void print_line(const char *lead, const char *text, tp_buffer *out)
{
    tp_printf(out, "%*s%s", INDENT, "", lead);
    tp_put_visible(out, text, TP_LINE_COLUMNS - INDENT - strlen(lead));
    tp_put_char(out, '\n');
}

static void print_subtopics(const tp_topic *topic, tp_buffer *out)
{
    if (!topic->subtopic_count)
        return;
    tp_flow flow = {out, ";", INDENT, INDENT};
    tp_printf(out, "%*s", INDENT, "");
    for (size_t s = 0; s < topic->subtopic_count; s++) {
        const tp_topic *own = &topic->subtopics[s];
        char label[TP_LABEL_SIZE];
        g_autofree char *item = g_strdup_printf(
            "%s%s %s", s ? "" : "Subtopics: ", tp_topic_label(own, label), own->name);
        tp_flow_add(&flow, item);
    }
    tp_put_char(out, '\n');
}

void tp_print_topic_name(const tp_topic *topic, tp_buffer *out)
{
    tp_printf(out, "%*u  ", INDENT - 2, topic->number);
    tp_put_padded(out, topic->name, NAME_COLUMNS);
}

gboolean tp_print_topic(const tp_model *model, const tp_topic *topic, size_t keywords,
                        tp_buffer *out, GError **error)
{
    const size_t total = tp_node_size(model->topics, tp_root_node(model->topics));
    char number[32];
    tp_printf(out, "%*s  ", INDENT - 2, tp_topic_label(topic, number));
    tp_put_padded(out, topic->name, MAX(NAME_COLUMNS, tp_text_columns(topic->name)));
    tp_printf(out, "%8s %5.1f%%", tp_grouped(topic->size, number),
              100.0 * (double)topic->size / (double)total);
    if (!isnan(topic->clarity))
        tp_printf(out, "  clarity %.2f", topic->clarity);
    if (!isnan(topic->steadiness))
        tp_printf(out, "  steadiness %.2f", topic->steadiness);
    tp_put_char(out, '\n');
    print_keywords(model->data.lexicon, topic, keywords, out);
    g_autoptr(GString) headings = g_string_new(NULL);
    for (size_t i = 0; i < MIN(topic->heading_count, PRINTED_HEADINGS); i++)
        g_string_append_printf(headings, "%s%s", i ? "; " : "", topic->headings[i].text);
    if (headings->len)
        print_line("Headings: ", headings->str, out);
    print_subtopics(topic, out);
    if (topic->typical == TP_NONE)
        return TRUE;
    g_autofree char *caption = tp_row_caption(model, topic->typical, NULL, error);
    if (caption)
        print_line("Typical: ", caption, out);
    return caption != NULL;
}

gboolean tp_print_topics(const tp_model *model, size_t keywords, tp_buffer *out, GError **error)
{
    tp_print_counts(model, out);
    for (size_t t = 0; t < model->topics->count; t++) {
        tp_put_char(out, '\n');
        if (!tp_print_topic(model, &model->topics->items[t], keywords, out, error))
            return FALSE;
    }
    return TRUE;
}

static void finish_node(const char *name, size_t size, tp_buffer *out)
{
    char number[32];
    tp_put_visible(out, name, SIZE_MAX);
    tp_printf(out, " (%s)\n", tp_grouped(size, number));
}

/* `twig` leads the topic's line, and `stem` those of its subtopics. */
static void print_branch(const tp_topic *topic, const char *twig, const char *stem, tp_buffer *out)
{
    tp_printf(out, "%s%u. ", twig, topic->number);
    finish_node(topic->name, topic->size, out);
    for (size_t s = 0; s < topic->subtopic_count; s++) {
        const tp_topic *own = &topic->subtopics[s];
        char label[TP_LABEL_SIZE];
        tp_printf(out, "%s%s %s ", stem, s + 1 < topic->subtopic_count ? "├─" : "└─",
                  tp_topic_label(own, label));
        finish_node(own->name, own->size, out);
    }
}

void tp_print_tree(const tp_topics *topics, tp_buffer *out)
{
    if (topics->theme_count == topics->count) { /* the themes would only repeat the topics */
        for (size_t t = 0; t < topics->count; t++)
            print_branch(&topics->items[t], "", "", out);
        return;
    }
    for (size_t i = 0; i < topics->theme_count; i++) {
        tp_printf(out, "%sTheme %zu: ", i ? "\n" : "", i + 1);
        finish_node(topics->themes[i].name, topics->themes[i].size, out);
        size_t last = topics->count - 1;
        while (topics->items[last].theme != i + 1)
            last--;
        for (size_t t = 0; t <= last; t++)
            if (topics->items[t].theme == i + 1)
                print_branch(&topics->items[t], t < last ? "├─ " : "└─ ", t < last ? "│  " : "   ",
                             out);
    }
}
