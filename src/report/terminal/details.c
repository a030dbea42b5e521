#include "report/terminal/details.h"

#include "model/query/explain.h"
#include "model/query/lookup.h"
#include "report/marks.h"
#include "report/summary.h"
#include "report/tables/tables.h"
#include "report/terminal/columns.h"
#include "report/terminal/listing.h"
#include "report/updates.h"

enum {
    DIGITS = 4,
    EDIT_KEYWORDS = 10,
    CHARACTERS_BEFORE = 24,
    CHARACTERS_AFTER = 100,
};

gboolean tp_render_topics(const tp_response *response, size_t keywords, GError **error)
{
    const tp_model *model = response->model;
    if (response->json)
        return tp_json_summary(response->json, model, error);
    if (!tp_print_topics(model, keywords, response->out, error))
        return FALSE;
    for (size_t i = 0; i < model->update_count; i++) {
        tp_put(response->out, i ? "" : "\n");
        tp_print_arrivals(model, i, response->out);
    }
    for (guint i = 0; i < model->edits->len; i++) {
        tp_printf(response->out, "%s%3u  ", i ? "" : "\nEdits:\n", i + 1);
        tp_put_visible(response->out, ((const tp_edit *)model->edits->pdata[i])->account, SIZE_MAX);
        tp_put_char(response->out, '\n');
    }
    return TRUE;
}

static gboolean add_topic(json_object *json, const tp_model *model, const tp_topic *topic,
                          GError **error)
{
    const gboolean done = tp_json_topic(json, model, topic, error);
    json_object_object_del(json, "documents"); /* the list takes that name */
    tp_json_integer(json, "document_count", (gint64)topic->documents);
    return done;
}

gboolean tp_render_chosen_topics(const tp_response *response, const GPtrArray *topics,
                                 GError **error)
{
    json_object *list =
        response->json && topics->len > 1 ? tp_json_array(response->json, "topics") : NULL;
    gboolean done = TRUE;
    for (guint i = 0; done && i < topics->len; i++) {
        const tp_topic *topic = topics->pdata[i];
        done = response->json
                   ? add_topic(list ? tp_json_object(list, NULL) : response->json, response->model,
                               topic, error)
                   : tp_print_topic(response->model, topic, SIZE_MAX, response->out, error);
    }
    return done;
}

static void add_contribution(json_object *item, const tp_lexicon *lexicon,
                             const tp_contribution *own)
{
    tp_json_topic_name(item, own->topic);
    tp_json_number(item, "share", own->share, DIGITS);
    json_object *words = tp_json_array(item, "words");
    for (size_t i = 0; i < own->word_count; i++) {
        json_object *word = tp_json_object(words, NULL);
        tp_json_text(word, "term", tp_term_label(lexicon, own->terms[i]));
        tp_json_number(word, "part", own->parts[i], DIGITS);
    }
}

static void print_contribution(const tp_lexicon *lexicon, const tp_contribution *own,
                               tp_buffer *out)
{
    tp_flow flow = {out, ",", TP_TOPIC_INDENT, TP_TOPIC_INDENT};
    tp_put_char(out, '\n');
    tp_print_topic_name(own->topic, out);
    tp_printf(out, "%6.0f%%\n%*s", 100 * own->share, TP_TOPIC_INDENT, "");
    for (size_t i = 0; i < own->word_count; i++)
        tp_flow_add(&flow, tp_term_label(lexicon, own->terms[i]));
    tp_put(out, own->word_count ? "\n" : "(it has none of this topic's words)\n");
}

static void print_field(const char *name, const char *value, tp_buffer *out)
{
    if (!*value)
        return;
    const size_t used = tp_put_visible(out, name, TP_LINE_COLUMNS / 2) + strlen(": ");
    tp_put(out, ": ");
    tp_put_visible(out, value, TP_LINE_COLUMNS - used);
    tp_put_char(out, '\n');
}

static void print_record(const tp_model *model, uint32_t document, const tp_record *record,
                         tp_buffer *out)
{
    g_autofree char *caption = tp_record_caption(record, NULL);
    g_auto(tp_buffer) marks = {0};
    tp_put_record_marks(&marks, model->documents[document].marks, record);
    tp_put_visible(out, caption, SIZE_MAX);
    tp_put_char(out, '\n');
    print_field("id", record->id, out);
    for (const char *cursor = record->fields, *name, *value; tp_next_field(&cursor, &name, &value);)
        print_field(name, value, out);
    print_field("marks", tp_buffer_text(&marks), out);
    print_field("left out", tp_reason_text(tp_model_reason(model, document)), out);
}

static void add_record(json_object *json, const tp_model *model, uint32_t document,
                       const tp_record *record)
{
    tp_json_hit(json, model, &(tp_hit){document, TP_NONE}, record);
    tp_json_text(json, "reason", tp_reason_text(tp_model_reason(model, document)));
    tp_json_number(json, "fit", model->documents[document].fit, DIGITS);
    tp_json_text(json, "title", record->title);
    tp_json_text(json, "text", record->text);
    json_object *fields = tp_json_object(json, "fields");
    for (const char *cursor = record->fields, *name, *value; tp_next_field(&cursor, &name, &value);)
        tp_json_text(fields, name, value);
}

