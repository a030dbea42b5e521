/* What became of a model's duplicates, after its edits. */
#ifndef TP_MODEL_QUERY_DUPLICATES_H
#define TP_MODEL_QUERY_DUPLICATES_H

#include "model/model.h"
#include "text/corpus/record_set.h"

typedef enum {
    TP_PAIR_CERTAIN,
    TP_PAIR_DOUBTFUL,
    TP_PAIR_SAME, /* these two were settled by hand */
    TP_PAIR_DIFFERENT,
} tp_pair_status;

tp_pair_status tp_pair_status_of(const tp_model *model, size_t pair);
const char *tp_pair_status_text(tp_pair_status status);

/* The pairs that were doubtful before any edit. */
size_t tp_doubtful_count(const tp_corpus *corpus);

/* The record that stands for one that was left out as a copy, or TP_NONE. */
uint32_t tp_duplicate_of(const tp_model *model, uint32_t document);

/* Gathers both records of the pairs from `first` up to `end`. */
gboolean tp_gather_pairs(tp_context *context, const tp_corpus *corpus, size_t first, size_t end,
                         tp_record_set *set, GError **error);

/* The fields by which a person tells two citations apart. They end with NULL. */
extern const char *const tp_cited_fields[];

/* The figures of a PRISMA flow diagram: `records` is the sum of the next three. */
typedef struct {
    size_t records, duplicates, others, documents;
    size_t doubtful; /* among the documents, and not yet settled */
} tp_source_counts;

/* For each of the corpus's sources. The caller frees them. */
tp_source_counts *tp_count_sources(const tp_model *model);

#endif
