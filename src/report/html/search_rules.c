#include "report/html/search_rules.h"

#include "model/search/normalise.h"
#include "model/search/query.h"

static void add_inflections(json_object *rules, const tp_inflections *inflections)
{
    json_object *paradigms = tp_json_array(rules, "paradigms");
    for (guint i = 0; i < inflections->paradigms->len; i++) {
        const tp_paradigm *paradigm = &g_array_index(inflections->paradigms, tp_paradigm, i);
        json_object *item = tp_json_object(paradigms, NULL);
        tp_json_text(item, "stem", g_regex_get_pattern(paradigm->stem));
        json_object *endings = tp_json_array(item, "endings");
        for (guint j = 0; j < paradigm->endings->len; j++)
            tp_json_text(endings, NULL, paradigm->endings->pdata[j]);
    }
    json_object *irregular = tp_json_array(rules, "irregular");
    for (guint i = 0; i < inflections->pairs->len; i += 2) {
        json_object *pair = tp_json_array(irregular, NULL);
        tp_json_text(pair, NULL, inflections->pairs->pdata[i]);
        tp_json_text(pair, NULL, inflections->pairs->pdata[i + 1]);
    }
    json_object *own_words = tp_json_array(rules, "own_words");
    for (uint32_t i = 0; i < inflections->own_words.count; i++)
        tp_json_text(own_words, NULL, tp_name(&inflections->own_words, i));
}

void tp_json_search_rules(json_object *rules, const tp_model *model)
{
    g_autoptr(tp_inflections) inflections =
        tp_inflections_new(model->data.lexicon->spelling.language);
    add_inflections(rules, inflections);
    tp_json_text(rules, "tokens", tp_query_token_pattern);
    json_object *fields = tp_json_array(rules, "fields");
    for (const tp_field_alias *alias = tp_field_aliases; alias->usual; alias++) {
        json_object *item = tp_json_object(fields, NULL);
        tp_json_text(item, "usual", alias->usual);
        tp_json_text(item, "others", alias->others);
    }
    json_object *letters = tp_json_object(rules, "letters");
    for (const char *const *entry = tp_spelled_letters; *entry; entry++) {
        g_autofree char *letter = g_utf8_substring(*entry, 0, 1);
        tp_json_text(letters, letter, g_utf8_next_char(*entry));
    }
    json_object *reasons = tp_json_array(rules, "reasons");
    for (tp_reason reason = 0; reason < TP_REASON_COUNT; reason++)
        if (tp_is_distinct(reason))
            tp_json_text(reasons, NULL, tp_reason_text(reason));
}
