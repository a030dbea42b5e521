#include <math.h>

#include "base/embedded.h"
#include "report/comparison.h"
#include "report/html/page.h"
#include "report/terminal/columns.h"
#include "text/language/language.h"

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

static gboolean most_have(const tp_matched_topic *line, uint32_t term)
{
    size_t having = 0;
    for (size_t i = 0; i < TP_METHOD_COUNT; i++)
        having += has_keyword(line->topics[i], term);
    return having > 1 && 2 * having > line->found_by;
}

static const char *language_code(const tp_model *model)
{
    const char *names = model->data.lexicon->spelling.language;
    tp_languages languages = {0};
    return names && tp_languages_parse(names, &languages, NULL) && languages.count
               ? languages.items[0]->code
               : "";
}

static void put_topic(const tp_comparison *self, const tp_matched_topic *line, size_t method,
                      tp_buffer *out)
{
    const tp_topic *topic = line->topics[method];
    if (!topic) {
        tp_put(out, "\n<td class=\"missing\">not found");
        return;
    }
    char number[32];
    tp_printf(out, "\n<td data-method=\"%s\"><div class=\"hint\">Topic %u · %s",
              self->method_results[method].method->name, topic->number,
              tp_grouped(topic->size, number));
    if (method != line->leader)
        tp_printf(out, " · %s shared", tp_grouped(line->shared[method], number));
    tp_printf(out, "</div><div class=\"bar\" style=\"--share:%.0f%%\"></div>",
              100.0 * (double)line->shared[method] / (double)MAX(topic->size, 1));
    tp_printf(out, "<div lang=\"%s\">", language_code(self->model));
    for (size_t i = 0; i < topic->keyword_count; i++) {
        const uint32_t term = topic->keywords[i].term;
        tp_printf(out, "%s<bdi%s>", i ? ", " : "",
                  most_have(line, term) ? " class=\"common\"" : "");
        tp_put_html(out, tp_term_label(self->model->data.lexicon, term));
        tp_put(out, "</bdi>");
    }
    tp_put(out, "</div>");
}

/* The topics that so many methods found. */
static void put_lines(const tp_comparison *self, size_t found_by, tp_buffer *out)
{
    size_t count = 0;
    for (size_t i = 0; i < self->line_count; i++)
        count += self->lines[i].found_by == found_by;
    if (!count)
        return;
    tp_printf(out,
              "\n<tbody><tr><th scope=\"rowgroup\" colspan=\"%zu\">Found by %zu of %zu "
              "method%s: %zu topic%s",
              self->count, found_by, self->count, self->count == 1 ? "" : "s", count,
              count == 1 ? "" : "s");
    for (const tp_matched_topic *line = self->lines; line < self->lines + self->line_count;
         line++) {
        tp_put(out, line->found_by == found_by ? "\n<tr>" : "");
        for (size_t i = 0; line->found_by == found_by && i < self->count; i++)
            put_topic(self, line, i, out);
    }
}

static void put_topics(const tp_comparison *self, const char *items, tp_buffer *out)
{
    tp_printf(out,
              "<section class=\"card\"><h2>Topics side by side</h2>\n<p class=\"hint\">Each row is "
              "one topic, as each method found it. Two topics count as the same if they share a "
              "quarter of the %s that either holds. A cell gives its topic's size, and its bar the "
              "part that is shared with the first in the row. Keywords that most of the row has "
              "are in bold.\n<table id=\"topics\"><thead><tr>",
              items);
    put_method_heads(self, "method", out);
    for (size_t found_by = self->count; found_by; found_by--)
        put_lines(self, found_by, out);
    tp_put(out, "\n</table></section>\n");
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
    tp_page_begin(out, "Methods compared", tp_embedded("page/compare.css"));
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
