/* What the stages need to know when several processes share a job, as in topicle-mpi. With one
 * process, which is usual, it is the leader and nothing is exchanged.
 *
 * All processes run the same code, and must make the same tp_all_ calls in the same order. Once one
 * has failed, these fail in all the others. Inside a parallel loop, a process works as if alone. */
#ifndef TP_BASE_MPI_COLLECTIVE_H
#define TP_BASE_MPI_COLLECTIVE_H

#include "base/buffer.h"

/* Whether other processes hold parts of the data. */
gboolean tp_is_distributed(void);

/* Whether this is the one process that prints and writes the results. */
gboolean tp_is_leader(void);

/* These replace unsigned integers of `size` 4 or 8 with their sums, or their least values. */
gboolean tp_all_sum(void *numbers, size_t count, size_t size, GError **error);
gboolean tp_all_least(void *numbers, size_t count, size_t size, GError **error);

/* Completes data of whole 32-bit words, in which each process left zeros for the others' parts. */
gboolean tp_all_complete(void *data, size_t bytes, GError **error);

/* Replaces the bytes with those of all processes, in order. Reports the buffer's failure, if any.
 */
gboolean tp_all_join(tp_buffer *bytes, GError **error);

/* Returns once all have come this far. */
gboolean tp_all_wait(GError **error);

/* Runs `step` everywhere once for each process, in order; `is_own` says whose turn it is. */
gboolean tp_all_in_turn(gboolean (*step)(void *data, gboolean is_own, GError **error), void *data,
                        GError **error);

/* Around work that the leader does alone, while the others serve it the blocks that they store.
 * The first is TRUE in the leader. The second waits for it, unless this process is not `done`. */
gboolean tp_leader_section_begin(void);
gboolean tp_leader_section_end(gboolean done, GError **error);

#endif
