#include "model/likeness.h"

#include <math.h>

#include "base/memory.h"

/* The term's factor in X. */
static float term_factor(const tp_weighting *weighting, size_t term)
{
    const tp_term_weights *own = &weighting->terms[term];
    return own->rarity * (weighting->for_kl ? own->m : sqrtf(own->m));
}

/* The products of the components with each other. A split's child has weights of its own, so its
 * components are first brought back to the model's. */
static tp_dense *multiply_components(tp_context *context, const tp_classifier *classifier,
                                     const GArray *live_components, GError **error)
{
    g_autoptr(tp_dense) h = tp_dense_new(classifier->h->rows, live_components->len, error);
    for (size_t term = 0; h && term < h->rows; term++) {
        const float factor = term_factor(&classifier->weighting, term);
        for (guint i = 0; i < live_components->len; i++) {
            const tp_live_component *live_component =
                &g_array_index(live_components, tp_live_component, i);
            const float value =
                tp_dense_row(live_component->classifier->h, term)[live_component->component];
            const float own = value ? term_factor(&live_component->classifier->weighting, term) : 0;
            tp_dense_row(h, term)[i] = own > 0 ? value * (factor / own) : 0;
        }
    }
    return h ? tp_dense_gram(context, h, error) : NULL;
}

float *tp_topic_likeness(tp_context *context, const tp_model *model, GError **error)
{
    const tp_topics *topics = model->topics;
    g_autoptr(GArray) live_components = tp_live_components_new(model->classifier, model->edits);
    const tp_live_component *all = (const void *)live_components->data;
    g_autoptr(tp_dense) products = NULL;
    if (all[live_components->len - 1].classifier != model->classifier && /* children come last */
        !(products = multiply_components(context, model->classifier, live_components, error)))
        return NULL;
    const tp_dense *gram = products ? products : model->classifier->gram;
    float *cosines = tp_new0(float, topics->count * topics->count, error);
    for (guint i = 0; cosines && i < live_components->len; i++) {
        const size_t a = products ? i : all[i].component;
        float *row =
            cosines + (tp_topic_numbered(topics, all[i].topic) - topics->items) * topics->count;
        for (guint j = 0; j < live_components->len; j++) {
            const size_t b = products ? j : all[j].component;
            const float lengths = sqrtf(tp_dense_row(gram, a)[a]) * sqrtf(tp_dense_row(gram, b)[b]);
            float *cosine = row + (tp_topic_numbered(topics, all[j].topic) - topics->items);
            *cosine = fmaxf(*cosine, lengths > 0 ? tp_dense_row(gram, a)[b] / lengths : 0);
        }
    }
    return cosines;
}
