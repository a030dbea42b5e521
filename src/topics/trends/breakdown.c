#include "topics/trends/breakdown.h"

#include <math.h>

#include "base/memory.h"
#include "topics/trends/bins.h"

enum {
    MOST_TABLES = 8,    /* beside the chosen ones */
    LEAST_FREEDOM = 10, /* to estimate a dispersion */
    MOST_SLICES = 60,
    MOST_CHOSEN_SLICES = 500,
    MOST_NUMBERS = 24, /* a field with more different numbers measures something */
};

static const double least_coverage = 0.1, least_dispersion = 0.02;

tp_breakdown *tp_breakdown_new(const char *field, size_t count, size_t topics, GError **error)
{
    g_autoptr(tp_breakdown) table = g_new(tp_breakdown, 1);
    *table = (tp_breakdown){g_utf8_make_valid(field, -1), topics, count, g_new0(tp_slice, count),
                            .values = count};
    table->amounts = tp_new0(double, count *topics, error);
    table->squares = tp_new0(double, count *topics, error);
    table->dispersions = g_new(double, topics);
    return table->amounts && table->squares ? g_steal_pointer(&table) : NULL;
}

void tp_breakdown_free(tp_breakdown *table)
{
    if (!table)
        return;
    for (size_t i = 0; i < table->count; i++)
        g_free(table->slices[i].label);
    g_free(table->field);
    g_free(table->slices);
    g_free(table->amounts);
    g_free(table->squares);
    g_free(table->dispersions);
    g_free(table->voices);
    tp_buffer_clear(&table->uses);
    g_free(table);
}

static void add_portions(tp_breakdown *table, size_t slice, const tp_portion *portions,
                         size_t count)
{
    table->slices[slice].documents++;
    for (const tp_portion *portion = portions; portion < portions + count; portion++) {
        const double share = portion->share;
        table->amounts[slice * table->topics + portion->place] += share;
        table->squares[slice * table->topics + portion->place] += share * share;
    }
}

void tp_breakdown_add(tp_breakdown *table, size_t slice, const tp_mixes *mixes, size_t document)
{
    add_portions(table, slice, mixes->portions + mixes->starts[document],
                 mixes->starts[document + 1] - mixes->starts[document]);
}

/* A split document's share varies less than a whole one's, which is all or nothing, so it tells
 * more. This is the quasi-binomial estimate of how much less, pooled over the slices. */
static double find_dispersion(const tp_breakdown *table, size_t place)
{
    double observed = 0, binomial = 0, freedom = 0;
    for (size_t s = 0; s < table->count; s++) {
        const double n = (double)table->slices[s].documents;
        const double amount = table->amounts[s * table->topics + place];
        if (n < 2 || amount <= 0)
            continue;
        observed += (table->squares[s * table->topics + place] - amount * amount / n) * n / (n - 1);
        binomial += amount * (1 - amount / n);
        freedom += n - 1;
    }
    return freedom >= LEAST_FREEDOM && observed < binomial
               ? MAX(observed / binomial, least_dispersion)
               : 1;
}

void tp_breakdown_finish(tp_breakdown *table)
{
    for (size_t place = 0; place < table->topics; place++)
        table->dispersions[place] = find_dispersion(table, place);
}

tp_cell tp_breakdown_cell(const tp_breakdown *table, size_t slice, size_t place)
{
    const double documents = (double)table->slices[slice].documents;
    const double z = 1.959964, n = documents / table->dispersions[place];
    const double amount = table->amounts[slice * table->topics + place];
    const double p = MIN(amount / documents, 1);
    const double middle = (n * p + z * z / 2) / (n + z * z);
    const double half = z * sqrt(n * p * (1 - p) + z * z / 4) / (n + z * z);
    return (tp_cell){amount, p, MAX(middle - half, 0), MIN(middle + half, 1)};
}

static double surprise(double p)
{
    return p > 0 ? -p * log(p) : 0;
}

double tp_association(const tp_breakdown *table, size_t observations)
{
    double total = 0, of_slices = 0, of_topics = 0, of_both = 0;
    for (size_t s = 0; s < table->count; s++)
        total += (double)table->slices[s].documents;
    for (size_t s = 0; s < table->count; s++)
        of_slices += surprise((double)table->slices[s].documents / total);
    for (size_t t = 0; t < table->topics; t++) {
        double sum = 0;
        for (size_t s = 0; s < table->count; s++) {
            sum += table->amounts[s * table->topics + t];
            of_both += surprise(table->amounts[s * table->topics + t] / total);
        }
        of_topics += surprise(sum / total);
    }
    if (table->count < 2 || table->topics < 2)
        return 0;
    const double chance =
        (double)((table->count - 1) * (table->topics - 1)) / (2.0 * (double)observations);
    const double shared = of_slices + of_topics - of_both - chance;
    return shared > 0 ? MIN(shared / MIN(of_slices, of_topics), 1) : 0;
}

static int compare_values(const void *left, const void *right, void *data)
{
    const tp_distinct *values = data;
    const uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    if (tp_distinct_documents(values, a) != tp_distinct_documents(values, b))
        return tp_distinct_documents(values, a) > tp_distinct_documents(values, b) ? -1 : 1;
    return strcmp(tp_distinct_label(values, a), tp_distinct_label(values, b));
}