gboolean tp_render_document(const tp_response *response, uint32_t document, GError **error)
{
    const tp_model *model = response->model;
    g_autoptr(GArray) contributions = tp_explain_document(model, document, error);
    g_auto(tp_buffer) scratch = {0};
    tp_record record;
    if (!contributions || !tp_corpus_record(model->data.corpus, document, &scratch, &record, error))
        return FALSE;
    if (response->json)
        add_record(response->json, model, document, &record);
    else
        print_record(model, document, &record, response->out);
    json_object *mix = response->json ? tp_json_array(response->json, "mix") : NULL;
    for (guint i = 0; i < contributions->len; i++) {
        const tp_contribution *own = &g_array_index(contributions, tp_contribution, i);
        if (mix)
            add_contribution(tp_json_object(mix, NULL), model->data.lexicon, own);
        else
            print_contribution(model->data.lexicon, own, response->out);
    }
    return TRUE;
}

typedef struct {
    const tp_model *model;
    uint32_t term;
} quoting;

static char *around(const char *text, const char *at)
{
    const char *begin = at, *end = at;
    for (int i = 0; i < CHARACTERS_BEFORE && begin > text; i++)
        begin = g_utf8_prev_char(begin);
    const char *space = begin > text ? memchr(begin, ' ', (size_t)(at - begin)) : NULL;
    begin = space ? space + 1 : begin;
    for (int i = 0; i < CHARACTERS_AFTER && *end; i++)
        end = g_utf8_next_char(end);
    return g_strdelimit(g_strdup_printf("%s%.*s%s", begin > text ? "…" : "", (int)(end - begin),
                                        begin, *end ? "…" : ""),
                        "\n\t", ' ');
}

static char *quote_term(const void *data, const tp_hit *hit, const tp_record *record)
{
    const quoting *self = data;
    g_autoptr(tp_keyword_reader) reader = tp_model_reader_new(self->model, NULL);
    size_t length = 0;
    const char *start =
        tp_passage_text(record, self->model->data.counts->passages[hit->row], &length);
    g_autofree char *passage = g_utf8_make_valid(start, (gssize)length);
    for (const char *const *text = (const char *const[]){passage, record->title, NULL};
         reader && *text; text++) {
        const char *at = tp_locate_term(self->model, reader, self->term, *text);
        if (at)
            return around(*text, at);
    }
    return tp_record_caption(record, NULL);
}

static void print_term(const tp_model *model, const tp_term_profile *profile, tp_buffer *out)
{
    const tp_term *term = tp_term_at(model->data.lexicon, profile->term);
    char number[32];
    tp_put_visible(out, tp_term_label(model->data.lexicon, profile->term), SIZE_MAX);
    tp_printf(out, " is in %s of the %s. Its weight in M is %.3g",
              tp_grouped(profile->rows, number), tp_model_rows_name(model),
              model->classifier->weighting.terms[profile->term].m);
    if (term->is_weighted)
        tp_printf(out, ", with the %g that you gave it", term->weight);
    tp_printf(out, ".\n\n%*s  %s with it\n", TP_TOPIC_NAME_END + 8, "weight",
              tp_model_rows_name(model));
    for (guint i = 0; i < profile->uses->len; i++) {
        const tp_term_use *use = &g_array_index(profile->uses, tp_term_use, i);
        tp_print_topic_name(use->topic, out);
        tp_printf(out, "%8.3f %10s %6.1f%%\n", use->weight, tp_grouped(use->rows, number),
                  100.0 * (double)use->rows / (double)MAX(1, use->topic->size));
    }
}

static void add_term(json_object *json, const tp_model *model, const tp_term_profile *profile)
{
    tp_json_text(json, "term", tp_term_label(model->data.lexicon, profile->term));
    tp_json_number(json, "weight", model->classifier->weighting.terms[profile->term].m, DIGITS);
    tp_json_number(json, "user_weight", tp_term_at(model->data.lexicon, profile->term)->weight,
                   DIGITS + 2);
    tp_json_integer(json, "found_in", (gint64)profile->rows);
    json_object *topics = tp_json_array(json, "topics");
    for (guint i = 0; i < profile->uses->len; i++) {
        const tp_term_use *use = &g_array_index(profile->uses, tp_term_use, i);
        json_object *item = tp_json_object(topics, NULL);
        tp_json_topic_name(item, use->topic);
        tp_json_number(item, "weight", use->weight, DIGITS);
        tp_json_integer(item, "found_in", (gint64)use->rows);
    }
}

gboolean tp_render_term(const tp_response *response, const tp_term_profile *profile, GError **error)
{
    if (response->json)
        add_term(response->json, response->model, profile);
    else
        print_term(response->model, profile, response->out);
    const quoting self = {response->model, profile->term};
    return tp_render_hits(response, &profile->hits,
                          (tp_hit_style){"contexts", "score", quote_term, .data = &self}, error);
}

gboolean tp_render_edit(const tp_response *response, const tp_model *edited, GError **error)
{
    const gboolean is_undone = edited->edits->len < response->model->edits->len;
    const tp_edit *edit = is_undone
                              ? response->model->edits->pdata[tp_undoable_edit(response->model)]
                              : tp_last_edit(edited);
    json_object *list = NULL;
    if (response->json) {
        tp_json_text(response->json, is_undone ? "undone" : "done", edit->account);
        list = tp_json_array(response->json, "topics");
    } else {
        tp_put(response->out, is_undone ? "Undone: " : "Done: ");
        tp_put_visible(response->out, edit->account, SIZE_MAX);
        tp_put_char(response->out, '\n');
    }
    gboolean done = TRUE;
    for (size_t i = 0; done && i < edit->topic_count; i++) {
        const tp_topic *topic = tp_topic_numbered(edited->topics, edit->topics[i]);
        if (!topic)
            continue;
        tp_put(response->out, list ? "" : "\n");
        done = list ? tp_json_topic(tp_json_object(list, NULL), edited, topic, error)
                    : tp_print_topic(edited, topic, EDIT_KEYWORDS, response->out, error);
    }
    return done;
}
