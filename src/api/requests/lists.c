#include "api/requests/lists.h"

#include "api/destinations.h"
#include "base/output/output.h"
#include "report/terminal/columns.h"

size_t tp_top_or(const tp_asking *self, size_t usual)
{
    return self->options->top ? (size_t)self->options->top : usual;
}

size_t tp_page_start(const tp_asking *self, size_t total)
{
    if (self->response.json && tp_settings_given(self->settings, "offset"))
        tp_json_integer(self->response.json, "total", (gint64)total);
    return MIN((size_t)self->options->offset, total);
}

void tp_keep_page(const tp_asking *self, tp_buffer *hits, size_t usual)
{
    const size_t total = tp_count(hits, tp_hit), first = tp_page_start(self, total);
    if (first)
        memmove(hits->data, tp_items(hits, tp_hit) + first, (total - first) * sizeof(tp_hit));
    tp_limit_hits(hits, MIN(total - first, tp_top_or(self, usual)));
}

static gboolean export_hits(const tp_asking *self, const tp_buffer *hits, const char *score,
                            GError **error)
{
    const tp_response *response = &self->response;
    const char *path = self->options->export;
    g_auto(tp_destination) destination = {0};
    g_autoptr(tp_output) output = NULL;
    size_t written = 0;
    if (path &&
        !(tp_choose_export(response->model, path, self->options->force, &destination, error) &&
          (output = tp_output_begin(response->context, &destination, error))))
        return FALSE;
    if (!tp_export_hits(response->context, response->model, hits,
                        (tp_export_style){self->format, score, self->options->shares},
                        output ? tp_output_file(output, destination.name) : response->out, &written,
                        error) ||
        (output && !tp_output_commit(output, error)))
        return FALSE;
    if (response->json) {
        tp_json_text(response->json, "file", path);
        tp_json_integer(response->json, "exported", (gint64)written);
        return TRUE;
    }
    if (!path)
        return TRUE;
    char number[32];
    tp_printf(response->out, "Saved %s %s%s in ", tp_grouped(written, number),
              hits->length && tp_items(hits, tp_hit)->is_passage ? "passage" : "document",
              written == 1 ? "" : "s");
    tp_put_visible(response->out, path, SIZE_MAX);
    tp_put_char(response->out, '\n');
    return TRUE;
}

gboolean tp_deliver_hits(const tp_asking *self, tp_buffer *hits, size_t usual, const char *score,
                         GError **error)
{
    const tp_question_options *options = self->options;
    tp_keep_page(self, hits, options->sample || self->format ? SIZE_MAX : usual);
    if (options->sample)
        tp_sample_hits(hits, (size_t)options->sample, (uint64_t)options->seed);
    return self->format
               ? export_hits(self, hits, score, error)
               : tp_render_hits(&self->response, hits, (tp_hit_style){"documents", score}, error);
}

gboolean tp_choose_format(tp_asking *self, GError **error)
{
    const tp_question_options *options = self->options;
    if (!options->format)
        return !options->export || (self->format = tp_choose_export_format(options->export, error));
    g_autofree char *suffix = g_strconcat(".", options->format, NULL);
    return (self->format = tp_choose_export_format(suffix, NULL)) ||
           tp_fail(error, TP_ERROR_OPTION, "--format takes csv, jsonl, ris or txt; not \"%s\"",
                   options->format);
}
