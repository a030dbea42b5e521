/* The rows are refined into more clusters than are wanted, and those are joined until every two
 * differ by more than a search through noise would find. */
#include "topics/describe/division.h"

#include <math.h>

#include "base/kernel.h"
#include "base/memory.h"
#include "base/order.h"
#include "base/tuning.h"
#include "topics/describe/keywords.h"
#include "topics/fit/profiles.h"
#include "topics/fit/refine.h"

/* The topic's rows, in the columns of its own words. */
typedef struct {
    tp_sparse *y;
    tp_sparse x;     /* shares all but its values with Y; each row has unit length */
    uint32_t *terms; /* by column */
    uint32_t *labels;
    /* Clusters × columns: the sums of X, and of its squares. */
    tp_dense *sums, *squares;
    uint32_t sizes[TP_SUBTOPIC_FIRST_CLUSTERS];
} division;

static void clear_division(division *self)
{
    tp_sparse_free(self->y);
    g_free(self->x.values);
    g_free(self->terms);
    g_free(self->labels);
    tp_dense_free(self->sums);
    tp_dense_free(self->squares);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(division, clear_division)

/* Turns each term's frequency into its column, or TP_NONE, and returns the number of columns. A
 * phrase would pass for more evidence than its words. */
static size_t choose_columns(const tp_lexicon *lexicon, size_t rows, uint32_t *frequencies,
                             uint32_t *terms, float *rarities)
{
    size_t columns = 0;
    for (uint32_t term = 0; term < tp_term_count(lexicon); term++) {
        const uint32_t holders = frequencies[term];
        frequencies[term] = TP_NONE;
        if (holders < TP_SUBTOPIC_LEAST_HOLDERS || tp_term_at(lexicon, term)->is_phrase)
            continue;
        rarities[columns] = sqrtf(logf((float)(rows + 1) / (float)holders));
        terms[columns] = term;
        frequencies[term] = columns++;
    }
    return columns;
}

/* Appends a row of Y, given in all the terms. */
static void add_row(division *self, size_t row, const tp_sparse *whole, const uint32_t *columns,
                    const float *rarities)
{
    size_t end = self->y->starts[row];
    float squares = 0;
    for (size_t cell = 0; cell < whole->starts[1]; cell++) {
        self->y->indices[end] = columns[whole->indices[cell]];
        self->y->values[end] = whole->values[cell];
        end += self->y->indices[end] != TP_NONE;
    }
    self->y->starts[row + 1] = end;
    for (size_t cell = self->y->starts[row]; cell < end; cell++) {
        self->y->values[cell] *= rarities[self->y->indices[cell]];
        squares += self->y->values[cell] * self->y->values[cell];
    }
    const float scale = squares > 0 ? 1 / sqrtf(squares) : 0;
    for (size_t cell = self->y->starts[row]; cell < end; cell++)
        self->x.values[cell] = self->y->values[cell] * scale;
}

static gboolean gather_rows(const tp_lexicon *lexicon, const tp_weighting *weighting,
                            const tp_sparse *counts, const uint32_t *rows, size_t count,
                            division *self, GError **error)
{
    size_t cells = 1;
    for (size_t i = 0; i < count; i++)
        cells += counts->starts[rows[i] + 1] - counts->starts[rows[i]];
    g_autofree uint32_t *columns = tp_new0(uint32_t, counts->columns, error);
    g_autofree float *rarities = tp_new(float, counts->columns, error);
    g_auto(tp_weighted_row) room = {0};
    if (!columns || !rarities || !(self->terms = tp_new(uint32_t, counts->columns, error)) ||
        !tp_weighted_row_init(counts, &room, error))
        return FALSE;
    tp_add_frequencies(counts, rows, count, columns);
    const size_t width = choose_columns(lexicon, count, columns, self->terms, rarities);
    if (!(self->y = tp_sparse_new(count, MAX(width, 1), cells, error)))
        return FALSE;
    self->x = *self->y;
    if (!(self->x.values = tp_new(float, cells, error)))
        return FALSE;
    for (size_t i = 0; i < count; i++)
        add_row(self, i, tp_weigh_row(weighting, TP_FORM_Y, counts, rows[i], &room), columns,
                rarities);
    return (self->labels = tp_new(uint32_t, count, error)) &&
           (self->sums = tp_dense_new(TP_SUBTOPIC_FIRST_CLUSTERS, self->y->columns, error)) &&
           (self->squares = tp_dense_new(TP_SUBTOPIC_FIRST_CLUSTERS, self->y->columns, error));
}

static void sum_clusters(division *self)
{
    const tp_sparse *x = &self->x;
    memset(self->sums->values, 0, TP_SUBTOPIC_FIRST_CLUSTERS * self->sums->stride * sizeof(float));
    memset(self->squares->values, 0,
           TP_SUBTOPIC_FIRST_CLUSTERS * self->sums->stride * sizeof(float));
    tp_cluster_sizes(self->labels, x->rows, TP_SUBTOPIC_FIRST_CLUSTERS, self->sizes);
    for (size_t row = 0; row < x->rows; row++) {
        float *sums = tp_dense_row(self->sums, self->labels[row]);
        float *squares = tp_dense_row(self->squares, self->labels[row]);
        for (size_t cell = x->starts[row]; cell < x->starts[row + 1]; cell++) {
            sums[x->indices[cell]] += x->values[cell];
            squares[x->indices[cell]] += x->values[cell] * x->values[cell];
        }
    }
}

/* The variance that parting two clusters explains beyond that of the terms taken singly, over the
 * most that independent terms would give by chance: the edge of the Marchenko-Pastur law. */
TP_KERNEL static float distinctness(const division *self, size_t a, size_t b)
{
    const float *one = tp_dense_row(self->sums, a), *other = tp_dense_row(self->sums, b);
    const float *one_squares = tp_dense_row(self->squares, a);
    const float *other_squares = tp_dense_row(self->squares, b);
    const float in_one = 1.F / (float)self->sizes[a], in_other = 1.F / (float)self->sizes[b];
    const float in_both = 1.F / (float)(self->sizes[a] + self->sizes[b]);
    float distance = 0, total = 0, squares = 0, along = 0;
#pragma omp simd reduction(+ : distance, total, squares, along)
    for (size_t j = 0; j < self->sums->stride; j++) {
        const float gap = one[j] * in_one - other[j] * in_other;
        const float mean = (one[j] + other[j]) * in_both;
        const float variance = (one_squares[j] + other_squares[j]) * in_both - mean * mean;
        distance += gap * gap;
        total += variance;
        squares += variance * variance;
        along += gap * gap * variance;
    }
    const float explained = distance * in_both * in_both / (in_one * in_other);
    const float chance = 2 * sqrtf(squares * (in_both + 1.F / TP_SUBTOPIC_SURE_ROWS));
    return distance > 1e-9F ? (explained - along / distance - total * in_both) / chance : 0;
}

static void join(division *self, uint32_t kept, uint32_t absorbed)
{
    for (size_t j = 0; j < self->sums->columns; j++) {
        tp_dense_row(self->sums, kept)[j] += tp_dense_row(self->sums, absorbed)[j];
        tp_dense_row(self->squares, kept)[j] += tp_dense_row(self->squares, absorbed)[j];
    }
    self->sizes[kept] += self->sizes[absorbed];
    self->sizes[absorbed] = 0;
    for (size_t row = 0; row < self->x.rows; row++)
        self->labels[row] = self->labels[row] == absorbed ? kept : self->labels[row];
}

static size_t count_clusters(const division *self)
{
    size_t count = 0;
    for (size_t a = 0; a < TP_SUBTOPIC_FIRST_CLUSTERS; a++)
        count += self->sizes[a] > 0;
    return count;
}

/* Joins the least distinct of the pairs that are too alike or have too small a cluster, until there
 * are none such or only `fewest` clusters. Returns how many are left. */
static size_t join_alike(division *self, size_t fewest)
{
    const size_t least_size = tp_least_subtopic(self->x.rows);
    float known[TP_SUBTOPIC_FIRST_CLUSTERS][TP_SUBTOPIC_FIRST_CLUSTERS];
    for (uint32_t changed = TP_NONE;;) {
        const size_t left = count_clusters(self);
        if (left <= fewest)
            return left;
        uint32_t kept = TP_NONE, absorbed = 0;
        for (uint32_t a = 0; a < TP_SUBTOPIC_FIRST_CLUSTERS; a++) {
            for (uint32_t b = a + 1; self->sizes[a] && b < TP_SUBTOPIC_FIRST_CLUSTERS; b++) {
                if (!self->sizes[b])
                    continue;
                if (changed == TP_NONE || changed == a || changed == b)
                    known[a][b] = distinctness(self, a, b);
                if ((known[a][b] < tp_least_distinctness || left > TP_MOST_SUBTOPICS ||
                     MIN(self->sizes[a], self->sizes[b]) < least_size) &&
                    (kept == TP_NONE || known[a][b] < known[kept][absorbed])) {
                    kept = a;
                    absorbed = b;
                }
            }
        }
        if (kept == TP_NONE)
            return left;
        join(self, changed = kept, absorbed);
    }
}

/* The terms in which the cluster's mean most exceeds the topic's, at unit length. */
static gboolean find_centre(const division *self, const float *means, size_t cluster,
                            tp_topic *subtopic, GError **error)
{
    const float *sums = tp_dense_row(self->sums, cluster), size = (float)self->sizes[cluster];
    g_autofree tp_keyed *order = tp_new(tp_keyed, self->x.columns, error);
    size_t count = 0;
    for (uint32_t j = 0; order && j < self->x.columns; j++)
        if (sums[j] / size > means[j])
            order[count++] = (tp_keyed){tp_descending(sums[j] / size - means[j]), j};
    if (!order || !tp_sort_keyed(order, count, error))
        return FALSE;
    subtopic->centre_count = MIN(count, TP_SUBTOPIC_CENTRE_TERMS);
    subtopic->centre = g_new(tp_centre_term, subtopic->centre_count);
    float squares = 0;
    for (size_t i = 0; i < subtopic->centre_count; i++) {
        const float weight = sums[order[i].index] / size - means[order[i].index];
        subtopic->centre[i] = (tp_centre_term){self->terms[order[i].index], weight};
        squares += weight * weight;
    }
    for (size_t i = 0; i < subtopic->centre_count; i++)
        subtopic->centre[i].weight /= sqrtf(squares);
    return TRUE;
}

static gboolean find_centres(const division *self, tp_topic *topic, GError **error)
{
    g_autofree float *means = tp_new0(float, self->x.columns, error);
    gboolean done = means != NULL;
    for (size_t a = 0; done && a < TP_SUBTOPIC_FIRST_CLUSTERS; a++)
        for (size_t j = 0; self->sizes[a] && j < self->x.columns; j++)
            means[j] += tp_dense_row(self->sums, a)[j] / (float)self->x.rows;
    topic->subtopics = g_new0(tp_topic, TP_MOST_SUBTOPICS);
    for (size_t a = 0; done && a < TP_SUBTOPIC_FIRST_CLUSTERS; a++)
        if (self->sizes[a])
            done = find_centre(self, means, a, &topic->subtopics[topic->subtopic_count++], error);
    return done;
}

gboolean tp_divide_topic(tp_context *context, const tp_lexicon *lexicon,
                         const tp_weighting *weighting, const tp_sparse *counts,
                         const uint32_t *rows, size_t count, tp_topic *topic, GError **error)
{
    if (count < 2 * tp_least_subtopic(count))
        return TRUE;
    g_auto(division) self = {0};
    if (!gather_rows(lexicon, weighting, counts, rows, count, &self, error))
        return FALSE;
    const size_t clusters =
        MIN(TP_SUBTOPIC_FIRST_CLUSTERS, count / TP_SUBTOPIC_ROWS_A_FIRST_CLUSTER);
    for (size_t row = 0; row < count; row++)
        self.labels[row] = row % clusters;
    for (int round = 1;; round++) {
        if (!tp_refine(context, &(tp_evidence){self.y, tp_subtopic_prior}, clusters,
                       round == 1 ? TP_SUBTOPIC_FIRST_PASSES : TP_SUBTOPIC_LATER_PASSES,
                       self.labels, error))
            return FALSE;
        sum_clusters(&self);
        const size_t before = count_clusters(&self),
                     left =
                         join_alike(&self, round < TP_SUBTOPIC_MOST_ROUNDS ? (before + 1) / 2 : 1);
        if (left < 2)
            return TRUE;
        if (left == before || round == TP_SUBTOPIC_MOST_ROUNDS)
            return find_centres(&self, topic, error);
    }
}
