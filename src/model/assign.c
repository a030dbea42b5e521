#include "model/assign.h"

#include "base/os.h"
#include "model/shares.h"
#include "text/corpus/intake.h"
#include "text/redaction/redaction.h"
#include "text/terms/vocabulary.h"
#include "topics/describe/subtopics.h"

enum {
    MOST_MEMORY = 128 << 20, /* for text, tokens and counts, which are each read about once */
};

tp_assignment *tp_assign(tp_context *context, const tp_model *model, const tp_read_options *reading,
                         const tp_text_options *choice, const char *const *inputs, GError **error)
{
    static const tp_option_group *const groups[] = {&tp_text_option_group, NULL};
    g_autoptr(tp_settings) settings = tp_model_settings(model, groups, error);
    if (!settings)
        return NULL;
    tp_text_options text = *(tp_text_options *)tp_settings_values(settings, &tp_text_option_group);
    text.where = choice->where;
    text.years = choice->years;
    text.metadata = choice->metadata;
    g_autoptr(tp_assignment) self = tp_model_borrow(model, model);
    self->topics = model->topics;
    tp_dataset *data = &self->data;
    *data = (tp_dataset){.lexicon = model->data.lexicon};

    data->corpus = tp_corpus_read(context, reading, &text, inputs,
                                  MIN(MOST_MEMORY, tp_total_memory() / 4), error);
    for (size_t i = 0; data->corpus && i < data->corpus->document_count; i++)
        data->corpus->documents[i].arrival = TP_ASSIGNED;
    g_autofree char *no_text = tp_model_setting(model, "no-text");
    return data->corpus &&
                   (data->counts = tp_apply_terms(context, data->corpus, data->lexicon, error)) &&
                   tp_model_place(context, self, error) &&
                   tp_place_in_subtopics(context, data, &model->classifier->weighting,
                                         model->topics, self->rows, self->documents, error) &&
                   (!no_text || tp_redact_records(context, data->corpus, TRUE, NULL, error))
               ? g_steal_pointer(&self)
               : NULL;
}

size_t *tp_count_by_topic(const tp_model *model)
{
    size_t *counts = g_new0(size_t, model->topics->count);
    for (size_t i = 0; i < model->data.corpus->document_count; i++) {
        const tp_topic *topic = tp_topic_numbered(model->topics, model->documents[i].topics[0]);
        if (topic)
            counts[topic - model->topics->items]++;
    }
    return counts;
}
