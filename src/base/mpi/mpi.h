/* The processes, or ranks, that share one job. The ordinary binary links alone.c, in which there
 * is one and nothing happens; topicle-mpi links open_mpi.c. The stages use collective.h instead,
 * which also gives the rules for exchanges. */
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

/* How many are working together: 1 on other threads, and between these two calls, which nest. */
int tp_mpi_size(void);
void tp_mpi_pause(void);
void tp_mpi_resume(void);

/* Fails unless all ranks give the same value. */
gboolean tp_mpi_agree(uint64_t value, GError **error);

typedef enum {
    TP_MPI_SUM,
    TP_MPI_LEAST,
} tp_mpi_reduction;

/* Combines unsigned integers of `size` 4 or 8 over the ranks, in place. */
gboolean tp_mpi_reduce(tp_mpi_reduction how, void *numbers, size_t count, size_t size,
                       GError **error);

/* Completes an array of which each rank has filled in its `own` items. */
gboolean tp_mpi_gather(void *items, size_t size, tp_range own, GError **error);

/* Replaces the bytes with those of all ranks, in order. */
gboolean tp_mpi_join(tp_buffer *bytes, GError **error);

/* Appends the numbered item, or fails. It runs on a thread of its own. */
typedef gboolean (*tp_mpi_provider)(void *data, uint32_t item, tp_buffer *out);

/* Lets other ranks fetch items from `data` until it is withdrawn. Returns a number that counts up,
 * so all ranks must publish in the same order. */
uint32_t tp_mpi_publish(tp_mpi_provider provide, void *data);
void tp_mpi_withdraw(uint32_t publication);

/* Replaces the buffer's content with another rank's item. Any thread may call it. */
gboolean tp_mpi_fetch(int rank, uint32_t publication, uint32_t item, tp_buffer *into,
                      GError **error);

#endif
