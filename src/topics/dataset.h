/* What the text stage hands on: the records, the terms, and the counts of the one in the other. */
#ifndef TP_TOPICS_DATASET_H
#define TP_TOPICS_DATASET_H

#include "text/corpus/corpus.h"
#include "text/terms/counts.h"
#include "text/terms/lexicon.h"

/* Owns all three. */
typedef struct {
    tp_corpus *corpus;
    tp_lexicon *lexicon;
    tp_counts *counts;
} tp_dataset;

void tp_dataset_clear(tp_dataset *data);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_dataset, tp_dataset_clear)

static inline const tp_document *tp_row_document(const tp_dataset *data, size_t row)
{
    return &data->corpus->documents[data->counts->passages[row].document];
}

/* Sets the range of the document's rows, which is empty if it has none. */
void tp_document_rows(const tp_counts *counts, size_t document, size_t *begin, size_t *end);

/* Whether the row may shape topics: it has terms, and is no near duplicate. */
static inline gboolean tp_row_counts_once(const tp_dataset *data, size_t row)
{
    return data->counts->lengths[row] && tp_row_document(data, row)->original == TP_NONE;
}

#endif
