/* Sparse and dense products, with their sums in registers. */
#ifndef TP_MATRIX_KERNELS_PRODUCTS_H
#define TP_MATRIX_KERNELS_PRODUCTS_H

#include "matrix/kernels/vector.h"

enum {
    PANEL = LANES == 16 ? 8 : 12, /* most vectors of a sparse row's sum held at once */
    LOOK_AHEAD = 16,              /* cells between a prefetch and its use */
    CACHED_BYTES = 768 << 10,     /* a factor this small needs no prefetching */
};

/* How a sparse product reads its factor. */
typedef struct {
    gboolean packed, fetching, adding;
} reading;

HELPER vector upper_halves(vector words)
{
    return (vector)((bits)words & 0xffff0000U);
}

HELPER vector lower_halves(vector words)
{
    return (vector)((bits)words << 16);
}

/* `width` vectors of each row of the product, from float `first` on. */
HELPER void sparse_panel(const tp_sparse *x, size_t rows, const tp_dense *factor, size_t first,
                         reading how, float *out, int width)
{
    const size_t stride = factor->stride, out_stride = tp_stride(factor->columns),
                 *starts = x->starts;
    const float *base = factor->values + (first >> how.packed), *values = x->values;
    const uint32_t *indices = x->indices;
    for (size_t row = 0; row < rows; row++, out += out_stride) {
        vector sums[PANEL];
        UNROLLED
        for (int v = 0; v < width; v++)
            sums[v] = how.adding ? vectors(out + first)[v] : (vector){0};
        const size_t stop = starts[row + 1];
        const uint32_t *ahead = indices + (stop + LOOK_AHEAD <= starts[rows] ? LOOK_AHEAD : 0);
#pragma GCC unroll 2
        for (size_t cell = starts[row]; cell < stop; cell++) {
            if (how.fetching) {
                const float *coming = base + ahead[cell] * stride;
                UNROLLED
                for (int line = 0; line < ((width * LANES >> how.packed) + LINE - 1) / LINE; line++)
                    __builtin_prefetch(coming + line * LINE);
            }
            const vector *term = vectors(base + indices[cell] * stride);
            UNROLLED
            for (int v = 0; v < width; v++)
                sums[v] += values[cell] * (!how.packed ? term[v]
                                           : v % 2     ? lower_halves(term[v / 2])
                                                       : upper_halves(term[v / 2]));
        }
        UNROLLED
        for (int v = 0; v < width; v++)
            vectors(out + first)[v] = sums[v];
    }
}

HELPER void sparse_panels(const tp_sparse *x, size_t rows, const tp_dense *factor, reading how,
                          float *out)
{
    const size_t count = vectors_for(factor->columns);
    for (size_t done = 0; done < count; done += PANEL) {
        UNROLLED
        for (int width = 1; width <= PANEL; width++)
            if ((size_t)width == MIN(count - done, (size_t)PANEL))
                sparse_panel(x, rows, factor, done * LANES, how, out, width);
    }
}

/* Adds the product's first rows to `out`, when the factor's rows are already in the cache. */
KERNEL void add_sparse_times(const tp_sparse *x, size_t rows, const tp_dense *factor, float *out)
{
    sparse_panels(x, rows, factor, (reading){.adding = TRUE}, out);
}

/* Packs two vectors into one, keeping the leading 16 bits of each float, rounded. */
KERNEL void pack(const tp_dense *rows, tp_dense *packed)
{
    const size_t count = vectors_for(rows->columns);
    for (size_t row = 0; row < rows->rows; row++) {
        const vector *from = vectors(tp_dense_row(rows, row));
        for (size_t v = 0; v < count; v += 2) {
            const bits upper = (bits)from[v] + 0x8000,
                       lower = (bits)from[MIN(v + 1, count - 1)] + 0x8000;
            vectors(tp_dense_row(packed, row))[v / 2] =
                (vector)((upper & 0xffff0000U) | lower >> 16);
        }
    }
}

/* Clears the vectors of padding that narrow kernels skip. */
HELPER void clear_padding(float *out, size_t rows, size_t columns)
{
    const size_t stride = tp_stride(columns);
    for (size_t v = vectors_for(columns); v < stride / LANES; v++)
        for (size_t row = 0; row < rows; row++)
            vectors(out + row * stride)[v] = (vector){0};
}

