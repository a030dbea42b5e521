/* How often each passage holds each term, in blocks that match the corpus's and may be on disk. */
#ifndef TP_TEXT_TERMS_COUNTS_H
#define TP_TEXT_TERMS_COUNTS_H

#include "matrix/sparse.h"
#include "text/terms/lexicon.h"
#include "text/terms/word_index.h"

typedef struct {
    size_t first, count; /* its rows */
    tp_blob cells;       /* a tp_sparse's starts, indices and values, one after another */
} tp_count_block;

typedef struct {
    size_t rows, columns;
    tp_passage *passages; /* one for each row, in input order */
    uint32_t *lengths;    /* each row's number of cells */
    tp_count_block *blocks;
    size_t block_count;
    tp_store *store; /* the corpus's, which must outlive the counts */
} tp_counts;

/* Counts the terms in every document that is not left out, and frees the tokens. If `frequencies`
 * is not NULL, it gets the number of rows that hold each term, near duplicates aside. */
tp_counts *tp_count_terms(tp_context *context, const tp_corpus *corpus,
                          const tp_word_index *word_index, const tp_lexicon *lexicon,
                          uint32_t *frequencies, GError **error);
void tp_counts_free(tp_counts *counts);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(tp_counts, tp_counts_free)

/* Lends a block's rows, until `scratch` is next used. */
gboolean tp_counts_block(const tp_counts *counts, size_t block, tp_buffer *scratch, tp_sparse *rows,
                         GError **error);

/* Visits, in parallel, the blocks that this process stores. `first` is the block's first row. */
typedef gboolean (*tp_rows_visitor)(void *data, size_t first, const tp_sparse *rows, int worker,
                                    GError **error);
gboolean tp_counts_each_own_block(tp_context *context, const tp_counts *counts,
                                  tp_rows_visitor visit, void *data, GError **error);

/* Copies the listed rows, in that order, into a matrix that the caller owns. */
tp_sparse *tp_counts_gather(tp_context *context, const tp_counts *counts, const uint32_t *rows,
                            size_t count, GError **error);

/* Gives each term its new number, of `columns`, and drops those with TP_NONE. */
gboolean tp_counts_renumber(tp_context *context, tp_counts *counts, const uint32_t *numbers,
                            size_t columns, GError **error);

/* Puts each row's cells, which are counted in the order of the text, in that of the terms. */
gboolean tp_counts_sort(tp_context *context, tp_counts *counts, GError **error);

/* Leaves out the documents in which no term was found. */
void tp_mark_termless(tp_corpus *corpus, const tp_counts *counts);

#endif
