/* Ratios of cells to their fitted values, and the multiplicative updates made from them. */
#include "matrix/kernels/products.h"

enum {
    CHUNK = 128, /* cells whose rows of the fixed factor stay in the first cache between uses */
    MOST_BOOST = 100,
    ONE_BITS = 0x3f800000,
    ROOT_HALF_BITS = 0x3f3504f3,
};

/* Finite even at 0. With x = 2^e · m and m near 1, ln m is a short series in (m − 1) / (m + 1). */
HELPER vector logarithm(vector x)
{
    const mask offset = (mask)x - ROOT_HALF_BITS;
    const vector m = (vector)((offset & 0x7fffff) + ROOT_HALF_BITS);
    const vector s = (m - 1) / (m + 1), z = s * s;
    const vector series = 2 + z * (2.0F / 3 + z * (2.0F / 5 + z * (2.0F / 7 + z * (2.0F / 9))));
    return __builtin_convertvector(offset >> 23, vector) * (float)G_LN2 + s * series;
}

/* Roughly x^exponent: a float's bits are close to its logarithm. The slope at 1 is exact. */
HELPER vector rough_power(vector x, float exponent)
{
    const vector scaled = __builtin_convertvector((mask)x - ONE_BITS, vector) * exponent;
    return (vector)(__builtin_convertvector(scaled, mask) + ONE_BITS);
}

KERNEL double divide(const float *cells, float *fitted, size_t count)
{
    vector sum = {0};
    for (size_t v = 0; v < vectors_for(count); v++) {
        const vector ratio = vectors(cells)[v] / larger(vectors(fitted)[v], TP_LEAST_FIT);
        vectors(fitted)[v] = ratio;
        sum += vectors(cells)[v] * logarithm(ratio);
    }
    return total(sum)[0];
}

/* A run of cells, padded with zeros to whole vectors. */
typedef struct {
    size_t count;
    float cells[CHUNK], ratios[CHUNK];
    uint32_t indices[CHUNK];
    uint32_t owners[CHUNK + LANES]; /* each cell's row */
    uint32_t coming[CHUNK];         /* indices to prefetch */
} chunk;

/* Branch-free across the ends of rows, most of which are short in a corpus's terms. */
HELPER void fit_cells(chunk *self, const tp_dense *rows, const tp_dense *fixed, size_t width)
{
    const size_t stride = fixed->stride;
    for (size_t first = 0; first < self->count; first += LANES) {
        vector terms[LANES];
        UNROLLED
        for (int i = 0; i < LANES; i++) {
            const vector *w = vectors(rows->values + self->owners[first + i] * stride);
            const vector *h = vectors(fixed->values + self->indices[first + i] * stride);
            const float *coming = fixed->values + self->coming[first + i] * stride;
            for (size_t line = 0; line < width * LANES; line += LINE)
                __builtin_prefetch(coming + line);
            terms[i] = w[0] * h[0];
            for (size_t v = 1; v < width; v++)
                terms[i] += w[v] * h[v];
        }
        *vectors(self->ratios + first) = totals(terms);
    }
}

KERNEL void fit_chunk(chunk *self, const tp_dense *rows, const tp_dense *fixed)
{
    const size_t count = vectors_for(fixed->columns);
    UNROLLED
    for (size_t width = 1; width <= 4; width++)
        if (width == count)
            fit_cells(self, rows, fixed, width);
    if (count > 4)
        fit_cells(self, rows, fixed, count);
}

HELPER void copy_padded(void *to, const void *from, size_t count)
{
    if (count >= CHUNK) {
        memcpy(to, from, CHUNK * sizeof(float));
        return;
    }
    memset(to, 0, CHUNK * sizeof(float));
    memcpy(to, from, count * sizeof(float));
}

KERNEL double sparse_ratios_times(const tp_sparse *x, size_t begin, const tp_dense *rows,
                                  const tp_dense *fixed, float *out)
{
    const size_t *starts = x->starts + begin, last = starts[rows->rows];
    chunk self = {0};
    size_t local_starts[TP_BLOCK + 1] = {0};
    const tp_sparse ratios = {0, x->columns, local_starts, self.indices, self.ratios};
    double sum = 0;
    memset(out, 0, rows->rows * rows->stride * sizeof *out);
    for (size_t first = starts[0], row = 0; first < last; first += CHUNK) {
        const size_t ahead = MIN(first + 2 * LOOK_AHEAD, last);
        self.count = MIN(last - first, (size_t)CHUNK);
        copy_padded(self.cells, x->values + first, self.count);
        copy_padded(self.indices, x->indices + first, self.count);
        copy_padded(self.coming, x->indices + ahead, last - ahead);
        while (starts[row + 1] <= first)
            row++;
        size_t spanned = 0;
        for (; local_starts[spanned] < self.count; spanned++) {
            const size_t stop = MIN(starts[row + spanned + 1] - first, self.count);
            const mask owner = (mask){0} + (int32_t)(row + spanned);
            for (size_t cell = local_starts[spanned]; cell < stop; cell += LANES)
                memcpy(self.owners + cell, &owner, sizeof owner);
            local_starts[spanned + 1] = stop;
        }
        fit_chunk(&self, rows, fixed);
        sum += divide(self.cells, self.ratios, self.count);
        add_sparse_times(&ratios, spanned, fixed, out + row * rows->stride);
    }
    return sum;
}

/* A multiplicative update cannot leave 0, so a value is floored unless its numerator is 0. */
HELPER vector keep_alive(vector value, vector numerator)
{
    return where(numerator > 0, larger(value, TP_TINY));
}

KERNEL void multiply(const tp_multiplication *update)
{
    const tp_multiplication self = *update;
    const size_t count = self.rows.stride / LANES;
    for (size_t first = 0; first < self.rows.rows * count; first += count) {
        const vector *w = vectors(self.rows.values) + first;
        const vector *numerators = vectors(self.numerators) + first;
        vector *next = vectors(self.next) + first;
        vector plain_mass = {0}, mass = {0};
        for (size_t v = 0; v < count; v++) {
            const vector ratio = numerators[v] * vectors(self.rates)[v];
            vector value = w[v] * ratio;
            if (self.momentum > 0) {
                const vector step = w[v] / larger(vectors(self.previous)[first + v], TP_TINY);
                const vector boost = rough_power(step, self.momentum);
                plain_mass += value * vectors(self.masses)[v];
                value *= smaller(larger(boost, 1.0F / MOST_BOOST), MOST_BOOST);
                mass += value * vectors(self.masses)[v];
            }
            next[v] = value;
        }
        const vector scale = self.momentum > 0
                                 ? total(plain_mass) / larger(total(mass), TP_LEAST_FIT)
                                 : (vector){0} + 1;
        for (size_t v = 0; v < count; v++)
            next[v] = keep_alive(next[v] * scale, numerators[v]);
    }
}
