/* Parallel loops whose results do not depend on the number of threads. Loops may nest: idle
 * threads join the inner ones. A loop stops early on an error or when the job is cancelled. */
#ifndef TP_BASE_PARALLEL_H
#define TP_BASE_PARALLEL_H

#include "base/context.h"
#include "base/mpi/collective.h"

/* `worker` is below tp_threads(), and no two tasks of one loop run at once with the same one:
 * use it to pick scratch memory. */
typedef gboolean (*tp_task)(void *data, size_t index, int worker, GError **error);
typedef void (*tp_range_task)(void *data, size_t begin, size_t end, int worker);
typedef void (*tp_sum_task)(void *data, size_t begin, size_t end, int worker, double *sums);

int tp_threads(const tp_context *context);

/* Starts tasks 0 to count - 1 in order. Of several errors, the lowest task's is reported. */
gboolean tp_parallel(tp_context *context, size_t count, tp_task task, void *data, GError **error);

/* Covers [0, count) in ranges of `grain`. */
gboolean tp_parallel_ranges(tp_context *context, size_t count, size_t grain, tp_range_task task,
                            void *data, GError **error);

/* Sums `width` numbers over the rows [0, count). Each range, of at least `grain` rows, adds into
 * zeroed sums of its own; `total` gets those added in order. */
gboolean tp_reduce(tp_context *context, size_t count, size_t grain, tp_sum_task task, void *data,
                   size_t width, double *total, GError **error);

/* These three divide the work among the ranks, which must all make the same call, and give what one
 * rank would. Inside another loop they are like those above. */

/* Runs only this rank's tasks, which should come longest first. The caller pools the results. */
gboolean tp_shared_tasks(tp_context *context, size_t count, tp_task task, void *data,
                         GError **error);

/* All that the task writes for a row lies in that row's `row_bytes` of `rows`. */
gboolean tp_shared_ranges(tp_context *context, size_t count, size_t grain, tp_range_task task,
                          void *data, void *rows, size_t row_bytes, GError **error);
gboolean tp_shared_reduce(tp_context *context, size_t count, size_t grain, tp_sum_task task,
                          void *data, void *rows, size_t row_bytes, size_t width, double *total,
                          GError **error);

#endif
