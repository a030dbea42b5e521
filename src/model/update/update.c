/* The saved classifiers and edits stay as they are, and so do the saved documents' counts, so each
 * of those is placed where it was. New topics come as one more edit, which passes them by. */
#include "model/update/update.h"

#include "base/memory.h"
#include "model/shares.h"
#include "model/update/joining.h"
#include "model/update/novelty.h"
#include "text/redaction/redaction.h"
#include "text/terms/extension.h"

enum {
    MOST_UPDATES = TP_ASSIGNED - 1,
    WEIGHED_ROWS = 100000,
};

static tp_model *start_model(const tp_model *saved, const tp_updating *request)
{
    tp_model *model = tp_model_new();
    model->command = g_strdup(saved->command);
    model->settings = g_strdup(saved->settings);
    model->keywords = saved->keywords;
    for (guint i = 0; i < saved->notes->len; i++)
        g_ptr_array_add(model->notes, g_strdup(saved->notes->pdata[i]));
    g_ptr_array_unref(model->given_names);
    model->given_names = tp_copy_names(saved->given_names);
    model->update_count = saved->update_count + 1;
    model->updates = g_new0(tp_update, model->update_count);
    for (size_t i = 0; i < saved->update_count; i++) {
        tp_update *own = &model->updates[i];
        *own = saved->updates[i];
        own->command = g_strdup(own->command);
        own->settings = g_strdup(own->settings);
        own->inputs = g_strdup(own->inputs);
    }
    model->updates[saved->update_count].command = g_strdup(request->command);
    model->updates[saved->update_count].settings = g_strdup(request->settings);
    return model;
}

static gboolean join_data(tp_context *context, const tp_model *saved, const tp_updating *request,
                          size_t memory, tp_model *model, GError **error)
{
    tp_update *update = &model->updates[saved->update_count];
    tp_dataset *data = &model->data;
    g_auto(tp_arrivals) arrivals = {0};
    if (!tp_arrivals_read(context, saved, request->reading, request->text, request->inputs,
                          memory / 4, &arrivals, update, error) ||
        !(data->corpus = tp_join_records(context, saved, &arrivals, request->reading, request->text,
                                         memory / 2, error)) ||
        !(data->lexicon = tp_lexicon_copy(saved->data.lexicon, error)) ||
        !(data->counts = tp_extend_terms(context, data->corpus, request->text, request->steering,
                                         model->update_count, data->lexicon, error)) ||
        !tp_restore_counts(context, &saved->data, arrivals.fates, data, error))
        return FALSE;
    update->new_terms = tp_term_count(data->lexicon) - tp_term_count(saved->data.lexicon);
    for (size_t i = 0; i < saved->data.corpus->document_count; i++) {
        tp_document *own = &data->corpus->documents[i];
        const tp_document *old = &saved->data.corpus->documents[i];
        update->deleted += own->reason == TP_DELETED && old->reason != TP_DELETED;
        if (own->arrival == model->update_count && own->reason == old->reason) {
            own->arrival = old->arrival; /* it was left out again */
            update->known++;
        }
    }
    return TRUE;
}

static gboolean redact(tp_context *context, const tp_model *model, GError **error)
{
    g_autoptr(json_object) settings = json_tokener_parse(model->settings);
    json_object *by = json_object_object_get(settings, "by");
    g_autoptr(GPtrArray) wanted = g_ptr_array_new();
    for (size_t i = 0; json_object_is_type(by, json_type_array) && i < json_object_array_length(by);
         i++)
        g_ptr_array_add(wanted, (void *)json_object_get_string(json_object_array_get_idx(by, i)));
    g_autofree char *across = tp_model_setting(model, "across");
    g_autofree char *no_text = tp_model_setting(model, "no-text");
    g_ptr_array_add(wanted, across);
    g_ptr_array_add(wanted, NULL);
    return tp_redact_records(context, model->data.corpus, no_text != NULL,
                             (const char *const *)wanted->pdata, error) &&
           (!no_text || tp_redact_terms(context, model->data.lexicon, model->data.counts, error));
}

