#include "topics/fit/pruning.h"

#include "base/memory.h"
#include "base/names.h"

enum {
    MANY_ROWS = 2000, /* fewer are quick anyway, and need every term */
    LEAST_ROWS = 2,
    LEAST_COLUMNS_A_CLUSTER = 10,
};

static const double least_weight = 0.25; /* of an average column's sum of squares */

static tp_sparse *keep_columns(const tp_sparse *matrix, const uint32_t *numbers, size_t columns,
                               GError **error)
{
    tp_sparse *narrow = tp_sparse_new(matrix->rows, columns, matrix->starts[matrix->rows], error);
    for (size_t row = 0, kept = 0; narrow && row < matrix->rows; narrow->starts[++row] = kept) {
        for (size_t cell = matrix->starts[row]; cell < matrix->starts[row + 1]; cell++) {
            narrow->indices[kept] = numbers[matrix->indices[cell]];
            narrow->values[kept] = matrix->values[cell];
            kept += narrow->indices[kept] != TP_NONE;
        }
    }
    return narrow;
}

/* Numbers the columns to keep, and gives how many they are. */
static uint32_t choose_columns(const tp_sparse *x, float *squares, uint32_t *numbers)
{
    double total = 0;
    for (size_t cell = 0; cell < x->starts[x->rows]; cell++) {
        numbers[x->indices[cell]]++;
        squares[x->indices[cell]] += x->values[cell] * x->values[cell];
    }
    for (size_t term = 0; term < x->columns; term++)
        total += squares[term];
    const double least = least_weight * total / (double)x->columns;
    uint32_t columns = 0;
    for (size_t term = 0; term < x->columns; term++)
        numbers[term] = numbers[term] >= LEAST_ROWS && squares[term] >= least ? columns++ : TP_NONE;
    return columns;
}

tp_votes *tp_pruned_votes_new(tp_context *context, const tp_ensemble_input *voters, size_t clusters,
                              GError **error)
{
    const tp_sparse *whole = voters->x;
    if (whole->rows < MANY_ROWS)
        return tp_votes_new(context, voters, clusters, error);
    g_autofree uint32_t *numbers = tp_new0(uint32_t, whole->columns, error);
    g_autofree float *squares = tp_new0(float, whole->columns, error);
    if (!numbers || !squares)
        return NULL;
    const uint32_t columns = choose_columns(whole, squares, numbers);
    if (columns < LEAST_COLUMNS_A_CLUSTER * clusters)
        return tp_votes_new(context, voters, clusters, error);
    g_autoptr(tp_sparse) x = keep_columns(whole, numbers, columns, error);
    g_autoptr(tp_sparse) y = x ? keep_columns(voters->evidence.y, numbers, columns, error) : NULL;
    tp_ensemble_input narrow = *voters;
    narrow.x = x;
    narrow.evidence.y = y;
    return y ? tp_votes_new(context, &narrow, clusters, error) : NULL;
}
