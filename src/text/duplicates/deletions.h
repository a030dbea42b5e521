/* PubMed's update files withdraw citations that came before them. */
#ifndef TP_TEXT_DUPLICATES_DELETIONS_H
#define TP_TEXT_DUPLICATES_DELETIONS_H

#include "text/corpus/corpus.h"

typedef struct {
    uint32_t pmid, version; /* 0 for no PMID */
} tp_pubmed_id;

tp_pubmed_id tp_pubmed_id_of(const tp_record *record);

/* Start with {0}. */
typedef struct {
    tp_buffer records, deletions;
} tp_pubmed_ids;

/* Adds a batch's tp_pubmed_id array, one for each record, and its tp_deletion array. */
void tp_pubmed_ids_add(tp_pubmed_ids *all, const tp_buffer *records, const tp_buffer *deletions);
void tp_pubmed_ids_clear(tp_pubmed_ids *all);

gboolean tp_mark_deleted(tp_pubmed_ids *all, tp_document *documents, GError **error);

#endif
