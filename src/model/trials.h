/* A model fitted at each number of topics in a range, for choosing one by eye. */
#ifndef TP_MODEL_TRIALS_H
#define TP_MODEL_TRIALS_H

#include "model/model.h"
#include "topics/fit/fit.h"

enum {
    TP_MOST_TRIALS = 40,
};

typedef struct {
    size_t asked, found; /* topics */
    double fit;          /* the passages' mean cosine with their topics */
    double coherence, diversity;
    double stability;         /* the share that keep their topic in a fit to fewer of them */
    size_t smallest, largest; /* topics' sizes */
} tp_trial;

typedef struct {
    tp_trial items[TP_MOST_TRIALS];
    size_t count;
} tp_trials;

/* Tries every number in the range or, if those are too many, ever wider steps through it. */
gboolean tp_run_trials(tp_context *context, tp_model *model, const tp_fitting *fitting,
                       tp_topic_count range, tp_trials *trials, GError **error);

#endif
