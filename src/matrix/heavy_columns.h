/* The submatrix of a sparse matrix's heaviest columns, which has about the same leading singular
 * vectors and far fewer columns. */
#ifndef TP_MATRIX_HEAVY_COLUMNS_H
#define TP_MATRIX_HEAVY_COLUMNS_H

#include "matrix/matrix.h"

typedef struct {
    tp_matrix matrix;    /* transposed: a row for each chosen column */
    tp_sparse *cells[2]; /* by side of `matrix` */
    float *weights[2];   /* by side: each line's sum, divided by the side's mean */
} tp_heavy_columns;

/* Chooses the columns whose sum is at least `least` times the mean. A row that would lose nearly
 * all of its sum keeps all its columns. */
tp_heavy_columns *tp_heavy_columns_new(tp_context *context, const tp_matrix *x, double least,
                                       GError **error);
void tp_heavy_columns_free(tp_heavy_columns *submatrix);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_heavy_columns, tp_heavy_columns_free)

/* Multiplies each cell by (prior + weight)^power for its row and for its column. */
gboolean tp_heavy_columns_scale(tp_context *context, tp_heavy_columns *submatrix, float prior,
                                float power, GError **error);

#endif
