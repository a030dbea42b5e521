/* A model's topics over the years and by the documents' fields. */
#ifndef TP_MODEL_QUERY_CROSSTABS_H
#define TP_MODEL_QUERY_CROSSTABS_H

#include "model/model.h"
#include "topics/trends/trends.h"

typedef struct {
    uint16_t *years; /* by document; 0 for none */
    tp_trends trends;
    GPtrArray *tables; /* tp_breakdown; first those of the fields in the model's --by */
    size_t chosen;     /* the number of fields in that */
} tp_crosstabs;

/* Reads every record once. The caller owns the result. */
tp_crosstabs *tp_crosstabs_new(tp_context *context, const tp_model *model, GError **error);

/* The same before the model's settings are recorded. `chosen` is the value of --by. */
tp_crosstabs *tp_crosstabs_by(tp_context *context, const tp_model *model, char **chosen,
                              GError **error);

void tp_crosstabs_free(tp_crosstabs *crosstabs);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_crosstabs, tp_crosstabs_free)

/* Suggests --across in a note, if the topics mostly follow who spoke or published. */
void tp_suggest_across(tp_context *context, const tp_model *model, const tp_crosstabs *crosstabs);

#endif
