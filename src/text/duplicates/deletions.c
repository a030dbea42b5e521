#include "text/duplicates/deletions.h"

#include "base/memory.h"
#include "base/order.h"

typedef struct {
    tp_deletion what;
    size_t records_before;
} placed_deletion;

tp_pubmed_id tp_pubmed_id_of(const tp_record *record)
{
    const char *pmid = tp_record_field(record, TP_FIELD_PMID);
    const char *version = pmid ? tp_record_field(record, TP_FIELD_VERSION) : NULL;
    return (tp_pubmed_id){pmid ? (uint32_t)g_ascii_strtoull(pmid, NULL, 10) : 0,
                          version ? (uint32_t)g_ascii_strtoull(version, NULL, 10) : 1};
}

void tp_pubmed_ids_add(tp_pubmed_ids *all, const tp_buffer *records, const tp_buffer *deletions)
{
    tp_put_bytes(&all->records, records->data, records->length);
    for (size_t i = 0; i < tp_count(deletions, tp_deletion); i++)
        tp_push(&all->deletions, placed_deletion, tp_items(deletions, tp_deletion)[i],
                tp_count(&all->records, tp_pubmed_id));
}

void tp_pubmed_ids_clear(tp_pubmed_ids *all)
{
    tp_buffer_clear(&all->records);
    tp_buffer_clear(&all->deletions);
}

/* `items` is sorted by PMID. */
static void mark_deleted(const tp_pubmed_ids *all, const tp_keyed *items, size_t count,
                         tp_document *documents)
{
    for (size_t d = 0; d < tp_count(&all->deletions, placed_deletion); d++) {
        const placed_deletion *deletion = tp_items(&all->deletions, placed_deletion) + d;
        size_t low = tp_find_keyed(items, count, deletion->what.pmid);
        for (; low < count && items[low].key == deletion->what.pmid; low++) {
            uint32_t i = items[low].index;
            if (i < deletion->records_before &&
                tp_items(&all->records, tp_pubmed_id)[i].version == MAX(deletion->what.version, 1))
                documents[i].reason = TP_DELETED;
        }
    }
}

gboolean tp_mark_deleted(tp_pubmed_ids *all, tp_document *documents, GError **error)
{
    if (!tp_buffer_finish(&all->records, error) || !tp_buffer_finish(&all->deletions, error))
        return FALSE;
    const size_t count = all->deletions.length ? tp_count(&all->records, tp_pubmed_id) : 0;
    g_autofree tp_keyed *items = tp_new(tp_keyed, count, error);
    for (uint32_t i = 0; items && i < count; i++)
        items[i] = (tp_keyed){tp_items(&all->records, tp_pubmed_id)[i].pmid, i};
    if (!items || !tp_sort_keyed(items, count, error))
        return FALSE;
    mark_deleted(all, items, count, documents);
    return TRUE;
}
