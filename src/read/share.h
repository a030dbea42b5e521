/* Divides the reading among the ranks: by whole files or, if those are too uneven, by pieces. */
#ifndef TP_READ_SHARE_H
#define TP_READ_SHARE_H

#include "read/read.h"

/* As tp_read, but each batch goes to the sink of just one rank. The input's order is that of the
 * batches' turns, and within a turn that of the ranks. */
gboolean tp_read_share(tp_context *context, const tp_read_options *options,
                       const char *const *inputs, const tp_batch_sink *sink, GError **error);

#endif
