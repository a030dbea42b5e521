#include "model/factors.h"

#include <math.h>

GArray *tp_factor_order(const tp_model *model)
{
    GArray *order = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (size_t topic = 1; topic <= tp_component_count(model->classifier); topic++)
        for (uint32_t a = 0; a < tp_component_count(model->classifier); a++)
            if (model->classifier->components[a].topic == topic)
                g_array_append_val(order, a);
    return order;
}

double tp_model_h(const tp_model *model, uint32_t component, size_t term)
{
    const tp_classifier *classifier = model->classifier;
    const double m = classifier->weighting.terms[term].m;
    const double scaled = tp_dense_row(classifier->h, term)[component] /
                          (classifier->kind == TP_FIT_MIXTURE ? classifier->h_sums[component] : 1);
    return scaled / (classifier->weighting.for_kl ? m : sqrt(m));
}
