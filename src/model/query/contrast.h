/* How the topics of two runs correspond, and what moved between them. */
#ifndef TP_MODEL_QUERY_CONTRAST_H
#define TP_MODEL_QUERY_CONTRAST_H

#include "model/query/hits.h"
#include "topics/agreement.h"

/* Start one with {first, second}. A topic is known by its place. What is counted is the first's
 * rows: its passages, if it splits documents. */
typedef struct {
    const tp_model *first, *second;
    size_t common, kept; /* rows that both put in a topic; those that stayed with it */
    tp_agreement agreement;
    uint32_t *partners;  /* for each topic of the first, its match in the second, or TP_NONE */
    uint32_t *flows;     /* first's topics × second's: the common rows */
    uint32_t *elsewhere; /* for each row of the first, its topic in the second, or TP_NONE */
    tp_buffer moved;     /* hits in the first, scored and ranked by their fit there */
} tp_contrast;

/* Topics are matched one to one by the rows that they share or, if the runs have none in
 * common, by their keywords. */
gboolean tp_contrast_models(tp_context *context, tp_contrast *self, GError **error);

void tp_contrast_clear(tp_contrast *contrast);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_contrast, tp_contrast_clear)

static inline size_t tp_flow_between(const tp_contrast *contrast, size_t from, size_t to)
{
    return contrast->flows[from * contrast->second->topics->count + to];
}

/* Whether one of the topic's keywords is spelled so. */
gboolean tp_has_keyword(const tp_model *model, const tp_topic *topic, const char *label);

#endif
