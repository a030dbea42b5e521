/* Records that cite the same work count once, and deleted citations not at all. */
#ifndef TP_TEXT_DUPLICATES_REPEATS_H
#define TP_TEXT_DUPLICATES_REPEATS_H

#include "text/corpus/corpus.h"

typedef struct {
    uint64_t pmid, doi; /* the DOI's hash; 0 for none */
    uint32_t version;
} tp_citation;

tp_citation tp_citation_of(const tp_record *record);

/* Start with {0}. */
typedef struct {
    tp_buffer records, deletions;
} tp_citations;

/* Adds a batch's tp_citation array, one for each record, and its tp_deletion array. */
void tp_citations_add(tp_citations *all, const tp_buffer *records, const tp_buffer *deletions);
void tp_citations_clear(tp_citations *all);

gboolean tp_mark_repeats(tp_citations *all, tp_document *documents, GError **error);

#endif
