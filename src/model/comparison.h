/* Several methods' topics for the same documents, scored and matched. */
#ifndef TP_MODEL_COMPARISON_H
#define TP_MODEL_COMPARISON_H

#include "model/model.h"
#include "topics/agreement.h"
#include "topics/methods/method.h"

/* The last three need labels. */
typedef enum {
    TP_SCORE_SECONDS,
    TP_SCORE_NPMI,
    TP_SCORE_DIVERSITY,
    TP_SCORE_NMI,
    TP_SCORE_ARI,
    TP_SCORE_PURITY,
    TP_SCORE_COUNT,
} tp_score;

/* Between two methods, over the passages. */
typedef struct {
    double matched; /* the share that lies in matched topics */
    tp_agreement agreement;
} tp_method_agreement;

typedef struct {
    const tp_method *method;
    tp_topics *topics;
    uint32_t *rows, *documents; /* each one's topic's place, or TP_NONE */
    double scores[TP_SCORE_COUNT];
    /* By earlier method, for each of that one's places. A partner may be past the end. */
    tp_match *matches[TP_METHOD_COUNT];
    tp_method_agreement agreements[TP_METHOD_COUNT]; /* by method */
} tp_method_result;

/* One topic, as each method found it. The first method to find it leads, and the others' topics
 * are matched with the leader's. */
typedef struct {
    const tp_topic *topics[TP_METHOD_COUNT]; /* by method; NULL if it did not find it */
    size_t shared[TP_METHOD_COUNT];          /* the passages that each has with the leader's */
    size_t leader, found_by;
} tp_matched_topic;

typedef struct {
    const tp_model *model; /* lends the data, the command and the notes */
    tp_method_result method_results[TP_METHOD_COUNT];
    size_t count;
    size_t most_topics;      /* that any method has */
    tp_matched_topic *lines; /* every method's topics are each in one */
    size_t line_count;
    const char *field; /* that holds the labels, or NULL */
    size_t labelled, classes;
} tp_comparison;

/* Fits the model by each of the `count` methods in turn. It is left without topics, and must
 * outlive the result, as must `field`. */
tp_comparison *tp_compare(tp_context *context, tp_model *model, const tp_fitting *fitting,
                          size_t topics, const tp_method_id *methods, size_t count,
                          const char *field, GError **error);

void tp_comparison_free(tp_comparison *comparison);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_comparison, tp_comparison_free)

static inline tp_score tp_score_end(const tp_comparison *comparison)
{
    return comparison->field ? TP_SCORE_COUNT : TP_SCORE_NMI;
}

#endif
