/* Placements and exact shares, from the classifier and then each edit in turn. A model stores only
 * the largest shares; these calls work out the rest, in memory that does not grow with the corpus.
 *
 * An array of shares is indexed by the topics' numbers, and sums to 1. */
#ifndef TP_MODEL_SHARES_H
#define TP_MODEL_SHARES_H

#include "model/model.h"

/* Works out the placements of the rows and the documents anew. */
gboolean tp_model_place(tp_context *context, tp_model *model, GError **error);

/* The shares are lent for the call. */
typedef void (*tp_shares_visitor)(void *data, uint32_t document, const float *shares);

/* Visits each document of one of the corpus's blocks that is in a topic, in order. */
gboolean tp_block_shares(const tp_model *model, size_t block, tp_shares_visitor visit, void *data,
                         GError **error);

/* The same for all blocks, many at once. */
gboolean tp_each_document_shares(tp_context *context, const tp_model *model,
                                 tp_shares_visitor visit, void *data, GError **error);

/* All 0 if the document was left out. The caller frees them. */
float *tp_document_shares(const tp_model *model, uint32_t document, GError **error);

#endif
