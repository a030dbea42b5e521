#include "topics/weights/weighting.h"

#include <math.h>

#include "base/logarithm.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "base/tuning.h"

enum {
    GRAIN = 256,
    PARTIAL_SUMS = 4, /* few, since each is as long as the vocabulary */
};

/* Fills a row of V, or of Y, before it is scaled. Gives its sum and its sum of squares. */
TP_INLINE void weigh_cells(const tp_weighting *self, tp_form form, const uint32_t *indices,
                           const float *counts, size_t length, float *values, float sums[2])
{
    const float *factors = form == TP_FORM_Y ? &self->terms->emphasis : &self->terms->rarity;
    const int step = sizeof(tp_term_weights) / sizeof(float);
    const float damped = self->scheme == TP_WEIGHTING_AUTO;
    const float plain = self->scheme == TP_WEIGHTING_TFIDF || self->scheme == TP_WEIGHTING_COUNT;
    float sum = 0, squares = 0;
#pragma omp simd reduction(+ : sum, squares)
    for (size_t i = 0; i < length; i++) {
        values[i] = (1 + damped * tp_log(counts[i]) + plain * (counts[i] - 1)) *
                    factors[(int)indices[i] * step];
        sum += values[i];
        squares += values[i] * values[i];
    }
    sums[0] = sum;
    sums[1] = squares;
}

TP_KERNEL void tp_weigh_rows(const tp_weighting *weighting, tp_form form, const tp_sparse *counts,
                             size_t begin, size_t end, float *values)
{
    const float *m = &weighting->terms->m;
    const int step = sizeof(tp_term_weights) / sizeof(float);
    for (size_t row = begin; row < end; row++) {
        const size_t start = counts->starts[row], length = counts->starts[row + 1] - start;
        const uint32_t *indices = counts->indices + start;
        float sums[2];
        weigh_cells(weighting, form, indices, counts->values + start, length, values, sums);
        const float evidence = MIN(1, (float)length / weighting->usual_length);
        float scale = form == TP_FORM_Y                         ? evidence / sums[0]
                      : weighting->scheme <= TP_WEIGHTING_TFIDF ? 1 / sqrtf(sums[1])
                                                                : 1;
        if (form == TP_FORM_X) {
            const float own = weighting->weighs_documents ? evidence / (sums[0] * scale) : 1;
            const float linear = weighting->for_kl != 0;
#pragma omp simd
            for (size_t i = 0; i < length; i++) {
                const float weight = own * m[(int)indices[i] * step];
                values[i] *= linear * weight + (1 - linear) * sqrtf(weight);
            }
        }
#pragma omp simd
        for (size_t i = 0; i < length; i++)
            values[i] *= scale;
        values += length;
    }
}

gboolean tp_weighted_row_init(const tp_sparse *counts, tp_weighted_row *room, GError **error)
{
    const size_t longest = MIN(counts->columns, counts->starts[counts->rows]);
    room->matrix =
        (tp_sparse){1, counts->columns, room->starts, NULL, tp_new(float, longest, error)};
    return room->matrix.values != NULL;
}

const tp_sparse *tp_weigh_row(const tp_weighting *weighting, tp_form form, const tp_sparse *counts,
                              size_t row, tp_weighted_row *room)
{
    room->starts[1] = counts->starts[row + 1] - counts->starts[row];
    room->matrix.indices = counts->indices + counts->starts[row];
    tp_weigh_rows(weighting, form, counts, row, row + 1, room->matrix.values);
    return &room->matrix;
}

typedef struct {
    const tp_weighting *weighting;
    tp_form form;
    const tp_sparse *counts;
    float *values;
} weighing;

static void weigh_range(void *data, size_t begin, size_t end, int worker)
{
    const weighing *self = data;
    tp_weigh_rows(self->weighting, self->form, self->counts, begin, end,
                  self->values + self->counts->starts[begin]);
}

tp_weighted *tp_weighted_new(tp_context *context, const tp_weighting *weighting, tp_form form,
                             const tp_sparse *counts, GError **error)
{
    g_autoptr(tp_weighted) matrix = g_memdup2(counts, sizeof *counts);
    matrix->values = tp_new(float, counts->starts[counts->rows], error);
    weighing self = {weighting, form, counts, matrix->values};
    if (!matrix->values ||
        !tp_parallel_ranges(context, counts->rows, GRAIN, weigh_range, &self, error))
        return NULL;
    return g_steal_pointer(&matrix);
}

