#include "matrix/values.h"

#include <math.h>
#include <string.h>

#include "base/tuning.h"

enum {
    MOST_LINES = 20000000,
};

void tp_values_clear(tp_values *values)
{
    tp_sparse_free(values->sparse);
    tp_dense_free(values->dense);
    *values = (tp_values){0};
}

gboolean tp_check_shape(const char *name, guint64 rows, guint64 columns, GError **error)
{
    if (rows == 0 || columns == 0)
        return tp_fail(error, TP_ERROR_INPUT, "%s has no %s of numbers", name,
                       rows ? "columns" : "rows");
    return (rows <= MOST_LINES && columns <= MOST_LINES) ||
           tp_fail(error, TP_ERROR_INPUT, "%s has more than %d %s, which is the limit", name,
                   MOST_LINES, rows > MOST_LINES ? "rows" : "columns");
}

const char *tp_value_fault(double value)
{
    if (value >= 0 && value <= 1e36)
        return NULL;
    if (isnan(value))
        return "is NaN, not a number";
    if (isinf(value))
        return "is infinite";
    return value < 0 ? "is negative" : "is above 1e36, which is the limit";
}

static gboolean suits_sparse(size_t rows, size_t columns, size_t cells)
{
    return (uint64_t)cells * TP_SPARSE_BELOW < (uint64_t)rows * columns;
}

static tp_sparse *group_by_column(size_t rows, size_t columns, const tp_entry *entries,
                                  size_t count, GError **error)
{
    tp_sparse *turned = tp_sparse_new(columns, rows, count, error);
    if (!turned)
        return NULL;
    memset(turned->starts, 0, (columns + 1) * sizeof *turned->starts);
    for (size_t i = 0; i < count; i++)
        turned->starts[entries[i].column]++;
    for (size_t column = 0; column < columns; column++)
        turned->starts[column + 1] += turned->starts[column];
    for (size_t i = count; i-- > 0;) {
        const size_t place = --turned->starts[entries[i].column];
        turned->indices[place] = entries[i].row;
        turned->values[place] = entries[i].value;
    }
    return turned;
}

static void add_up_repeats(tp_sparse *matrix)
{
    for (size_t row = 0, cell = 0, kept = 0; row < matrix->rows; row++) {
        for (; cell < matrix->starts[row + 1]; cell++) {
            if (kept > matrix->starts[row] && matrix->indices[kept - 1] == matrix->indices[cell]) {
                matrix->values[kept - 1] += matrix->values[cell];
            } else if (matrix->values[cell] > 0) {
                matrix->indices[kept] = matrix->indices[cell];
                matrix->values[kept++] = matrix->values[cell];
            }
        }
        matrix->starts[row + 1] = kept;
    }
}

gboolean tp_values_from_entries(tp_context *context, size_t rows, size_t columns,
                                const tp_entry *entries, size_t count, tp_values *values,
                                GError **error)
{
    /* Going through compressed rows would copy every cell twice more. */
    if (!suits_sparse(rows, columns, count)) {
        tp_dense *dense = tp_dense_new(rows, columns, error);
        for (size_t i = 0; dense && i < count; i++)
            tp_dense_row(dense, entries[i].row)[entries[i].column] += entries[i].value;
        return dense && tp_values_from_dense(dense, values, error);
    }
    g_autoptr(tp_sparse) turned = group_by_column(rows, columns, entries, count, error);
    tp_sparse *sparse = turned ? tp_sparse_transpose(context, turned, error) : NULL;
    return sparse && tp_values_from_sparse(context, sparse, values, error);
}

static gboolean is_in_order(const tp_sparse *matrix)
{
    for (size_t row = 0; row < matrix->rows; row++)
        for (size_t cell = matrix->starts[row] + 1; cell < matrix->starts[row + 1]; cell++)
            if (matrix->indices[cell - 1] > matrix->indices[cell])
                return FALSE;
    return TRUE;
}

gboolean tp_values_from_sparse(tp_context *context, tp_sparse *sparse, tp_values *values,
                               GError **error)
{
    g_autoptr(tp_sparse) own = sparse;
    const size_t rows = own->rows, columns = own->columns;
    if (!suits_sparse(rows, columns, own->starts[rows])) {
        tp_dense *dense = tp_dense_new(rows, columns, error);
        for (size_t row = 0; dense && row < rows; row++)
            for (size_t cell = own->starts[row]; cell < own->starts[row + 1]; cell++)
                tp_dense_row(dense, row)[own->indices[cell]] += own->values[cell];
        return dense && tp_values_from_dense(dense, values, error);
    }
    /* Transposing sorts each line's cells. */
    for (int turns = is_in_order(own) ? 0 : 2; own && turns > 0; turns--) {
        g_autoptr(tp_sparse) before = g_steal_pointer(&own);
        own = tp_sparse_transpose(context, before, error);
    }
    if (own)
        add_up_repeats(own);
    *values = (tp_values){rows, columns, g_steal_pointer(&own)};
    return values->sparse != NULL;
}

gboolean tp_values_from_dense(tp_dense *dense, tp_values *values, GError **error)
{
    size_t cells = 0, missing = 0;
    for (size_t i = 0; i < dense->rows * dense->stride; i++) {
        cells += dense->values[i] > 0;
        missing += isnan(dense->values[i]) != 0;
    }
    *values = (tp_values){dense->rows, dense->columns, NULL, dense, missing};
    if (missing || !suits_sparse(dense->rows, dense->columns, cells))
        return TRUE;
    tp_sparse *sparse = values->sparse = tp_sparse_new(dense->rows, dense->columns, cells, error);
    for (size_t row = 0, cell = 0; sparse && row < dense->rows; row++) {
        for (size_t column = 0; column < dense->columns; column++) {
            if (tp_dense_row(dense, row)[column] > 0) {
                sparse->indices[cell] = (uint32_t)column;
                sparse->values[cell++] = tp_dense_row(dense, row)[column];
            }
        }
        sparse->starts[row + 1] = cell;
    }
    g_clear_pointer(&values->dense, tp_dense_free);
    return sparse != NULL;
}

tp_line tp_values_row(const tp_values *values, size_t row)
{
    const tp_matrix view = {.sparse = {values->sparse}, .dense = {values->dense}};
    return tp_matrix_line(&view, TP_ROWS, row);
}

tp_matrix *tp_values_matrix(tp_context *context, const tp_values *values, GError **error)
{
    return values->sparse ? tp_matrix_from_sparse(context, values->sparse, error)
                          : tp_matrix_from_dense(context, values->dense, error);
}
