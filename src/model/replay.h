/* Fits rows by the model's classifier and amends them by each edit in turn, a few documents at a
 * time. */
#ifndef TP_MODEL_REPLAY_H
#define TP_MODEL_REPLAY_H

#include "model/model.h"

/* The rows of some whole documents. The arrays count from `first`. */
typedef struct {
    size_t first, count;
    tp_placement *rows;
    tp_placement *documents; /* each in the place of its first row */
    float *shares;           /* the rows' */
    size_t width;
} tp_replayed;

static inline float *tp_row_shares(const tp_replayed *batch, size_t i)
{
    return batch->shares + i * batch->width;
}

/* The batch is lent for the call. */
typedef void (*tp_replay_visitor)(void *data, const tp_replayed *batch);

/* Covers rows [begin, end), which are whole documents of one block, in order and on this thread. */
gboolean tp_replay(const tp_model *model, size_t begin, size_t end, tp_replay_visitor visit,
                   void *data, GError **error);

#endif
