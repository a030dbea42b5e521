#include "nmf/merge.h"

#include <math.h>

/* The inner products of two components on one side: the symmetric matrix [a b; b c]. */
typedef struct {
    double a, b, c;
} overlap;

typedef struct {
    double cost;
    double shares[2][2]; /* by side: the merged component as a mixture of the two */
} merger;

/* Replaces the sum of two components with its best approximation of rank one. The sum's squared
 * singular values are the eigenvalues of the product of the overlaps; the smaller one is the
 * cost. */
static merger merge_squares(overlap w, overlap h)
{
    const double first = w.a * h.a + w.b * h.b, second = w.c * h.c + w.b * h.b;
    const double determinant = (w.a * w.c - w.b * w.b) * (h.a * h.c - h.b * h.b);
    const double mean = (first + second) / 2, gap = sqrt(MAX(mean * mean - determinant, 0));
    /* The eigenvector, from whichever of its two equations is the better conditioned. */
    const double x = first >= second ? mean + gap - second : w.a * h.b + w.b * h.c;
    const double y = first >= second ? w.b * h.a + w.c * h.b : mean + gap - first;
    const double length = sqrt(x * x * h.a + 2 * x * y * h.b + y * y * h.c);
    if (!(length > 0))
        return (merger){mean - gap, {{1, 0}, {1, 0}}};
    return (merger){
        mean - gap,
        {{(x * h.a + y * h.b) / length, (x * h.b + y * h.c) / length}, {x / length, y / length}}};
}

/* Replaces the sum of two components with the product of its row and column sums. The cost is the
 * entropy of the choice between the two, discounted by how alike they are on each side. The
 * overlaps are those of square roots, so a and c are the components' sums. */
static merger merge_divergence(overlap w, overlap h)
{
    const double one = w.a * h.a, other = w.c * h.c, both = one + other;
    if (one == 0 || other == 0)
        return (merger){0, {{other == 0, other > 0}, {other == 0, other > 0}}};
    const double entropy = one * log(both / one) + other * log(both / other);
    const double distinct = (1 - w.b / sqrt(w.a * w.c)) * (1 - h.b / sqrt(h.a * h.c));
    return (merger){entropy * distinct, {{h.a, h.c}, {w.a / both, w.c / both}}};
}

/* The arrays are by side. The merged factors are the old ones times the mixtures. */
typedef struct {
    tp_loss loss;
    tp_dense *grams[2], *mixtures[2];
    tp_dense *costs; /* of each pair that is left; infinite elsewhere */
    gboolean *gone;
} merging;

