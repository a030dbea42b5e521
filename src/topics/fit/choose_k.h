/* How many topics the data holds. */
#ifndef TP_TOPICS_FIT_CHOOSE_K_H
#define TP_TOPICS_FIT_CHOOSE_K_H

#include "topics/fit/fitting.h"

/* An alternative is 0 if there is none. */
typedef struct {
    size_t chosen, coarser, finer;
} tp_k_choice;

gboolean tp_choose_k(tp_context *context, const tp_fitting *fitting, tp_k_choice *choice,
                     GError **error);

#endif
