/* A cell is scaled by a power of its term's rate overall over its rate in the row's group. In a
 * small group every rare word seems peculiar, so there the power is less. */
#include "topics/weights/across.h"

#include <math.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/tuning.h"
#include "text/corpus/fields.h"
#include "text/language/fold.h"
#include "topics/groups.h"
#include "topics/trends/fields.h"

typedef struct {
    const tp_counts *counts;
    const char *field;
    tp_names *values;
    tp_field_cache *cache;
    uint32_t *value_of_row;
    size_t next_row;
} reading;

/* The rows that lack a value form a group of their own. */
static gboolean read_values(void *data, size_t document, const tp_record *record, GError **error)
{
    reading *self = data;
    const tp_passage *passages = self->counts->passages;
    while (self->next_row < self->counts->rows && passages[self->next_row].document == document) {
        const char *value =
            tp_passage_field(self->cache, record, passages[self->next_row], self->field);
        g_autofree char *key = value ? tp_caseless(value, strlen(value)) : NULL;
        self->value_of_row[self->next_row++] = tp_names_add_text(self->values, key ? key : "");
    }
    return tp_names_ok(self->values, error);
}

/* Adds `step` for each row that holds the term, and returns the rows' number of cells. */
static double count_terms(const tp_sparse *x, const uint32_t *rows, size_t count, float step,
                          float *frequencies)
{
    size_t cells = 0;
    for (size_t i = 0; i < count; i++)
        for (size_t cell = x->starts[rows[i]]; cell < x->starts[rows[i] + 1]; cell++, cells++)
            frequencies[x->indices[cell]] += step;
    return (double)cells;
}

/* Keeps the row's length in X, and its sum in Y. */
static void discount_row(tp_sparse *x, tp_sparse *y, size_t row, const float *overall,
                         const float *inside, double share, float strength)
{
    double squares[2] = {0}, sums[2] = {0}; /* before and after */
    for (size_t cell = x->starts[row]; cell < x->starts[row + 1]; cell++) {
        const uint32_t term = x->indices[cell];
        const float ratio = (float)share * overall[term] / inside[term];
        const float factor = ratio < 1 ? powf(ratio, strength) : 1;
        squares[0] += x->values[cell] * x->values[cell];
        sums[0] += y->values[cell];
        x->values[cell] *= factor;
        y->values[cell] *= factor;
        squares[1] += x->values[cell] * x->values[cell];
        sums[1] += y->values[cell];
    }
    for (size_t cell = x->starts[row]; squares[1] > 0 && cell < x->starts[row + 1]; cell++) {
        x->values[cell] *= (float)sqrt(squares[0] / squares[1]);
        y->values[cell] *= (float)(sums[0] / sums[1]);
    }
}

static gboolean discount(const tp_groups *groups, tp_sparse *x, tp_sparse *y, GError **error)
{
    g_autofree float *overall = tp_new0(float, 2 * x->columns, error);
    if (!overall)
        return FALSE;
    float *inside = overall + x->columns;
    const double cells = count_terms(x, groups->rows, x->rows, 1, overall);
    for (size_t group = 0; group < groups->count; group++) {
        const uint32_t *rows = tp_group_rows(groups, group);
        const size_t size = tp_group_size(groups, group);
        const double share = count_terms(x, rows, size, 1, inside) / cells;
        const float strength = (float)(tp_across_power * (double)(size - 1) /
                                       (double)(size - 1 + TP_ACROSS_HALF_ROWS));
        for (size_t i = 0; i < size; i++)
            discount_row(x, y, rows[i], overall, inside, share, strength);
        count_terms(x, rows, size, -1, inside);
    }
    return TRUE;
}

gboolean tp_discount_peculiar_terms(tp_context *context, const tp_dataset *data,
                                    const tp_sample *sample, const char *field, tp_sparse *x,
                                    tp_sparse *y, GError **error)
{
    g_autofree uint32_t *value_of_row = tp_new(uint32_t, data->counts->rows, error);
    g_autofree uint32_t *labels = tp_new(uint32_t, x->rows, error);
    g_auto(tp_names) values = {0};
    g_auto(tp_field_cache) cache = {0};
    reading self = {data->counts, field, &values, &cache, value_of_row};
    if (!value_of_row || !labels ||
        !tp_corpus_each_record(context, data->corpus, read_values, &self, error))
        return FALSE;
    if (values.count < 2)
        return tp_check_fields(context, data->corpus, "across", (const char *const[]){field, NULL},
                               error) &&
               tp_fail(
                   error, TP_ERROR_INPUT,
                   "--across needs a field that differs among the documents, and \"%s\" does not",
                   field);
    for (size_t row = 0; row < x->rows; row++)
        labels[row] = value_of_row[sample->rows[row]];
    g_autoptr(tp_groups) groups = tp_groups_new(labels, x->rows, values.count, error);
    return groups && discount(groups, x, y, error);
}
