#include "topics/place/classifier.h"

#include <math.h>

#include "base/kernel.h"
#include "base/memory.h"
#include "base/tuning.h"
#include "matrix/matrix.h"
#include "nmf/nmf.h"

enum {
    BATCH = 64,
};

gboolean tp_classifier_prepare(tp_context *context, tp_classifier *classifier, GError **error)
{
    classifier->gram = tp_dense_gram(context, classifier->h, error);
    classifier->h_sums = tp_new(double, classifier->h->stride, error);
    return classifier->gram && classifier->h_sums &&
           tp_dense_column_sums(context, classifier->h, FALSE, classifier->h_sums, error);
}

tp_classifier *tp_classifier_new(tp_context *context, const tp_weighting *weighting,
                                 tp_fit_kind kind, tp_dense *h, GError **error)
{
    g_autoptr(tp_classifier) classifier = g_new(tp_classifier, 1);
    *classifier = (tp_classifier){*weighting, kind, h, g_new(tp_component, h->columns)};
    classifier->weighting.terms = tp_new(tp_term_weights, weighting->term_count, error);
    g_autofree double *scales = g_new(double, h->stride);
    if (!classifier->weighting.terms || !tp_dense_column_sums(context, h, TRUE, scales, error))
        return NULL;
    memcpy(classifier->weighting.terms, weighting->terms,
           weighting->term_count * sizeof *weighting->terms);
    for (uint32_t a = 0; a < h->columns; a++) {
        scales[a] = scales[a] > 0 ? 1 / sqrt(scales[a]) : 0;
        classifier->components[a] = (tp_component){a + 1, NAN, 0};
    }
    tp_dense_scale_columns(h, scales);
    return tp_classifier_prepare(context, classifier, error) ? g_steal_pointer(&classifier) : NULL;
}

tp_classifier *tp_classifier_widen(tp_context *context, const tp_classifier *classifier,
                                   const tp_weighting *wider, GError **error)
{
    const tp_dense *h = classifier->h;
    g_autoptr(tp_classifier) copy = g_new(tp_classifier, 1);
    *copy = (tp_classifier){classifier->weighting, classifier->kind};
    copy->components = g_memdup2(classifier->components, h->columns * sizeof(tp_component));
    copy->weighting.term_count = wider->term_count;
    if (!(copy->weighting.terms = tp_new(tp_term_weights, wider->term_count, error)) ||
        !(copy->h = tp_dense_new(wider->term_count, h->columns, error)))
        return NULL;
    for (size_t term = 0; term < wider->term_count; term++)
        copy->weighting.terms[term] =
            (term < h->rows ? &classifier->weighting : wider)->terms[term];
    memcpy(tp_dense_row(copy->h, 0), tp_dense_row(h, 0), h->rows * h->stride * sizeof(float));
    return tp_classifier_prepare(context, copy, error) ? g_steal_pointer(&copy) : NULL;
}

void tp_classifier_free(tp_classifier *classifier)
{
    if (!classifier)
        return;
    tp_weighting_clear(&classifier->weighting);
    tp_dense_free(classifier->h);
    tp_dense_free(classifier->gram);
    g_free(classifier->components);
    g_free(classifier->h_sums);
    g_free(classifier);
}

/* Lee and Seung's update for one row of W, which starts from the row's product with H. */
TP_KERNEL static void fit_kl(const tp_classifier *classifier, const tp_sparse *x, size_t row,
                             float *w, float *gains)
{
    const tp_dense *h = classifier->h;
    for (int iteration = 0; iteration < TP_PLACING_KL_ITERATIONS; iteration++) {
        memset(gains, 0, h->stride * sizeof *gains);
        for (size_t cell = x->starts[row]; cell < x->starts[row + 1]; cell++) {
            const float *term = tp_dense_row(h, x->indices[cell]);
            float fitted = TP_TINY;
#pragma omp simd reduction(+ : fitted)
            for (size_t a = 0; a < h->stride; a++)
                fitted += w[a] * term[a];
            const float ratio = x->values[cell] / fitted;
#pragma omp simd
            for (size_t a = 0; a < h->stride; a++)
                gains[a] += ratio * term[a];
        }
        for (size_t a = 0; a < h->columns; a++)
            w[a] = w[a] * gains[a] > TP_TINY ? (float)(w[a] * gains[a] / classifier->h_sums[a]) : 0;
    }
}

static void mark_nearest(const tp_classifier *classifier, float *w)
{
    const uint32_t nearest = tp_leading_component(classifier, w);
    for (size_t a = 0; a < classifier->h->columns; a++)
        w[a] = a == nearest;
}

/* `products` has room for one more row. */
static gboolean solve(const tp_classifier *classifier, const tp_sparse *x, float *products,
                      float *w, GError **error)
{
    const size_t stride = classifier->h->stride;
    if (classifier->kind == TP_FIT_SQUARES)
        return tp_nnls(classifier->gram, products, x->rows, w, error);
    memcpy(w, products, x->rows * stride * sizeof *w);
    for (size_t row = 0; row < x->rows; row++, w += stride) {
        if (classifier->kind == TP_FIT_NEAREST)
            mark_nearest(classifier, w);
        else
            fit_kl(classifier, x, row, w, products + x->rows * stride);
        for (size_t a = 0; classifier->kind == TP_FIT_MIXTURE && a < classifier->h->columns; a++)
            w[a] *= (float)classifier->h_sums[a];
    }
    return TRUE;
}

TP_KERNEL static void divide_by_length(const tp_sparse *x, size_t row, float *products,
                                       size_t count)
{
    float squares = 0;
#pragma omp simd reduction(+ : squares)
    for (size_t cell = x->starts[row]; cell < x->starts[row + 1]; cell++)
        squares += x->values[cell] * x->values[cell];
    const float scale = squares > 0 ? 1 / sqrtf(squares) : 0;
#pragma omp simd
    for (size_t a = 0; a < count; a++)
        products[a] *= scale;
}

gboolean tp_classifier_fit(const tp_classifier *classifier, const tp_sparse *counts, size_t begin,
                           size_t end, tp_fit_visitor visit, void *data, GError **error)
{
    const size_t stride = classifier->h->stride;
    g_autofree float *w = tp_new(float, (2 * BATCH + 1) * stride, error);
    g_auto(tp_buffer) values = {0};
    if (!w)
        return FALSE;
    float *products = w + BATCH * stride;
    for (size_t first = begin; first < end; first += BATCH) {
        size_t starts[BATCH + 1];
        tp_sparse x = {MIN(BATCH, end - first), counts->columns, starts,
                       counts->indices + counts->starts[first]};
        for (size_t i = 0; i <= x.rows; i++)
            starts[i] = counts->starts[first + i] - counts->starts[first];
        x.values = (void *)tp_buffer_reserve(&values, starts[x.rows] * sizeof(float));
        if (!x.values)
            return tp_buffer_finish(&values, error);
        tp_weigh_rows(&classifier->weighting, TP_FORM_X, counts, first, first + x.rows, x.values);
        tp_sparse_times(&x, 0, x.rows, classifier->h, products);
        if (!solve(classifier, &x, products, w, error))
            return FALSE;
        for (size_t i = 0; i < x.rows; i++) {
            divide_by_length(&x, i, products + i * stride, stride);
            visit(data, first + i, w + i * stride, products + i * stride);
        }
    }
    return TRUE;
}

uint32_t tp_leading_component(const tp_classifier *classifier, const float *w)
{
    const tp_dense row = {1, classifier->h->columns, classifier->h->stride, (float *)w};
    return (uint32_t)tp_largest_column(&row, 0);
}
