#include "topics/trends/mixes.h"

#include "base/memory.h"

size_t tp_mix_rows(const tp_mixes *mixes, size_t document, const uint32_t *labels, uint32_t label,
                   tp_portion *portions)
{
    size_t found = 0;
    float total = 0;
    for (size_t row = mixes->first_rows[document]; row < mixes->first_rows[document + 1]; row++) {
        const tp_topic *topic = tp_topic_numbered(mixes->named, mixes->rows[row].topics[0]);
        if (!topic || (labels && labels[row] != label))
            continue;
        const uint32_t place = topic - mixes->named->items;
        const float length = (float)MAX(mixes->counts->passages[row].words, 1);
        size_t i = 0;
        while (i < found && portions[i].place != place)
            i++;
        if (i == found)
            portions[found++] = (tp_portion){place, 0};
        portions[i].share += length;
        total += length;
    }
    for (size_t i = 0; i < found; i++)
        portions[i].share /= total;
    return found;
}

gboolean tp_mix_documents(const tp_dataset *data, const tp_placement *rows, const tp_topics *topics,
                          tp_mixes *mixes, GError **error)
{
    const tp_counts *counts = data->counts;
    *mixes = (tp_mixes){counts, rows, topics, data->corpus->document_count, topics->count};
    mixes->starts = tp_new0(uint32_t, mixes->documents + 1, error);
    mixes->first_rows = tp_new0(uint32_t, mixes->documents + 1, error);
    mixes->portions = tp_new(tp_portion, counts->rows, error);
    if (!mixes->starts || !mixes->first_rows || !mixes->portions)
        return FALSE;
    for (size_t document = 0, end = 0; document < mixes->documents; document++) {
        while (end < counts->rows && counts->passages[end].document == document)
            end++;
        const uint32_t start = mixes->starts[document];
        mixes->first_rows[document + 1] = end;
        mixes->starts[document + 1] =
            start + tp_mix_rows(mixes, document, NULL, 0, mixes->portions + start);
        mixes->placed += tp_is_placed(mixes, document);
    }
    return TRUE;
}

void tp_mixes_clear(tp_mixes *mixes)
{
    g_free(mixes->starts);
    g_free(mixes->portions);
    g_free(mixes->first_rows);
}
