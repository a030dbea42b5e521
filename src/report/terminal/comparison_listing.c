#include "report/comparison.h"
#include "report/terminal/columns.h"
#include "report/terminal/listing.h"

enum {
    METHOD_COLUMNS = 14,
    INDENT = TP_TOPIC_INDENT,
};

const tp_score_info tp_score_infos[TP_SCORE_COUNT] = {
    {"seconds", "the time to find the topics, once the documents are read"},
    {"npmi", "how often a topic's first ten keywords occur together, from -1 to 1"},
    {"diversity", "the share of those keywords that are distinct"},
    {"nmi", "how much the topics and the labels tell of each other, from 0 to 1"},
    {"ari", "how alike they pair the documents; 0 is chance, 1 is the same"},
    {"purity", "the share of documents that have their topic's commonest label"},
};

void tp_put_comparison_scope(const tp_comparison *comparison, tp_buffer *out)
{
    const tp_model *model = comparison->model;
    const tp_topics *topics = comparison->method_results->topics;
    size_t documents = 0, passages = 0;
    for (size_t t = 0; t < topics->count; t++) {
        documents += topics->items[t].documents;
        passages += topics->items[t].size;
    }
    tp_print_scope(model, comparison->most_topics, passages, documents, out);
    char number[32];
    tp_printf(out, ", on the same %s terms", tp_grouped(model->data.counts->columns, number));
    if (comparison->field)
        tp_printf(out, "; %s labels", tp_grouped(comparison->classes, number));
}

static void print_scores(const tp_comparison *self, tp_buffer *out)
{
    tp_put_padded(out, "method", METHOD_COLUMNS);
    for (tp_score score = 0; score < tp_score_end(self); score++)
        tp_printf(out, "%11s", tp_score_infos[score].name);
    for (const tp_method_result *own = self->method_results;
         own < self->method_results + self->count; own++) {
        tp_put_char(out, '\n');
        tp_put_padded(out, own->method->name, METHOD_COLUMNS);
        for (tp_score score = 0; score < tp_score_end(self); score++)
            tp_put_figure(out, own->scores[score], 11, score == TP_SCORE_SECONDS ? 2 : 3);
    }
    tp_put(out, "\n\n");
    for (tp_score score = TP_SCORE_NPMI; score < tp_score_end(self); score++)
        tp_printf(out, "  %s: %s\n", tp_score_infos[score].name, tp_score_infos[score].meaning);
}

static void print_accords(const tp_comparison *self, tp_buffer *out)
{
    tp_printf(out, "\nAgreement: the %s that two methods put in matching topics\n\n%*s",
              tp_model_rows_name(self->model), METHOD_COLUMNS, "");
    for (size_t i = 0; i + 1 < self->count; i++)
        tp_printf(out, "%*s", METHOD_COLUMNS, self->method_results[i].method->name);
    for (size_t line = 1; line < self->count; line++) {
        tp_put_char(out, '\n');
        tp_put_padded(out, self->method_results[line].method->name, METHOD_COLUMNS);
        for (size_t i = 0; i < line; i++) {
            tp_put_figure(out, 100 * self->method_results[line].agreements[i].matched,
                          METHOD_COLUMNS - 1, 0);
            tp_put_char(out, '%');
        }
    }
    tp_put_char(out, '\n');
}

static void print_keywords(const tp_lexicon *lexicon, const tp_topic *topic, size_t columns,
                           tp_buffer *out)
{
    for (size_t i = 0, used = 0; i < topic->keyword_count; i++) {
        const char *label = tp_term_label(lexicon, topic->keywords[i].term);
        used += tp_text_columns(label) + (i ? 2 : 0);
        if (i && used > columns)
            break;
        tp_put(out, i ? ", " : "");
        tp_put_visible(out, label, columns);
    }
}

static void print_line(const tp_comparison *self, size_t line, tp_buffer *out)
{
    tp_printf(out, "\n%*zu  ", INDENT - 2, line + 1);
    int indent = 0;
    const tp_matched_topic *match = &self->lines[line];
    for (size_t i = 0; i < self->count; i++) {
        const tp_topic *topic = match->topics[i];
        if (!topic)
            continue;
        char size[32], shared[32];
        tp_printf(out, "%*s%-*s%8s%8s  ", indent, "", METHOD_COLUMNS - 2,
                  self->method_results[i].method->name, tp_grouped(topic->size, size),
                  i == match->leader ? "" : tp_grouped(match->shared[i], shared));
        print_keywords(self->model->data.lexicon, topic,
                       TP_LINE_COLUMNS - INDENT - METHOD_COLUMNS - 16, out);
        tp_put_char(out, '\n');
        indent = INDENT;
    }
}

void tp_print_comparison(const tp_comparison *comparison, tp_buffer *out)
{
    tp_put_comparison_scope(comparison, out);
    tp_printf(out, "\n\n%*s%-*s%8s%8s  keywords", INDENT, "", METHOD_COLUMNS - 2, "method", "size",
              "shared");
    for (size_t line = 0; line < comparison->line_count; line++)
        print_line(comparison, line, out);
    if (comparison->count > 1)
        print_accords(comparison, out);
    tp_put_char(out, '\n');
    print_scores(comparison, out);
}
