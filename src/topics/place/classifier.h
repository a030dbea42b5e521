/* The classifier that puts a row of counts in a topic. A model saves it, and the fit's own
 * documents get their topics from it too. Threads may share a classifier. */
#ifndef TP_TOPICS_PLACE_CLASSIFIER_H
#define TP_TOPICS_PLACE_CLASSIFIER_H

#include "matrix/dense.h"
#include "topics/weights/weighting.h"

/* How a row's W follows from H. Saved models hold these numbers. */
typedef enum {
    TP_FIT_SQUARES, /* non-negative least squares */
    TP_FIT_KL,
    TP_FIT_NEAREST, /* 1 for the component at the smallest angle; H may hold negative values */
    TP_FIT_MIXTURE, /* the likeliest numbers of tokens drawn from each, its sum taken as 1 */
    TP_FIT_KIND_COUNT,
} tp_fit_kind;

/* A row of H. */
typedef struct {
    uint32_t topic;   /* from 1; several components may share one */
    float steadiness; /* NaN if no votes were taken */
    float usual_fit;  /* the mean fit of the rows that it was learned from */
} tp_component;

typedef struct {
    tp_weighting weighting;
    tp_fit_kind kind;
    tp_dense *h; /* terms × components, in the space of X, each column of unit length */
    tp_component *components;
    tp_dense *gram; /* these two follow from H */
    double *h_sums;
} tp_classifier;

/* Copies the weighting and takes `h`, even on failure, scaling its columns to unit length.
 * Component a starts as topic a + 1. */
tp_classifier *tp_classifier_new(tp_context *context, const tp_weighting *weighting,
                                 tp_fit_kind kind, tp_dense *h, GError **error);

/* Works out what follows from H, in a classifier whose other parts were filled in by hand. */
gboolean tp_classifier_prepare(tp_context *context, tp_classifier *classifier, GError **error);

/* A copy for more terms, which come last and are in no component. `wider` has their weights. */
tp_classifier *tp_classifier_widen(tp_context *context, const tp_classifier *classifier,
                                   const tp_weighting *wider, GError **error);

void tp_classifier_free(tp_classifier *classifier);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_classifier, tp_classifier_free)

static inline size_t tp_component_count(const tp_classifier *classifier)
{
    return classifier->h->columns;
}

/* A row's W, and the cosine of its angle with each component. Both are lent for the call. */
typedef void (*tp_fit_visitor)(void *data, size_t row, const float *w, const float *cosines);

/* Fits rows [begin, end) of the counts on this thread. No row's result depends on another. */
gboolean tp_classifier_fit(const tp_classifier *classifier, const tp_sparse *counts, size_t begin,
                           size_t end, tp_fit_visitor visit, void *data, GError **error);

/* The component with the largest W, or TP_NONE if the row shares no term with any. */
uint32_t tp_leading_component(const tp_classifier *classifier, const float *w);

#endif
