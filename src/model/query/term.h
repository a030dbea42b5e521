/* Where a term is used. */
#ifndef TP_MODEL_QUERY_TERM_H
#define TP_MODEL_QUERY_TERM_H

#include "model/query/hits.h"

typedef struct {
    const tp_topic *topic;
    float weight; /* in its row of H, which has unit length */
    size_t rows;  /* of the topic that hold the term */
} tp_term_use;

/* Start one with {0}. */
typedef struct {
    uint32_t term;
    size_t rows;    /* that hold it */
    GArray *uses;   /* tp_term_use for each topic that has it, the heaviest first */
    tp_buffer hits; /* ranked as by a search */
} tp_term_profile;

gboolean tp_profile_term(tp_context *context, const tp_model *model, const char *word,
                         tp_term_profile *profile, GError **error);

void tp_term_profile_clear(tp_term_profile *profile);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_term_profile, tp_term_profile_clear)

#endif
