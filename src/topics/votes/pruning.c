#include "topics/votes/pruning.h"

#include "base/memory.h"
#include "base/names.h"
#include "base/tuning.h"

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

/* Numbers the columns whose sum of squares reaches `least`, and gives how many they are. */
static uint32_t number_columns(const float *squares, size_t columns, double least,
                               uint32_t *numbers)
{
    uint32_t kept = 0;
    for (size_t term = 0; term < columns; term++)
        numbers[term] = squares[term] >= least ? kept++ : TP_NONE;
    return kept;
}

gboolean tp_prune_terms(const tp_sparse *x, const tp_sparse *y, size_t clusters,
                        tp_sparse **pruned_x, tp_sparse **pruned_y, GError **error)
{
    g_autofree uint32_t *numbers = tp_new(uint32_t, x->columns, error);
    g_autofree float *squares = tp_new0(float, x->columns, error);
    if (!numbers || !squares)
        return FALSE;
    for (size_t cell = 0; cell < x->starts[x->rows]; cell++)
        squares[x->indices[cell]] += x->values[cell] * x->values[cell];
    double total = 0;
    for (size_t term = 0; term < x->columns; term++)
        total += squares[term];
    const double least = tp_pruning_weight * total / (double)x->columns;
    uint32_t columns = number_columns(squares, x->columns, least, numbers);
    if (columns < TP_PRUNING_TERMS_A_CLUSTER * clusters)
        columns = number_columns(squares, x->columns, 0, numbers);
    return (*pruned_x = keep_columns(x, numbers, columns, error)) &&
           (*pruned_y = keep_columns(y, numbers, columns, error));
}
