#include "model/search/fields.h"

#include <math.h>

#include "model/search/normalise.h"
#include "read/record/retraction.h"
#include "text/corpus/fields.h"

#define RETRACTED "retracted; "
#define TITLE_ONLY "title only; "
#define OWN_PREFIX "input" /* names a record's own field where the model's would hide it */

void tp_field_matcher_clear(tp_field_matcher *matcher)
{
    pcre2_match_data_free(matcher->match);
    tp_buffer_clear(&matcher->value);
    tp_buffer_clear(&matcher->normal);
}

/* Says whether the field is one that the model gives. */
static gboolean put_given(const tp_model *model, const char *field, uint32_t document,
                          const tp_record *record, tp_buffer *out)
{
    const tp_placement *own = &model->documents[document];
    const tp_topic *topic = tp_topic_numbered(model->topics, own->topics[0]);
    if (g_str_equal(field, "topic")) {
        tp_printf(out, "%u", own->topics[0]);
    } else if (g_str_equal(field, "theme")) {
        tp_printf(out, "%u", topic ? topic->theme : 0);
    } else if (g_str_equal(field, "subtopic")) {
        tp_printf(out, "%u.%u", own->topics[0], own->subtopic);
    } else if (g_str_equal(field, "mark")) {
        tp_put(out, tp_is_retracted(record) ? RETRACTED : "");
        tp_put(out, own->topics[0] && !model->data.corpus->documents[document].has_text ? TITLE_ONLY
                                                                                        : "");
        tp_put_marks(out, own->marks);
    } else if (g_str_equal(field, "reason")) {
        tp_put(out, tp_reason_text(tp_model_reason(model, document)));
    } else {
        return FALSE;
    }
    return TRUE;
}

const char *tp_searched_value(tp_field_matcher *matcher, const tp_query_term *term,
                              uint32_t document, const tp_record *record)
{
    matcher->value.length = 0;
    if (put_given(matcher->model, term->usual, document, record, &matcher->value))
        return tp_buffer_text(&matcher->value);
    tp_span name = tp_span_of(term->field);
    const char *value = tp_field_value(record, name.at);
    if (!value && tp_skip(&name, OWN_PREFIX))
        return tp_field_value(record, name.at);
    return value || term->usual == term->field ? value : tp_field_value(record, term->usual);
}

gboolean tp_value_matches(tp_field_matcher *matcher, const tp_query_term *term, const char *value)
{
    if (g_str_equal(term->usual, "id") && term->pattern.code && !strchr(term->text, '*'))
        return g_str_equal(value, term->text);
    char *rest = NULL;
    const double number =
        g_ascii_isdigit(value[*value == '-']) ? g_ascii_strtod(value, &rest) : NAN;
    if (!term->pattern.code || (!isnan(term->low) && rest && !*rest))
        return number >= term->low && number <= term->high;
    matcher->normal.length = 0;
    for (tp_span values = tp_span_of(value), one; tp_next_part(&values, ';', &one);) {
        tp_normalise(one, &matcher->normal);
        tp_end_line(&matcher->normal);
    }
    return tp_count_matches(&term->pattern, tp_span_in(&matcher->normal), matcher->match) > 0;
}

const char *tp_unknown_value(tp_field_matcher *matcher, const tp_query_term *term)
{
    const tp_topics *topics = matcher->model->topics;
    if (g_str_equal(term->usual, "subtopic") && term->pattern.code)
        return tp_model_find(matcher->model, term->text, NULL) && strchr(term->text, '.')
                   ? NULL
                   : "there is no such subtopic";
    if (g_str_equal(term->usual, "theme") && term->low > (double)topics->theme_count)
        return "there is no such theme";
    if (g_str_equal(term->usual, "topic") && term->low > 0) {
        for (size_t t = 0; t < topics->count; t++)
            if (topics->items[t].number >= term->low && topics->items[t].number <= term->high)
                return NULL;
        return "there is no such topic";
    }
    if (!g_str_equal(term->usual, "mark"))
        return NULL;
    tp_buffer *all = &matcher->value;
    all->length = 0;
    tp_put(all, "there is no such mark, only: ");
    const size_t start = all->length;
    tp_put(all, RETRACTED TITLE_ONLY);
    tp_put_marks(all, UINT8_MAX);
    return tp_value_matches(matcher, term, tp_buffer_text(all) + start) ? NULL
                                                                        : tp_buffer_text(all);
}
