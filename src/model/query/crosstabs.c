#include "model/query/crosstabs.h"

/* The association from which topics are said to follow a field. */
static const double least_association = 0.3;

static GStrv chosen_fields(const tp_model *model)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_autoptr(json_object) settings = json_tokener_parse(model->settings);
    json_object *by = json_object_object_get(settings, "by");
    for (size_t i = 0; json_object_is_type(by, json_type_array) && i < json_object_array_length(by);
         i++)
        g_strv_builder_add(names, json_object_get_string(json_object_array_get_idx(by, i)));

    return g_strv_builder_end(names);
}

tp_crosstabs *tp_crosstabs_new(tp_context *context, const tp_model *model, GError **error)
{
    g_auto(GStrv) chosen = chosen_fields(model);
    return tp_crosstabs_by(context, model, chosen, error);
}

tp_crosstabs *tp_crosstabs_by(tp_context *context, const tp_model *model, char **chosen,
                              GError **error)
{
    g_autoptr(tp_crosstabs) crosstabs = g_new0(tp_crosstabs, 1);
    g_auto(tp_mixes) mixes = {0};
    g_auto(tp_fields) fields = {0};
    if (!tp_mix_documents(&model->data, model->rows, model->topics, &mixes, error) ||
        !tp_read_fields(context, model->data.corpus, &mixes, (const char *const *)chosen, &fields,
                        error) ||
        !tp_find_trends(fields.years, &mixes, &crosstabs->trends, error) ||
        !(crosstabs->tables = tp_break_down(&fields, &mixes, tp_model_is_split(model), error)))
        return NULL;
    crosstabs->chosen = chosen ? g_strv_length(chosen) : 0;
    crosstabs->years = g_steal_pointer(&fields.years);
    return g_steal_pointer(&crosstabs);
}

void tp_crosstabs_free(tp_crosstabs *crosstabs)
{
    if (!crosstabs)
        return;
    g_free(crosstabs->years);
    tp_trends_clear(&crosstabs->trends);
    g_clear_pointer(&crosstabs->tables, g_ptr_array_unref);
    g_free(crosstabs);
}

/* Topics ought to follow a field that labels the subject, and the counts cannot tell such a field
 * from a speaker's. So this goes by the field's name. */
static gboolean names_a_speaker_or_outlet(const char *field)
{
    return g_regex_match_simple(
        "^(speaker|author|writer|president|orator|participant|interviewee|respondent|host|party|"
        "journal|newspaper|outlet|publisher|channel)s?([ _-]?(name|id))?$",
        field, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

void tp_suggest_across(tp_context *context, const tp_model *model, const tp_crosstabs *crosstabs)
{
    const tp_record_counts tally = tp_count_records(model);
    for (guint i = 0; i < crosstabs->tables->len; i++) {
        const tp_breakdown *table = crosstabs->tables->pdata[i];
        const double coverage = (double)table->covered / (double)tally.by_reason[TP_INCLUDED];
        if (2 * table->values <= table->covered && names_a_speaker_or_outlet(table->field) &&
            coverage * tp_association(table, tally.passages) >= least_association) {
            const char *quote = strchr(table->field, ' ') ? "'" : "";
            tp_note(context,
                    "these topics largely follow the %s; --across %s%s%s looks for themes that "
                    "cut across it",
                    table->field, quote, table->field, quote);
            break;
        }
    }
}
