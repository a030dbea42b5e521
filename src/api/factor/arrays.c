#include "api/factor/arrays.h"

static double value_at(const topicle_values *array, size_t cell)
{
    return array->value_size == sizeof(float) ? ((const float *)array->values)[cell]
                                              : ((const double *)array->values)[cell];
}

/* A negative index becomes a huge one, which the checks refuse. */
static uint64_t index_at(const topicle_values *array, const void *indices, size_t place)
{
    return array->index_size == sizeof(int32_t) ? (uint64_t)((const int32_t *)indices)[place]
                                                : ((const uint64_t *)indices)[place];
}

static gboolean take_cell(const char *name, size_t row, size_t column, double value, float *cell,
                          GError **error)
{
    const char *fault = tp_value_fault(value);
    if (fault)
        return tp_fail(error, TP_ERROR_INPUT, "in %s, the value at row %zu, column %zu (from 0) %s",
                       name, row, column, fault);
    *cell = (float)value;
    return TRUE;
}

static gboolean copy_dense(const char *name, const topicle_values *array, tp_values *values,
                           GError **error)
{
    g_autoptr(tp_dense) dense = tp_dense_new(array->rows, array->columns, error);
    for (size_t row = 0; dense && row < array->rows; row++)
        for (size_t column = 0; column < array->columns; column++)
            if (!take_cell(name, row, column, value_at(array, row * array->columns + column),
                           &tp_dense_row(dense, row)[column], error))
                return FALSE;
    return dense && tp_values_from_dense(g_steal_pointer(&dense), values, error);
}

static gboolean check_starts(const char *name, const topicle_values *array, GError **error)
{
    for (size_t row = 0; row < array->rows; row++)
        if (index_at(array, array->starts, row) > index_at(array, array->starts, row + 1))
            return tp_fail(error, TP_ERROR_INPUT, "in %s, row %zu (from 0) ends before it starts",
                           name, row);
    return index_at(array, array->starts, array->rows) <= array->cells ||
           tp_fail(error, TP_ERROR_INPUT, "%s has fewer cells than its rows claim", name);
}

static gboolean copy_sparse(tp_context *context, const char *name, const topicle_values *array,
                            tp_values *values, GError **error)
{
    g_autoptr(tp_sparse) sparse = tp_sparse_new(array->rows, array->columns, array->cells, error);
    for (size_t row = 0, kept = 0; sparse && row < array->rows; row++) {
        const size_t end = (size_t)index_at(array, array->starts, row + 1);
        for (size_t cell = (size_t)index_at(array, array->starts, row); cell < end; cell++) {
            const uint64_t column = index_at(array, array->indices, cell);
            if (column >= array->columns)
                return tp_fail(error, TP_ERROR_INPUT,
                               "in %s, row %zu (from 0) has a cell past the last column", name,
                               row);
            if (!take_cell(name, row, (size_t)column, value_at(array, cell), &sparse->values[kept],
                           error))
                return FALSE;
            sparse->indices[kept++] = (uint32_t)column;
        }
        sparse->starts[row + 1] = kept;
    }
    return sparse && tp_values_from_sparse(context, g_steal_pointer(&sparse), values, error);
}

gboolean tp_copy_values(tp_context *context, const char *name, const topicle_values *array,
                        tp_values *values, GError **error)
{
    if (!tp_check_shape(name, array->rows, array->columns, error))
        return FALSE;
    if ((array->value_size != 4 && array->value_size != 8) ||
        (array->starts && array->index_size != 4 && array->index_size != 8))
        return tp_fail(error, TP_ERROR_OPTION, "the numbers of %s must take 4 or 8 bytes", name);
    return array->starts ? check_starts(name, array, error) &&
                               copy_sparse(context, name, array, values, error)
                         : copy_dense(name, array, values, error);
}