void tp_weighted_free(tp_weighted *matrix)
{
    if (matrix)
        g_free(matrix->values);
    g_free(matrix);
}

typedef struct {
    double cells, sum;
} column;

static void add_columns(void *data, size_t begin, size_t end, int worker, double *sums)
{
    const tp_sparse *matrix = data;
    column *columns = (column *)sums;
    for (size_t cell = matrix->starts[begin]; cell < matrix->starts[end]; cell++) {
        columns[matrix->indices[cell]].cells++;
        columns[matrix->indices[cell]].sum += matrix->values[cell];
    }
}

static gboolean sum_columns(tp_context *context, const tp_sparse *matrix, column *columns,
                            GError **error)
{
    return tp_reduce(context, matrix->rows, matrix->rows / PARTIAL_SUMS + 1, add_columns,
                     (void *)matrix, 2 * matrix->columns, (double *)columns, error);
}

static gboolean reads_like_abstracts(const tp_lexicon *lexicon, const column *columns)
{
    double methods = 0, all = 0;
    for (size_t term = 0; term < tp_term_count(lexicon); term++) {
        all += columns[term].cells;
        methods += tp_term_at(lexicon, term)->is_method ? columns[term].cells : 0;
    }
    return methods >= tp_abstracts_method_share * all;
}

static tp_term_weights weigh_term(tp_weighting_scheme scheme, double rows, column own,
                                  double favour)
{
    const double idf = 1 + log((1 + rows) / (1 + own.cells));
    double burstiness = 1;
    if (scheme == TP_WEIGHTING_AUTO) {
        const double excess = own.cells ? log(-rows * expm1(-own.sum / rows) / own.cells) : 0;
        burstiness = sqrt(tp_least_burstiness + MAX(0, excess));
    }
    return (tp_term_weights){scheme <= TP_WEIGHTING_TFIDF ? idf * burstiness : 1, favour,
                             burstiness * favour / sqrt(idf), favour};
}

/* Common terms would swallow the topics. A term of average sum keeps its weight. */
static gboolean discount_common_terms(tp_context *context, const tp_sparse *counts, column *columns,
                                      tp_weighting *weighting, GError **error)
{
    g_autoptr(tp_weighted) v = tp_weighted_new(context, weighting, TP_FORM_V, counts, error);
    if (!v || !sum_columns(context, v, columns, error))
        return FALSE;
    double mean = 0;
    for (size_t term = 0; term < counts->columns; term++)
        mean += columns[term].sum / (double)counts->columns;
    for (size_t term = 0; term < counts->columns; term++)
        weighting->terms[term].m *= (1 + tp_common_term_damping) * mean /
                                    (columns[term].sum + tp_common_term_damping * mean);
    return TRUE;
}

gboolean tp_weighting_learn(tp_context *context, const tp_matrix_options *options, gboolean for_kl,
                            const tp_lexicon *lexicon, const tp_sparse *counts,
                            tp_weighting *weighting, GError **error)
{
    const double rows = (double)counts->rows;
    *weighting = (tp_weighting){options->scheme, !options->no_auto_weights,
                                for_kl,          (double)counts->starts[counts->rows] / rows,
                                counts->columns, tp_new(tp_term_weights, counts->columns, error)};
    g_autofree column *columns = tp_new(column, counts->columns, error);
    if (!weighting->terms || !columns || !sum_columns(context, counts, columns, error))
        return FALSE;
    const gboolean discounts_methods = !options->no_auto_weights && !options->keep_methods &&
                                       reads_like_abstracts(lexicon, columns);
    if (discounts_methods)
        tp_remark(context, "these read like research abstracts, so words of study design count for "
                           "less; --keep-methods turns that off");
    for (size_t j = 0; j < counts->columns; j++) {
        const tp_term *term = tp_term_at(lexicon, j);
        const gboolean is_discounted = discounts_methods && term->is_method && !term->is_weighted;
        weighting->terms[j] = weigh_term(weighting->scheme, rows, columns[j],
                                         term->weight * (is_discounted ? tp_method_discount : 1));
        if (term->is_phrase && !term->is_weighted && weighting->scheme == TP_WEIGHTING_AUTO) {
            weighting->terms[j].rarity *= tp_phrase_discount;
            weighting->terms[j].emphasis *= tp_phrase_discount;
        }
    }
    return options->no_auto_weights ||
           discount_common_terms(context, counts, columns, weighting, error);
}

void tp_weighting_clear(tp_weighting *weighting)
{
    g_clear_pointer(&weighting->terms, g_free);
}
