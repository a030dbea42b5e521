/* The processes that share one job. The ordinary binary links ranks/alone.c, in which there is one
 * and nothing happens; topicle-mpi links ranks/open_mpi.c.
 *
 * Every rank runs the same code, and must come to the same exchanges in the same
 * order. Once any rank has failed, these fail on all the others. Inside a parallel loop, or on
 * another thread, a rank is on its own, as if it were the only one, and borrows the stored blocks
 * that others hold. */
#ifndef TP_BASE_MPI_MPI_H
#define TP_BASE_MPI_MPI_H

#include <stdint.h>

#include "base/buffer.h"
#include "base/context.h"

typedef struct {
    size_t begin, end;
} tp_range;

/* Starts a job, and tells whether this rank has a part in it: only the first has, unless it is
 * `shared`. Another rank's failure cancels the listener's job. */
gboolean tp_mpi_begin(tp_listener *listener, gboolean shared);

/* Waits for all to end, and gives each the first failure of any. */
void tp_mpi_end(GError **error);

/* From 0. */
int tp_mpi_rank(void);

/* How many are working together: 1 between these two calls, which nest. */
int tp_mpi_size(void);
void tp_mpi_part(void);
void tp_mpi_rejoin(void);

/* Fails unless all ranks give the same value. */
gboolean tp_mpi_agree(uint64_t value, GError **error);

/* Replaces unsigned integers of `size` 4 or 8 with their sums over the ranks. */
gboolean tp_mpi_sum(void *numbers, size_t count, size_t size, GError **error);

/* The same, with the least of each. */
gboolean tp_mpi_least(void *numbers, size_t count, size_t size, GError **error);

/* Completes an array of which each rank has filled in its `own` items. */
gboolean tp_mpi_gather(void *items, size_t size, tp_range own, GError **error);

/* Replaces the bytes with those of all ranks, in order. Reports the buffer's failure, if any. */
gboolean tp_mpi_join(tp_buffer *bytes, GError **error);

/* Appends the numbered item, or fails. It runs on a thread of its own. */
typedef gboolean (*tp_lender)(void *data, uint32_t item, tp_buffer *out);

/* Lets others borrow from `data` until it is withdrawn. Shelves are numbered as they come, so all
 * ranks must open theirs in the same order. */
uint32_t tp_mpi_open_shelf(tp_lender lend, void *data);
void tp_mpi_close_shelf(uint32_t shelf);

/* Replaces the buffer's content with another rank's item. Any thread may call it. */
gboolean tp_mpi_borrow(int rank, uint32_t shelf, uint32_t item, tp_buffer *into, GError **error);

static inline gboolean tp_mpi_wait(GError **error)
{
    return tp_mpi_agree(0, error);
}

/* Completes data of whole words, in which each rank has left zeros for what the others fill in. */
static inline gboolean tp_mpi_overlay(void *data, size_t bytes, GError **error)
{
    return tp_mpi_sum(data, bytes / sizeof(uint32_t), sizeof(uint32_t), error);
}

#endif
