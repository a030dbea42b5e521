#include <math.h>

#include "base/embedded.h"
#include "report/comparison.h"
#include "report/html/page.h"
#include "report/terminal/columns.h"

static void put_method_heads(const tp_comparison *self, const char *class, tp_buffer *out)
{
    for (const tp_method_result *own = self->method_results;
         own < self->method_results + self->count; own++)
        tp_printf(out, "<th scope=\"col\" class=\"%s\">%s", class, own->method->name);
}

static gboolean is_best(const tp_comparison *self, tp_score score, double value)
{
    for (const tp_method_result *own = self->method_results;
         own < self->method_results + self->count; own++)
        if (score == TP_SCORE_SECONDS ? own->scores[score] < value : own->scores[score] > value)
            return FALSE;
    return !isnan(value);
}

static void put_scores(const tp_comparison *self, tp_buffer *out)
{
    tp_put(out, "<section class=\"card\"><h2>Scores</h2>\n"
                "<div class=\"scroll\"><table id=\"scores\"><tr><th scope=\"col\">method");
    for (tp_score score = 0; score < tp_score_end(self); score++)
        tp_printf(out, "<th scope=\"col\" class=\"number\">%s", tp_score_infos[score].name);
    for (const tp_method_result *own = self->method_results;
         own < self->method_results + self->count; own++) {
        tp_printf(out, "\n<tr><td><b>%s</b> <span class=\"hint\">%s</span>", own->method->name,
                  own->method->description);
        for (tp_score score = 0; score < tp_score_end(self); score++) {
            tp_printf(out, "<td class=\"number%s\">",
                      is_best(self, score, own->scores[score]) ? " best" : "");
            tp_put_figure(out, own->scores[score], 0, score == TP_SCORE_SECONDS ? 2 : 3);
        }
    }
    tp_put(out, "\n</table></div>\n<p class=\"hint\">The best of each column is marked.");
    if (self->field) {
        char number[32];
        tp_printf(out, " %s documents have a label in the field “",
                  tp_grouped(self->labelled, number));
        tp_put_html(out, self->field);
        tp_put(out, "”.");
    }
    for (tp_score score = 0; score < tp_score_end(self); score++)
        tp_printf(out, "\n<br><b>%s</b>: %s.", tp_score_infos[score].name,
                  tp_score_infos[score].meaning);
    tp_put(out, "</section>\n");
}

static void put_accords(const tp_comparison *self, const char *items, tp_buffer *out)
{
    tp_printf(out,
              "<section class=\"card\"><h2>Agreement</h2>\n<p class=\"hint\">The share of %s that "
              "two methods put in matching topics.\n"
              "<div class=\"scroll\"><table id=\"agreement\"><tr><th>",
              items);
    put_method_heads(self, "number", out);
    for (size_t line = 0; line < self->count; line++) {
        tp_printf(out, "\n<tr><th scope=\"row\">%s", self->method_results[line].method->name);
        for (size_t i = 0; i < self->count; i++) {
            const double percent = 100 * self->method_results[line].agreements[i].matched;
            if (i == line || isnan(percent))
                tp_put(out, "<td>");
            else
                tp_printf(out, "<td class=\"number\" style=\"--share:%.0f%%\">%.0f%%", percent,
                          percent);
        }
    }
    tp_put(out, "\n</table></div></section>\n");
}

static gboolean has_keyword(const tp_topic *topic, uint32_t term)
{
    for (size_t i = 0; topic && i < topic->keyword_count; i++)
        if (topic->keywords[i].term == term)
            return TRUE;
    return FALSE;
}

static gboolean most_have(const tp_comparison *self, size_t line, uint32_t term)
{
    size_t having = 0;
    for (const tp_method_result *own = self->method_results;
         own < self->method_results + self->count; own++)
        having += has_keyword(tp_matched_topic(own, line), term);
    return 2 * having > self->count;
}

static void put_topic(const tp_comparison *self, const tp_method_result *own, size_t line,
                      tp_buffer *out)
{
    const tp_topic *topic = tp_matched_topic(own, line);
    tp_put(out, "\n<td>");
    if (!topic)
        return;
    const size_t shared = own->matches[line].shared;
    char number[32];
    tp_printf(out, "<div class=\"hint\">Topic %u · %s", topic->number,
              tp_grouped(topic->size, number));
    if (own != self->method_results)
        tp_printf(out, " · %s shared", tp_grouped(shared, number));
    tp_printf(out, "</div><div class=\"bar\" style=\"--share:%.0f%%\"></div>",
              100.0 * (double)shared / (double)topic->size);
    for (size_t i = 0; i < topic->keyword_count; i++) {
        const uint32_t term = topic->keywords[i].term;
        tp_printf(out, "%s<bdi%s>", i ? ", " : "",
                  most_have(self, line, term) ? " class=\"common\"" : "");
        tp_put_html(out, tp_term_label(self->model->data.lexicon, term));
        tp_put(out, "</bdi>");
    }
}

static void put_topics(const tp_comparison *self, const char *items, tp_buffer *out)
{
    tp_printf(out,
              "<section class=\"card\"><h2>Topics side by side</h2>\n<p class=\"hint\">Each row "
              "holds the topics that best match one of %s's. A cell gives its topic's number of "
              "%s, and its bar the part of them that is shared with the first in the row. Keywords "
              "that most of the row has are in bold.\n"
              "<div class=\"scroll\"><table id=\"topics\"><thead><tr>",
              self->method_results->method->name, items);
    put_method_heads(self, "method", out);
    tp_put(out, "<tbody>");
    for (size_t line = 0; line < self->lines; line++) {
        tp_put(out, "\n<tr>");
        for (const tp_method_result *own = self->method_results;
             own < self->method_results + self->count; own++)
            put_topic(self, own, line, out);
    }
    tp_put(out, "\n</table></div></section>\n");
}

static void put_run(const tp_model *model, tp_buffer *out)
{
    tp_put(out, "<section class=\"card\"><h2>How this was made</h2>\n<pre>");
    tp_put_html(out, model->command);
    tp_put(out, "</pre>\n");
    for (guint i = 0; i < model->notes->len; i++) {
        tp_put(out, "<p class=\"hint\">Note: ");
        tp_put_html(out, model->notes->pdata[i]);
        tp_put(out, ".\n");
    }
    tp_put(out, "</section>\n");
}

void tp_write_comparison_page(const tp_comparison *comparison, tp_buffer *out)
{
    const char *items = tp_model_rows_name(comparison->model);
    tp_page_begin(out, "Methods compared", tp_embedded("src/report/web/compare.css"));
    tp_put(out, "<main>\n<h1>Methods compared</h1>\n<p class=\"muted\">");
    tp_put_comparison_scope(comparison, out);
    tp_put(out, "\n<div class=\"overview\">\n");
    put_scores(comparison, out);
    if (comparison->count > 1)
        put_accords(comparison, items, out);
    tp_put(out, "</div>\n");
    put_topics(comparison, items, out);
    put_run(comparison->model, out);
    tp_put(out, "</main>\n");
    tp_page_end(out);
}
