/* From counts to the matrices that are factorised. docs/internals/method.md has the formulas. */
#ifndef TP_TOPICS_WEIGHTS_WEIGHTING_H
#define TP_TOPICS_WEIGHTS_WEIGHTING_H

#include "matrix/sparse.h"
#include "text/terms/lexicon.h"
#include "topics/options.h"

typedef enum {
    TP_FORM_V, /* the weighted counts */
    TP_FORM_X, /* V with M and the documents' weights folded in */
    TP_FORM_Y, /* the evidence that refinement goes by */
} tp_form;

typedef struct {
    float rarity;   /* its factor in V */
    float m;        /* its weight in M */
    float emphasis; /* its factor in Y */
    float favour;   /* the part of M that does not come from its frequency */
} tp_term_weights;

/* A model saves it. Threads may share one. */
typedef struct {
    tp_weighting_scheme scheme;
    gboolean weighs_documents;
    gboolean for_kl;    /* X then takes the weights, and not their roots */
    float usual_length; /* the mean number of distinct terms in a row */
    size_t term_count;
    tp_term_weights *terms;
} tp_weighting;

/* Fills a zeroed weighting from the counts, which have at least one row. */
gboolean tp_weighting_learn(tp_context *context, const tp_matrix_options *options, gboolean for_kl,
                            const tp_lexicon *lexicon, const tp_sparse *counts,
                            tp_weighting *weighting, GError **error);

void tp_weighting_clear(tp_weighting *weighting);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_weighting, tp_weighting_clear)

/* Weighs rows [begin, end) on this thread. `values` stands for the first of their cells. */
void tp_weigh_rows(const tp_weighting *weighting, tp_form form, const tp_sparse *counts,
                   size_t begin, size_t end, float *values);

/* One row at a time, as a matrix of its own. Start one with {0}. */
typedef struct {
    tp_sparse matrix;
    size_t starts[2];
} tp_weighted_row;

/* Makes room for any row of the counts. */
gboolean tp_weighted_row_init(const tp_sparse *counts, tp_weighted_row *room, GError **error);

static inline void tp_weighted_row_clear(tp_weighted_row *room)
{
    g_free(room->matrix.values);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_weighted_row, tp_weighted_row_clear)

/* The result lasts until the room is used again. */
const tp_sparse *tp_weigh_row(const tp_weighting *weighting, tp_form form, const tp_sparse *counts,
                              size_t row, tp_weighted_row *room);

/* A matrix that owns its values, and borrows the rest from the counts. */
typedef tp_sparse tp_weighted;

tp_weighted *tp_weighted_new(tp_context *context, const tp_weighting *weighting, tp_form form,
                             const tp_sparse *counts, GError **error);

void tp_weighted_free(tp_weighted *matrix);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_weighted, tp_weighted_free)

#endif
