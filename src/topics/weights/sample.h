/* The rows that topics are learned from, held in memory. They are in the order of their content's
 * hash, so that the input's order has no say and any first part is a fair sample. */
#ifndef TP_TOPICS_WEIGHTS_SAMPLE_H
#define TP_TOPICS_WEIGHTS_SAMPLE_H

#include "matrix/sparse.h"
#include "topics/dataset.h"

typedef struct {
    tp_sparse *counts;
    uint32_t *rows;   /* the dataset's row for each */
    uint64_t *hashes; /* of each one's content */
    size_t eligible;  /* how many rows it was drawn from */
} tp_sample;

typedef struct {
    size_t least_rows; /* overrules the two limits */
    size_t most_rows, most_cells;
    uint64_t seed;
} tp_sampling;

/* Draws from the rows that count once. */
tp_sample *tp_sample_new(tp_context *context, const tp_dataset *data, tp_sampling plan,
                         GError **error);

/* The listed rows of a sample, given in rising order, as a sample of their own. */
tp_sample *tp_sample_part(const tp_sample *whole, const uint32_t *rows, size_t count,
                          GError **error);

void tp_sample_free(tp_sample *sample);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_sample, tp_sample_free)

/* A matrix's first rows, sharing its memory. */
static inline tp_sparse tp_first_rows(const tp_sparse *matrix, size_t rows)
{
    tp_sparse first = *matrix;
    first.rows = MIN(rows, matrix->rows);
    return first;
}

#endif
