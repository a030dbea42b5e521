/* A matrix as a user brings it: non-negative, sparse or dense, and perhaps with missing cells. */
#ifndef TP_MATRIX_VALUES_H
#define TP_MATRIX_VALUES_H

#include "matrix/matrix.h"

/* Start one with {0}. */
typedef struct {
    size_t rows, columns;
    tp_sparse *sparse; /* with each row's cells in order; or NULL */
    tp_dense *dense;   /* NaN marks a missing cell; or NULL */
    size_t missing;
} tp_values;

void tp_values_clear(tp_values *values);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_values, tp_values_clear)

/* Refuses an empty shape, or one past the limit that docs/guide/factor.md states. */
gboolean tp_check_shape(const char *name, guint64 rows, guint64 columns, GError **error);

/* Why a number cannot be a cell, as in "is negative"; NULL if it can. */
const char *tp_value_fault(double value);

typedef struct {
    uint32_t row, column;
    float value;
} tp_entry;

/* These choose the storage by the share of cells that are not 0, so that a matrix gives the same
 * result in whichever form it came. Entries for one cell are added up; `sparse` and `dense` are
 * taken. */
gboolean tp_values_from_entries(tp_context *context, size_t rows, size_t columns,
                                const tp_entry *entries, size_t count, tp_values *values,
                                GError **error);
gboolean tp_values_from_sparse(tp_context *context, tp_sparse *sparse, tp_values *values,
                               GError **error);
gboolean tp_values_from_dense(tp_dense *dense, tp_values *values, GError **error);

tp_line tp_values_row(const tp_values *values, size_t row);

/* The caller owns the result, which borrows the values. None may be missing. */
tp_matrix *tp_values_matrix(tp_context *context, const tp_values *values, GError **error);

#endif
