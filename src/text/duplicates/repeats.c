#include "text/duplicates/repeats.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/order.h"

typedef struct {
    tp_deletion what;
    size_t records_before;
} placed_deletion;

tp_citation tp_citation_of(const tp_record *record)
{
    tp_citation citation = {.version = 1};
    const char *cursor = record->fields, *name, *value;
    while (tp_next_field(&cursor, &name, &value)) {
        if (g_str_equal(name, TP_FIELD_PMID)) {
            citation.pmid = g_ascii_strtoull(value, NULL, 10);
        } else if (g_str_equal(name, TP_FIELD_VERSION)) {
            citation.version = (uint32_t)g_ascii_strtoull(value, NULL, 10);
        } else if (g_str_equal(name, TP_FIELD_DOI) && g_str_has_prefix(value, "10.")) {
            g_autofree char *lower = g_ascii_strdown(value, -1);
            citation.doi = tp_hash(lower, strlen(lower), 0);
        }
    }
    return citation;
}

void tp_citations_add(tp_citations *all, const tp_buffer *records, const tp_buffer *deletions)
{
    tp_put_bytes(&all->records, records->data, records->length);
    for (size_t i = 0; i < tp_count(deletions, tp_deletion); i++)
        tp_push(&all->deletions, placed_deletion, tp_items(deletions, tp_deletion)[i],
                tp_count(&all->records, tp_citation));
}

void tp_citations_clear(tp_citations *all)
{
    tp_buffer_clear(&all->records);
    tp_buffer_clear(&all->deletions);
}

/* `items` is sorted by PMID. */
static void mark_deleted(const tp_citations *all, const tp_keyed *items, size_t count,
                         tp_document *documents)
{
    for (size_t d = 0; d < tp_count(&all->deletions, placed_deletion); d++) {
        const placed_deletion *deletion = tp_items(&all->deletions, placed_deletion) + d;
        size_t low = 0, high = count;
        while (low < high) {
            size_t middle = (low + high) / 2;
            if (items[middle].key < deletion->what.pmid)
                low = middle + 1;
            else
                high = middle;
        }
        for (; low < count && items[low].key == deletion->what.pmid; low++) {
            uint32_t i = items[low].index;
            if (i < deletion->records_before &&
                tp_items(&all->records, tp_citation)[i].version == MAX(deletion->what.version, 1))
                documents[i].reason = TP_DELETED;
        }
    }
}

/* The latest version wins; but an export without abstracts must not displace one with them. */
static uint64_t merit(const tp_citation *citation, const tp_document *document, tp_reason reason)
{
    uint64_t has_text = document->has_text, has_pmid = citation->pmid != 0;
    if (reason == TP_REPEATED_PMID)
        return (uint64_t)citation->version << 1 | has_text;
    return has_text << 33 | has_pmid << 32 | document->tokens;
}

static gboolean stands(const tp_document *document)
{
    return document->reason == TP_INCLUDED || document->reason == TP_NO_TEXT ||
           document->reason == TP_NOT_SELECTED;
}

static void keep_best(const tp_citation *citations, const tp_keyed *group, size_t count,
                      tp_reason reason, tp_document *documents)
{
    uint32_t best = TP_NONE;
    for (size_t g = 0; g < count; g++) {
        uint32_t i = group[g].index;
        if (stands(&documents[i]) &&
            (best == TP_NONE || merit(&citations[i], &documents[i], reason) >=
                                    merit(&citations[best], &documents[best], reason)))
            best = i;
    }
    for (size_t g = 0; best != TP_NONE && g < count; g++) {
        uint32_t i = group[g].index;
        /* Letters on one page share a DOI; their PMIDs show that they are different works. */
        gboolean other_work =
            citations[i].pmid && citations[best].pmid && citations[i].pmid != citations[best].pmid;
        if (i != best && stands(&documents[i]) && !other_work)
            documents[i].reason = reason;
    }
}

static gboolean mark_by(const tp_citations *all, tp_reason reason, tp_document *documents,
                        GError **error)
{
    const tp_citation *citations = tp_items(&all->records, tp_citation);
    size_t total = tp_count(&all->records, tp_citation), count = 0;
    g_autofree tp_keyed *items = tp_new(tp_keyed, total, error);
    if (!items)
        return FALSE;
    for (uint32_t i = 0; i < total; i++) {
        items[count] =
            (tp_keyed){reason == TP_REPEATED_PMID ? citations[i].pmid : citations[i].doi, i};
        count += items[count].key != 0;
    }
    if (!tp_sort_keyed(items, count, error))
        return FALSE;
    if (reason == TP_REPEATED_PMID)
        mark_deleted(all, items, count, documents);
    for (size_t begin = 0, end = 0; begin < count; begin = end) {
        while (end < count && items[end].key == items[begin].key)
            end++;
        if (end - begin > 1)
            keep_best(citations, items + begin, end - begin, reason, documents);
    }
    return TRUE;
}

gboolean tp_mark_repeats(tp_citations *all, tp_document *documents, GError **error)
{
    return tp_buffer_finish(&all->records, error) && tp_buffer_finish(&all->deletions, error) &&
           mark_by(all, TP_REPEATED_PMID, documents, error) &&
           mark_by(all, TP_REPEATED_DOI, documents, error);
}
