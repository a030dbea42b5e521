/* The records that an update reads, sorted into those that the model has and those that it lacks.
 */
#ifndef TP_MODEL_UPDATE_ARRIVALS_H
#define TP_MODEL_UPDATE_ARRIVALS_H

#include "model/model.h"
#include "read/read.h"

/* What becomes of a saved record. */
typedef enum {
    TP_FATE_KEPT,      /* with its counts and so its topic, even if it is revised */
    TP_FATE_RETRACTED, /* the same, unless --where now leaves it out */
    TP_FATE_RECOUNTED, /* a split document with a new text, which has other passages */
    TP_FATE_REOPENED,  /* it was left out, and has come again */
} tp_fate;

typedef struct {
    tp_deletion what;
    size_t records_before;
} tp_placed_deletion;

/* Start one with {0}. */
typedef struct {
    tp_corpus *read;
    tp_buffer deletions; /* tp_placed_deletion */
    uint8_t *is_saved;   /* by record read */
    /* By saved record. */
    uint8_t *fates;
    size_t *revisions;    /* one more than the place of its new form in `revised`, or 0 */
    tp_buffer revised;    /* packed records */
    gboolean is_numbered; /* the saved records' ids are just their places */
} tp_arrivals;

void tp_arrivals_clear(tp_arrivals *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(tp_arrivals, tp_arrivals_clear)

/* Reads the inputs, and counts the known, revised and retracted records in `update`. */
gboolean tp_arrivals_read(tp_context *context, const tp_model *model,
                          const tp_read_options *reading, const tp_text_options *text,
                          const char *const *inputs, size_t memory, tp_arrivals *self,
                          tp_update *update, GError **error);

/* A record without an id of its own is known by its place, from 1. */
gboolean tp_id_is_place(const tp_record *record, size_t document);

#endif
