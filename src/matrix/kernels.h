/* The arithmetic of the hot loops, without threads or allocation. Each kernel is written once, in
 * kernels/, and compiled for every vector width: GCC keeps a vector in registers only if its type
 * has the CPU's own width, so one set of types under TP_KERNEL could not serve them all. */
#ifndef TP_MATRIX_KERNELS_H
#define TP_MATRIX_KERNELS_H

#include "matrix/packed.h"

/* A fitted value counts as at least this in a ratio. */
#define TP_LEAST_FIT 1e-24F

enum {
    TP_BLOCK = 64, /* rows that are worked on together */
};

/* next = rows ∘ numerators ∘ rates. With momentum, it is also multiplied by a power of the last
 * step, rows / previous, and each row is then scaled back to the same Σ next / rates. */
typedef struct {
    tp_dense rows;
    const float *numerators, *previous; /* shaped like the rows */
    const float *rates, *masses;        /* a row each, and each other's reciprocals */
    float momentum;
    float *next; /* may be `previous` */
} tp_multiplication;

typedef struct {
    int sweeps;
    float tolerance;  /* a row stops once a sweep moves it by under this share of its length */
    float relaxation; /* multiplies the optimal step; below 2, the loss still falls */
} tp_descent;

typedef struct {
    /* Rows [begin, end) of x times `factor`, which may be packed, into padded rows. */
    void (*sparse_times)(const tp_sparse *x, size_t begin, size_t end, const tp_dense *factor,
                         float *out);

    /* Fills `packed`, as matrix/packed.h describes it. */
    void (*pack)(const tp_dense *rows, tp_dense *packed);

    /* out = rows · small. Rows of `out` have small's stride. */
    void (*dense_times)(const tp_dense *rows, const tp_dense *small, float *out);

    /* Adds rowsᵀ·rows to the upper triangle of `sums`, a square of side rows->stride. */
    void (*add_gram)(const tp_dense *rows, double *sums);

    /* Coordinate descent on ½ w·gram·w − product·w, w ≥ 0, for each of the rows w.
     * A row never depends on the others. `scratch` is aligned and holds 2 · TP_BLOCK rows. */
    void (*descend)(const tp_dense *gram, const float *products, tp_dense *rows, tp_descent how,
                    float *scratch);

    /* Turns `count` rows of the factor (the first ones, without `indices`) into columns of `out`,
     * which has factor->stride rows of tp_stride(count) floats, padded with zeros. */
    void (*gather)(const tp_dense *factor, const uint32_t *indices, size_t count, float *out);

    /* Replaces each fitted value with cell / fitted, over whole cache lines. Returns
     * Σ cell · ln(cell / fitted). */
    double (*divide)(const float *cells, float *fitted, size_t count);

    /* out = (x / (rows·fixedᵀ)) · fixed, over the rows of x from `begin` on, one for each
     * of at most TP_BLOCK `rows`. Returns the same sum as `divide`. */
    double (*sparse_ratios_times)(const tp_sparse *x, size_t begin, const tp_dense *rows,
                                  const tp_dense *fixed, float *out);

    /* A multiplicative update with momentum. See the struct. */
    void (*multiply)(const tp_multiplication *update);
} tp_kernel_set;

extern const tp_kernel_set tp_portable_kernels, tp_avx2_kernels, tp_avx512_kernels;

/* The sets that this CPU can run, fastest first; NULL past the last. */
const tp_kernel_set *tp_usable_kernels(size_t index);

static inline const tp_kernel_set *tp_kernels(void)
{
    return tp_usable_kernels(0);
}

#endif
