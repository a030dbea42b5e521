/* One dataset from a model's own and the records that have arrived. */
#ifndef TP_MODEL_UPDATE_JOINING_H
#define TP_MODEL_UPDATE_JOINING_H

#include "model/update/arrivals.h"

/* The saved records, revised, in their own blocks and places; and then the new ones. The caller
 * owns the result. */
tp_corpus *tp_join_records(tp_context *context, const tp_model *model, const tp_arrivals *arrivals,
                           const tp_read_options *reading, const tp_text_options *text,
                           size_t memory, GError **error);

/* Once the joined records are counted, gives the saved documents back their saved counts. That
 * keeps each in its topic, and needs no text. */
gboolean tp_restore_counts(tp_context *context, const tp_dataset *saved, const uint8_t *fates,
                           tp_dataset *joined, GError **error);

#endif