static void fill(tp_breakdown *table, const tp_field *field, const uint32_t *slice_of_value,
                 const uint16_t *years, const tp_mixes *mixes)
{
    g_autofree size_t *dated = g_new0(size_t, table->count);
    g_autofree tp_portion *own = g_new(tp_portion, table->topics);
    uint32_t last = TP_NONE;
    for (size_t i = 0; i < tp_count(&field->uses, tp_use); i++) {
        const tp_use use = tp_items(&field->uses, tp_use)[i];
        const uint32_t slice = slice_of_value[use.value];
        if (slice >= table->count)
            continue;
        if (field->voices && field->voices[mixes->first_rows[use.document]])
            add_portions(table, slice, own,
                         tp_mix_rows(mixes, use.document, field->voices, use.value + 1, own));
        else
            tp_breakdown_add(table, slice, mixes, use.document);
        tp_push(&table->uses, tp_use, use.document, slice);
        table->slices[slice].year += years[use.document];
        dated[slice] += years[use.document] != 0;
        table->covered += use.document != last;
        last = use.document;
    }
    for (size_t s = 0; s < table->count; s++)
        table->slices[s].year = dated[s] ? table->slices[s].year / (double)dated[s] : NAN;
}

static tp_breakdown *tabulate(const tp_field *field, const uint16_t *years, const tp_mixes *mixes,
                              GError **error)
{
    const size_t values = tp_distinct_count(&field->values);
    const size_t count = MIN(values, field->is_chosen ? MOST_CHOSEN_SLICES : MOST_SLICES);
    g_autofree uint32_t *order = tp_new(uint32_t, 2 * values, error);
    g_autoptr(tp_breakdown) table = tp_breakdown_new(field->name, count, mixes->topics, error);
    if (!order || !table)
        return NULL;
    uint32_t *slice_of_value = order + values;
    for (size_t i = 0; i < values; i++)
        order[i] = i;
    qsort_r(order, values, sizeof *order, compare_values, (void *)&field->values);
    for (size_t i = 0; i < values; i++)
        slice_of_value[order[i]] = i;
    for (size_t s = 0; s < count; s++)
        table->slices[s].label = g_strdup(tp_distinct_label(&field->values, order[s]));
    table->values = values;
    table->is_binned = field->is_binned;
    fill(table, field, slice_of_value, years, mixes);
    tp_breakdown_finish(table);
    if (field->voices && !(table->voices = tp_new(uint32_t, mixes->counts->rows, error)))
        return NULL;
    for (size_t row = 0; field->voices && row < mixes->counts->rows; row++) {
        const uint32_t voice = field->voices[row];
        table->voices[row] = voice && voice != TP_NONE ? slice_of_value[voice - 1] + 1 : voice;
    }
    return tp_buffer_finish(&table->uses, error) ? g_steal_pointer(&table) : NULL;
}

static gboolean makes_groups(const tp_field *field, gboolean is_split)
{
    const size_t values = tp_distinct_count(&field->values);
    size_t numbers = 0;
    for (size_t i = 0; i < values; i++) {
        const char *text = tp_distinct_label(&field->values, i);
        numbers += !text[strspn(text, "0123456789+-.,:/ ")];
    }
    /* A long document has a mix of its own, so it is worth a slice by itself. */
    const gboolean is_grouped =
        2 * values <= tp_count(&field->uses, tp_use) || (is_split && values <= MOST_SLICES);
    return values >= 2 && is_grouped && numbers <= MAX(MOST_NUMBERS, values / 2);
}

typedef struct {
    tp_breakdown *table;
    double interest;
} candidate;

static int compare_candidates(const void *left, const void *right, void *unused)
{
    const candidate *a = left, *b = right;
    if (fabs(a->interest - b->interest) > 1e-9)
        return a->interest > b->interest ? -1 : 1;
    return strcmp(a->table->field, b->table->field);
}

static void clear_candidate(void *data)
{
    tp_breakdown_free(((candidate *)data)->table);
}

GPtrArray *tp_break_down(tp_fields *fields, const tp_mixes *mixes, gboolean is_split,
                         GError **error)
{
    g_autoptr(GPtrArray) tables = g_ptr_array_new_with_free_func((GDestroyNotify)tp_breakdown_free);
    g_autoptr(GArray) others = g_array_new(FALSE, FALSE, sizeof(candidate));
    g_array_set_clear_func(others, clear_candidate);
    for (guint i = 0; i < fields->fields->len; i++) {
        tp_field *field = fields->fields->pdata[i];
        if (!tp_bin_numbers(field, error))
            return NULL;
        if (field->is_chosen ? !tp_distinct_count(&field->values) : !makes_groups(field, is_split))
            continue;
        tp_breakdown *table = tabulate(field, fields->years, mixes, error);
        if (!table)
            return NULL;
        const double coverage = (double)table->covered / (double)mixes->placed;
        const candidate own = {table,
                               coverage * tp_association(table, mixes->starts[mixes->documents])};
        if (field->is_chosen)
            g_ptr_array_add(tables, table);
        else if (coverage >= least_coverage)
            g_array_append_val(others, own);
        else
            tp_breakdown_free(table);
    }
    g_array_sort_with_data(others, compare_candidates, NULL);
    for (guint i = 0; i < MIN(others->len, MOST_TABLES); i++)
        g_ptr_array_add(tables, g_steal_pointer(&g_array_index(others, candidate, i).table));
    return g_steal_pointer(&tables);
}