/* The saved classifiers get weights for the new terms, learned from all documents, but no topic of
 * theirs holds those terms. */
static gboolean widen_classifiers(tp_context *context, const tp_model *saved,
                                  const tp_matrix_options *options, tp_model *model, GError **error)
{
    g_autoptr(tp_context) silent = tp_context_new(1, NULL);
    g_autoptr(tp_sample) sample =
        tp_sample_new(context, &model->data, (tp_sampling){0, WEIGHED_ROWS, SIZE_MAX}, error);
    g_auto(tp_weighting) weighting = {0};
    if (sample && !sample->eligible)
        return tp_fail(error, TP_ERROR_INPUT, "the update would leave the model no documents");
    if (!sample ||
        !tp_weighting_learn(silent, options, saved->classifier->weighting.for_kl,
                            model->data.lexicon, sample->counts, &weighting, error) ||
        !(model->classifier = tp_classifier_widen(context, saved->classifier, &weighting, error)))
        return FALSE;
    for (guint i = 0; i < saved->edits->len; i++) {
        tp_edit *edit = tp_edit_widen(context, saved->edits->pdata[i], &weighting, error);
        if (!edit)
            return FALSE;
        g_ptr_array_add(model->edits, edit);
    }
    return TRUE;
}

/* A document that holds only new terms has no topic at first, but may get one of the new. */
static gboolean place(tp_context *context, const tp_model *saved, tp_model *model, GError **error)
{
    if (!tp_model_place(context, model, error) ||
        !tp_add_new_topics(context, model, saved->topics->count, error))
        return FALSE;
    if (model->edits->len == saved->edits->len)
        return TRUE;
    for (size_t row = 0; row < model->data.counts->rows; row++)
        model->data.corpus->documents[model->data.counts->passages[row].document].reason =
            TP_INCLUDED;
    return tp_model_place(context, model, error);
}

/* An automatic name follows the keywords, which new documents may change. Such a topic is given its
 * old name. */
static gboolean describe(tp_context *context, const tp_model *saved, tp_model *model,
                         GError **error)
{
    const tp_topics *before = saved->topics;
    for (gboolean changed = TRUE; changed;) {
        if (!tp_model_describe_topics(context, model, saved, error))
            return FALSE;
        changed = FALSE;
        for (const tp_topic *old = before->items; old < before->items + before->count; old++) {
            if (!g_str_equal(tp_topic_numbered(model->topics, old->number)->name, old->name)) {
                tp_model_name_topic(model, old->number, old->name);
                changed = TRUE;
            }
        }
    }
    return TRUE;
}

static void count_arrivals(const tp_model *model, tp_update *update)
{
    for (size_t i = 0; i < model->data.corpus->document_count; i++) {
        const tp_document *own = &model->data.corpus->documents[i];
        if (own->arrival != model->update_count)
            continue;
        update->added += own->reason == TP_INCLUDED;
        update->duplicates += tp_is_repeat(own->reason);
    }
}

tp_model *tp_update_model(tp_context *context, const tp_model *saved, const tp_updating *request,
                          GError **error)
{
    static const tp_option_group *const groups[] = {&tp_matrix_option_group, NULL};
    if (saved->update_count == MOST_UPDATES)
        return tp_fail_null(error, TP_ERROR_INPUT, "a model can be updated %d times", MOST_UPDATES);
    g_autoptr(tp_settings) settings = tp_model_settings(saved, groups, error);
    const tp_matrix_options *matrix =
        settings ? tp_settings_values(settings, &tp_matrix_option_group) : NULL;
    g_autoptr(tp_model) model = start_model(saved, request);
    size_t memory = 0;
    if (!matrix || !tp_memory_budget(matrix, &memory, error) ||
        !join_data(context, saved, request, memory, model, error) ||
        !redact(context, model, error) ||
        !widen_classifiers(context, saved, matrix, model, error) ||
        !place(context, saved, model, error) || !describe(context, saved, model, error))
        return NULL;
    count_arrivals(model, &model->updates[saved->update_count]);
    return g_steal_pointer(&model);
}
