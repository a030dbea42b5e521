/* Coordinate descent for non-negative least squares. Each step of a row depends on the one before,
 * so a strip of rows is transposed, one row to a vector lane, and they step together. */
#include "matrix/kernels/products.h"

enum {
    STRIP = TILE * LANES, /* rows */
};

/* One coordinate of every row of a strip. */
typedef vector coordinate[TILE];

KERNEL void load_strip(const float *rows, size_t count, const tp_dense *shape, coordinate *strip)
{
    for (size_t v = 0; v < TILE; v++) {
        for (size_t a = 0; a < shape->columns; a += LANES) {
            vector square[LANES];
            UNROLLED
            for (int i = 0; i < LANES; i++)
                square[i] = *vectors(rows + MIN(v * LANES + i, count - 1) * shape->stride + a);
            transpose(square);
            UNROLLED
            for (int i = 0; i < LANES; i++)
                strip[a + i][v] = square[i];
        }
    }
}

KERNEL void store_strip(coordinate *strip, size_t count, const tp_dense *shape, float *rows)
{
    for (size_t v = 0; v * LANES < count; v++) {
        for (size_t a = 0; a < shape->columns; a += LANES) {
            vector square[LANES];
            UNROLLED
            for (int i = 0; i < LANES; i++)
                square[i] = strip[a + i][v];
            transpose(square);
            UNROLLED
            for (int i = 0; i < LANES; i++)
                if (v * LANES + i < count)
                    *vectors(rows + (v * LANES + i) * shape->stride + a) = square[i];
        }
    }
}

typedef struct {
    mask moving[TILE];
    vector moved[TILE], length[TILE]; /* squared, over this sweep */
} strip_progress;

/* Steps along coordinates `a` to `a` + 3 in turn, from one pass over the strip. */
HELPER void step_four(const tp_dense *gram, size_t a, float relaxation, coordinate *products,
                      coordinate *w, strip_progress *progress)
{
    const float *column = gram->values + a;
    const float *const left[4] = {column, column + 1, column + 2, column + 3};
    vector fitted[4][TILE];
    multiply_tile(left, gram->stride, (const float *)w, STRIP, gram->rows, TILE, fitted);
    UNROLLED
    for (int i = 0; i < 4; i++) {
        if (a + i >= gram->rows)
            break;
        const float *overlaps = tp_dense_row(gram, a + i) + a;
        const float rate = overlaps[i] > TP_TINY * TP_TINY ? relaxation / overlaps[i] : 0;
        UNROLLED
        for (int v = 0; v < TILE; v++) {
            vector old = w[a + i][v];
            vector next =
                old + rate * where(progress->moving[v], products[a + i][v] - fitted[i][v]);
            next = where(next > TP_TINY, next);
            w[a + i][v] = next;
            vector step = next - old;
            progress->moved[v] += step * step;
            progress->length[v] += next * next;
            UNROLLED
            for (int later = i + 1; later < 4; later++)
                fitted[later][v] += overlaps[later] * step;
        }
    }
}

KERNEL void descend_strip(const tp_dense *gram, coordinate *products, coordinate *w, tp_descent how)
{
    strip_progress progress;
    memset(progress.moving, -1, sizeof progress.moving);
    for (int sweep = 1; sweep <= how.sweeps; sweep++) {
        for (int v = 0; v < TILE; v++)
            progress.moved[v] = progress.length[v] = (vector){0};
        for (size_t a = 0; a < gram->rows; a += 4)
            step_four(gram, a, how.relaxation, products, w, &progress);
        mask moving = {0};
        for (int v = 0; v < TILE; v++) {
            progress.moving[v] &=
                progress.moved[v] > how.tolerance * how.tolerance * progress.length[v];
            moving |= progress.moving[v];
        }
        if (sweep < how.sweeps && !any(moving))
            break;
    }
}

KERNEL void descend(const tp_dense *gram, const float *products, tp_dense *rows, tp_descent how,
                    float *scratch)
{
    coordinate *w = (coordinate *)scratch, *turned_products = w + rows->stride;
    for (size_t row = 0; row < rows->rows; row += STRIP) {
        const size_t count = MIN(rows->rows - row, (size_t)STRIP);
        load_strip(products + row * rows->stride, count, rows, turned_products);
        load_strip(tp_dense_row(rows, row), count, rows, w);
        descend_strip(gram, turned_products, w, how);
        store_strip(w, count, rows, tp_dense_row(rows, row));
    }
}