KERNEL void sparse_times(const tp_sparse *x, size_t begin, size_t end, const tp_dense *factor,
                         float *out)
{
    const tp_sparse part = {end - begin, x->columns, x->starts + begin, x->indices, x->values};

    const gboolean cached = factor->rows * factor->stride * sizeof(float) <= CACHED_BYTES;

    if (tp_is_packed(factor))
        sparse_panels(&part, part.rows, factor, (reading){.packed = TRUE, .fetching = TRUE}, out);
    else if (cached)
        sparse_panels(&part, part.rows, factor, (reading){0}, out);
    else
        sparse_panels(&part, part.rows, factor, (reading){.fetching = TRUE}, out);
    clear_padding(out, part.rows, factor->columns);
}

/* tile[i] = Σ_k left[i][k · step] · (`width` vectors of row k of `right`), for k below `depth`. */
HELPER void multiply_tile(const float *const left[4], size_t step, const float *right,
                          size_t stride, size_t depth, int width, vector tile[4][TILE])
{
    UNROLLED
    for (int i = 0; i < 4 * TILE; i++)
        tile[i / TILE][i % TILE] = (vector){0};
    for (size_t k = 0; k < depth; k++, right += stride) {
        UNROLLED
        for (int i = 0; i < 4; i++) {
            UNROLLED
            for (int v = 0; v < width; v++)
                tile[i][v] += left[i][k * step] * vectors(right)[v];
        }
    }
}

HELPER void dense_panel(const tp_dense *rows, const tp_dense *small, size_t first, float *out,
                        int width)
{
    for (size_t row = 0; row < rows->rows; row += 4) {
        const float *left[4];
        vector tile[4][TILE];
        UNROLLED
        for (int i = 0; i < 4; i++)
            left[i] = tp_dense_row(rows, MIN(row + i, rows->rows - 1));
        multiply_tile(left, 1, small->values + first, small->stride, small->rows, width, tile);
        UNROLLED
        for (int i = 0; i < 4; i++) {
            float *result = out + MIN(row + i, rows->rows - 1) * small->stride + first;
            UNROLLED
            for (int v = 0; v < width; v++)
                vectors(result)[v] = tile[i][v];
        }
    }
}

KERNEL void dense_times(const tp_dense *rows, const tp_dense *small, float *out)
{
    const size_t count = vectors_for(small->columns);
    for (size_t done = 0; done < count; done += TILE) {
        UNROLLED
        for (int width = 1; width <= TILE; width++)
            if ((size_t)width == MIN(count - done, (size_t)TILE))
                dense_panel(rows, small, done * LANES, out, width);
    }
    clear_padding(out, rows->rows, small->columns);
}

/* Rows `a` to `a` + 3 of the Gram matrix, from column `first` on. */
HELPER void add_gram_tile(const tp_dense *rows, size_t a, size_t first, double *sums, int width)
{
    const float *column = rows->values + a;
    const float *const left[4] = {column, column + 1, column + 2, column + 3};
    vector tile[4][TILE];
    multiply_tile(left, rows->stride, rows->values + first, rows->stride, rows->rows, width, tile);
    UNROLLED
    for (int i = 0; i < 4; i++) {
        float part[TILE * LANES];
        UNROLLED
        for (int v = 0; v < width; v++)
            vectors(part)[v] = tile[i][v];
        double *sum = sums + (a + i) * rows->stride + first;
        for (int b = 0; b < width * LANES; b++)
            sum[b] += part[b];
    }
}

KERNEL void add_gram(const tp_dense *rows, double *sums)
{
    const size_t count = vectors_for(rows->columns);
    for (size_t a = 0; a < rows->columns; a += 4) {
        for (size_t done = a / LANES; done < count; done += TILE) {
            UNROLLED
            for (int width = 1; width <= TILE; width++)
                if ((size_t)width == MIN(count - done, (size_t)TILE))
                    add_gram_tile(rows, a, done * LANES, sums, width);
        }
    }
}

#endif
