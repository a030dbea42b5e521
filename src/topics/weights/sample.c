#include "topics/weights/sample.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/order.h"

tp_sample *tp_sample_new(tp_context *context, const tp_dataset *data, tp_sampling plan,
                         GError **error)
{
    const tp_counts *counts = data->counts;
    g_autoptr(tp_sample) sample = g_new0(tp_sample, 1);
    g_autofree tp_keyed *order = tp_new(tp_keyed, counts->rows, error);
    if (!order)
        return NULL;
    const uint64_t salt = plan.seed ? tp_mix(plan.seed) : 0;
    for (uint32_t row = 0; row < counts->rows; row++)
        if (tp_row_counts_once(data, row))
            order[sample->eligible++] = (tp_keyed){
                tp_mix(tp_row_document(data, row)->hash + counts->passages[row].begin + salt), row};
    const size_t most = MIN(sample->eligible, MAX(plan.least_rows, plan.most_rows));
    sample->rows = tp_new(uint32_t, most, error);
    sample->hashes = tp_new(uint64_t, most, error);
    if (!sample->rows || !sample->hashes || !tp_sort_keyed(order, sample->eligible, error))
        return NULL;
    size_t taken = 0;
    for (size_t cells = 0; taken < sample->eligible; taken++) {
        cells += counts->lengths[order[taken].index];
        if (taken >= plan.least_rows && (taken >= plan.most_rows || cells > plan.most_cells))
            break;
        sample->rows[taken] = order[taken].index;
        sample->hashes[taken] = order[taken].key;
    }
    sample->counts = tp_counts_gather(context, counts, sample->rows, taken, error);
    return sample->counts ? g_steal_pointer(&sample) : NULL;
}

tp_sample *tp_sample_part(const tp_sample *whole, const uint32_t *rows, size_t count,
                          GError **error)
{
    g_autoptr(tp_sample) part = g_new(tp_sample, 1);
    *part = (tp_sample){tp_sparse_gather(whole->counts, rows, count, error),
                        tp_new(uint32_t, count, error), tp_new(uint64_t, count, error), count};
    if (!part->counts || !part->rows || !part->hashes)
        return NULL;
    for (size_t i = 0; i < count; i++) {
        part->rows[i] = whole->rows[rows[i]];
        part->hashes[i] = whole->hashes[rows[i]];
    }
    return g_steal_pointer(&part);
}

void tp_sample_free(tp_sample *sample)
{
    if (!sample)
        return;
    tp_sparse_free(sample->counts);
    g_free(sample->rows);
    g_free(sample->hashes);
    g_free(sample);
}
