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
    sample->rows =
        tp_new(uint32_t, MIN(sample->eligible, MAX(plan.least_rows, plan.most_rows)), error);
    if (!sample->rows || !tp_sort_keyed(order, sample->eligible, error))
        return NULL;
    size_t taken = 0;
    for (size_t cells = 0; taken < sample->eligible; taken++) {
        cells += counts->lengths[order[taken].index];
        if (taken >= plan.least_rows && (taken >= plan.most_rows || cells > plan.most_cells))
            break;
        sample->rows[taken] = order[taken].index;
    }
    sample->counts = tp_counts_gather(context, counts, sample->rows, taken, error);
    return sample->counts ? g_steal_pointer(&sample) : NULL;
}

void tp_sample_free(tp_sample *sample)
{
    if (!sample)
        return;
    tp_sparse_free(sample->counts);
    g_free(sample->rows);
    g_free(sample);
}