static void clear_merging(merging *self)
{
    for (tp_side side = TP_ROWS; side <= TP_COLUMNS; side++) {
        tp_dense_free(self->grams[side]);
        tp_dense_free(self->mixtures[side]);
    }
    tp_dense_free(self->costs);
    g_free(self->gone);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(merging, clear_merging)

static tp_dense *gram_for(tp_context *context, const tp_dense *factor, tp_loss loss, GError **error)
{
    if (loss == TP_LOSS_FROBENIUS)
        return tp_dense_gram(context, factor, error);
    g_autoptr(tp_dense) roots = tp_dense_new_unset(factor->rows, factor->columns, error);
    if (!roots)
        return NULL;
#pragma omp simd
    for (size_t i = 0; i < factor->rows * factor->stride; i++)
        roots->values[i] = sqrtf(factor->values[i]);
    return tp_dense_gram(context, roots, error);
}

static overlap overlap_of(const tp_dense *gram, size_t i, size_t j)
{
    return (overlap){tp_dense_row(gram, i)[i], tp_dense_row(gram, i)[j], tp_dense_row(gram, j)[j]};
}

static merger merge_pair(const merging *self, size_t i, size_t j)
{
    const overlap w = overlap_of(self->grams[TP_ROWS], i, j),
                  h = overlap_of(self->grams[TP_COLUMNS], i, j);
    return self->loss == TP_LOSS_KL ? merge_divergence(w, h) : merge_squares(w, h);
}

static void set_costs(merging *self, size_t i)
{
    for (size_t j = 0; j < self->costs->rows; j++)
        tp_dense_row(self->costs, i)[j] = tp_dense_row(self->costs, j)[i] =
            i == j || self->gone[i] || self->gone[j] ? INFINITY
                                                     : (float)merge_pair(self, i, j).cost;
}

/* Component i becomes a mixture of i and j. Overlaps of square roots can only be estimated. */
static void mix(merging *self, tp_side side, size_t i, size_t j, const double shares[2])
{
    tp_dense *gram = self->grams[side];
    const overlap own = overlap_of(gram, i, j);
    const double s = shares[0], t = shares[1];
    const gboolean roots = self->loss == TP_LOSS_KL;
    for (size_t a = 0; a < gram->rows; a++) {
        float *mixture = tp_dense_row(self->mixtures[side], a), *row = tp_dense_row(gram, a);
        mixture[i] = (float)(s * mixture[i] + t * mixture[j]);
        row[i] = (float)(roots ? sqrt(s * row[i] * row[i] + t * row[j] * row[j])
                               : s * row[i] + t * row[j]);
    }
    for (size_t a = 0; a < gram->rows; a++)
        tp_dense_row(gram, i)[a] = tp_dense_row(gram, a)[i];
    tp_dense_row(gram, i)[i] =
        (float)(roots ? s * own.a + t * own.c : s * s * own.a + 2 * s * t * own.b + t * t * own.c);
}

static void merge_cheapest(merging *self)
{
    size_t kept = 0, lost = 0;
    float least = INFINITY;
    for (size_t i = 0; i < self->costs->rows; i++) {
        for (size_t j = 0; j < i; j++) {
            if (tp_dense_row(self->costs, i)[j] < least) {
                least = tp_dense_row(self->costs, i)[j];
                kept = j;
                lost = i;
            }
        }
    }
    const merger how = merge_pair(self, kept, lost);
    for (tp_side side = TP_ROWS; side <= TP_COLUMNS; side++)
        mix(self, side, kept, lost, how.shares[side]);
    self->gone[lost] = TRUE;
    set_costs(self, kept);
    set_costs(self, lost);
}

static gboolean apply(tp_context *context, const merging *self, tp_side side,
                      const tp_dense *factor, tp_dense *merged, GError **error)
{
    g_autoptr(tp_dense) mixture = tp_dense_new(factor->columns, merged->columns, error);
    for (size_t a = 0, made = 0; mixture && made < merged->columns; made += !self->gone[a++])
        for (size_t b = 0; b < mixture->rows; b++)
            tp_dense_row(mixture, b)[made] = tp_dense_row(self->mixtures[side], b)[a];
    return mixture && tp_dense_times(context, factor, mixture, merged, error);
}

tp_factors *tp_merge_components(tp_context *context, const tp_factors *factors, tp_loss loss,
                                size_t rank, GError **error)
{
    const size_t wide = factors->w->columns;
    g_auto(merging)
        self = {loss, .costs = tp_dense_new(wide, wide, error), .gone = g_new0(gboolean, wide)};
    for (tp_side side = TP_ROWS; side <= TP_COLUMNS; side++) {
        if (!self.costs ||
            !(self.grams[side] = gram_for(context, tp_factor(factors, side), loss, error)) ||
            !(self.mixtures[side] = tp_dense_new(wide, wide, error)))
            return NULL;
        for (size_t a = 0; a < wide; a++)
            tp_dense_row(self.mixtures[side], a)[a] = 1;
    }
    for (size_t a = 0; a < wide; a++)
        set_costs(&self, a);
    for (size_t left = wide; left > rank; left--)
        merge_cheapest(&self);
    g_autoptr(tp_factors) merged =
        tp_factors_new_unset(factors->w->rows, factors->h->rows, rank, error);
    return merged && apply(context, &self, TP_ROWS, factors->w, merged->w, error) &&
                   apply(context, &self, TP_COLUMNS, factors->h, merged->h, error)
               ? g_steal_pointer(&merged)
               : NULL;
}
