#include "topics/names/census.h"

#include "base/memory.h"

gboolean tp_take_census(const tp_naming *naming, const uint32_t *rows, size_t count,
                        tp_census *census, GError **error)
{
    const tp_sparse *counts = naming->sample->counts;
    const tp_heading_index *index = naming->headings;
    *census = (tp_census){rows, count, tp_new0(uint32_t, counts->columns, error)};
    if (!census->terms ||
        !(census->headings = tp_new0(uint32_t, tp_distinct_count(&index->headings), error)))
        return FALSE;
    tp_add_frequencies(counts, rows, count, census->terms);
    for (size_t i = 0; index->carriers && i < count; i++) {
        const size_t document = tp_document_of(naming, rows[i]);
        if (index->is_indexed[document])
            census->indexed += tp_tally_headings(index, document, census->headings);
    }
    return TRUE;
}

void tp_census_clear(tp_census *census)
{
    g_free(census->terms);
    g_free(census->headings);
}
