#include "model/learn.h"

#include "topics/methods/method.h"
#include "topics/place/settle.h"

gboolean tp_model_learn(tp_context *context, tp_model *model, const tp_fitting *fitting,
                        size_t topics, GError **error)
{
    g_clear_pointer(&model->rows, g_free);
    g_ptr_array_set_size(model->given_names, 0);
    tp_classifier_free(model->classifier);
    model->classifier = tp_fit_by_method(context, fitting, topics, error);
    if (!model->classifier ||
        !(model->rows = tp_settle_classifier(context, &model->data, model->classifier, error)))
        return FALSE;
    for (guint a = 0; fitting->guide && a < fitting->guide->names->len; a++)
        tp_model_name_topic(model, model->classifier->components[a].topic,
                            fitting->guide->names->pdata[a]);
    return tp_model_describe(context, model, error);
}
