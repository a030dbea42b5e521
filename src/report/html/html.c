#include "report/html/html.h"

#include "base/embedded.h"
#include "report/html/blocks.h"
#include "report/html/facts.h"
#include "report/html/page.h"

enum {
    MOST_BYTES = 19500000, /* without the script */
    LEAST_FOR_DOCUMENTS = 4000000,
    LISTED_KEYWORDS = 10,
};

/* With each "<" escaped, no text in it can end the script element. */
static void put_json(tp_buffer *out, json_object *value)
{
    g_auto(tp_buffer) json = {0};
    tp_json_write(&json, value, FALSE);
    const char *rest = tp_buffer_text(&json);
    for (const char *angle; (angle = strchr(rest, '<')); rest = angle + 1) {
        tp_put_bytes(out, rest, (size_t)(angle - rest));
        tp_put(out, "\\u003c");
    }
    tp_put(out, rest);
    out->failure = out->failure ? out->failure : json.failure;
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

gboolean tp_write_report(tp_context *context, const tp_model *model, json_object *summary,
                         const tp_crosstabs *crosstabs, tp_buffer *out, GError **error)
{
    g_autoptr(tp_page_data) data = tp_page_data_new(context, model, crosstabs, error);
    g_autoptr(json_object) facts = json_object_new_object();
    if (!data || !tp_json_page_facts(context, facts, data, summary, error))
        return FALSE;
    g_auto(tp_buffer) head = {0};
    tp_page_begin(&head, "Topics", tp_embedded("page/report.css"));
    put_plain_topics(model, &head);
    tp_put(&head, "<script type=\"application/json\" id=\"facts\">");
    put_json(&head, facts);
    tp_put(&head, "</script>\n");
    if (!tp_buffer_finish(&head, error))
        return FALSE;
    tp_put_bytes(out, head.data, head.length);
    const size_t room = MOST_BYTES - MIN(head.length, MOST_BYTES - LEAST_FOR_DOCUMENTS);
    if (!tp_write_page_blocks(context, data, room, out, error))
        return FALSE;
    tp_put(out, "<script>\n");
    tp_put(out, tp_embedded("page/report.js"));
    tp_put(out, "</script>\n");
    tp_page_end(out);
    return TRUE;
}
