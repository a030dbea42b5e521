#include "nmf/passive.h"

#include <math.h>

#include "nmf/squares.h"

/* A proximal term, as a share of the Gram matrix's diagonal. It leaves fixed points as they are,
 * and keeps the problem positive definite when components are dependent. */
static const double anchor = 1e-6;

/* A gradient under this share of its target is a rounding error. */
static const double rounding = 1e-10;

typedef struct {
    void (*search)(tp_passive *problem);
} searcher;

static double dot(const double *left, const double *right, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += left[i] * right[i];
    return sum;
}

/* Factorises the members' part of the Gram matrix, with reciprocals on the diagonal, and carries
 * out the forward substitution. */
static void eliminate(tp_passive *self, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        const double *overlaps = self->gram + self->members[i] * self->rank;
        double *row = self->cholesky + i * size;
        for (size_t j = 0; j < i; j++) {
            const double *earlier = self->cholesky + j * size;
            row[j] = (overlaps[self->members[j]] - dot(row, earlier, j)) * earlier[j];
        }
        const double own = overlaps[self->members[i]], pivot = own - dot(row, row, i);
        row[i] = 1 / sqrt(MAX(pivot, anchor / 2 * own));
        self->reduced[i] = (self->target[self->members[i]] - dot(row, self->reduced, i)) * row[i];
    }
}

void tp_passive_solve(tp_passive *problem)
{
    const size_t rank = problem->rank;
    size_t size = 0;
    for (size_t a = 0; a < rank; a++) {
        problem->members[size] = a;
        size += problem->passive[a];
        problem->solution[a] = 0;
        problem->descent[a] = problem->target[a];
    }
    eliminate(problem, size);
    for (size_t i = size; i-- > 0;) {
        const double *row = problem->cholesky + i * size, value = problem->reduced[i] * row[i];
        const double *overlaps = problem->gram + problem->members[i] * rank;
        problem->solution[problem->members[i]] = value;
        for (size_t j = 0; j < i; j++)
            problem->reduced[j] -= row[j] * value;
        for (size_t a = 0; a < rank; a++)
            problem->descent[a] -= overlaps[a] * value;
    }
    for (size_t a = 0; a < rank; a++)
        if (problem->passive[a] || fabs(problem->descent[a]) <= rounding * fabs(problem->target[a]))
            problem->descent[a] = 0;
}

static size_t scratch_bytes(size_t rank)
{
    return (2 * rank + 7) * rank * sizeof(double) + sizeof(size_t);
}

static tp_passive lay_out(const tp_dense *gram, double *scratch)
{
    const size_t rank = gram->rows;
    double *vectors = scratch + 2 * rank * rank;
    tp_passive self = {
        rank,
        .gram = scratch,
        .cholesky = scratch + rank * rank,
        .target = vectors,
        .w = vectors + rank,
        .solution = vectors + 2 * rank,
        .descent = vectors + 3 * rank,
        .reduced = vectors + 4 * rank,
        .passive = (void *)(vectors + 5 * rank),
        .members = (void *)(vectors + 6 * rank),
    };
    for (size_t a = 0; a < rank; a++) {
        for (size_t b = 0; b < rank; b++)
            self.gram[a * rank + b] = tp_dense_row(gram, a)[b];
        double *own = &self.gram[a * rank + a];
        *own = *own > 0 ? *own * (1 + anchor) : 1;
    }
    return self;
}

static void solve_rows(tp_squares_block *block)
{
    tp_passive self = lay_out(block->gram, block->scratch);
    for (size_t row = 0; row < block->rows.rows; row++) {
        float *w = tp_dense_row(&block->rows, row);
        const float *target = block->targets + row * block->rows.stride;
        for (size_t a = 0; a < self.rank; a++) {
            const double pull = self.gram[a * self.rank + a] - tp_dense_row(block->gram, a)[a];
            self.target[a] = target[a] + pull * w[a];
            self.w[a] = w[a];
            self.passive[a] = w[a] > 0;
        }
        ((const searcher *)block->data)->search(&self);
        for (size_t a = 0; a < self.rank; a++)
            w[a] = self.w[a] > TP_TINY ? (float)self.w[a] : 0;
    }
}

gboolean tp_passive_alternate(tp_nmf_run *run, void (*search)(tp_passive *problem), GError **error)
{
    tp_squares_rule rule = {solve_rows, scratch_bytes(run->factors->w->columns),
                            &(searcher){search}};
    return tp_squares_alternate(run, TP_ROWS, &rule, error);
}
