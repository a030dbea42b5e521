/* One rank, which has nobody to talk to. */
#include "base/mpi/mpi.h"

gboolean tp_mpi_begin(tp_listener *listener, gboolean shared)
{
    return TRUE;
}

void tp_mpi_end(GError **error)
{
}

int tp_mpi_rank(void)
{
    return 0;
}

int tp_mpi_size(void)
{
    return 1;
}

void tp_mpi_part(void)
{
}

void tp_mpi_rejoin(void)
{
}

gboolean tp_mpi_agree(uint64_t value, GError **error)
{
    return TRUE;
}

gboolean tp_mpi_sum(void *numbers, size_t count, size_t size, GError **error)
{
    return TRUE;
}

gboolean tp_mpi_least(void *numbers, size_t count, size_t size, GError **error)
{
    return TRUE;
}

gboolean tp_mpi_gather(void *items, size_t size, tp_range own, GError **error)
{
    return TRUE;
}

gboolean tp_mpi_join(tp_buffer *bytes, GError **error)
{
    return tp_buffer_finish(bytes, error);
}

uint32_t tp_mpi_open_shelf(tp_lender lend, void *data)
{
    return 0;
}

void tp_mpi_close_shelf(uint32_t shelf)
{
}

gboolean tp_mpi_borrow(int rank, uint32_t shelf, uint32_t item, tp_buffer *into, GError **error)
{
    return tp_fail(error, TP_ERROR_SYSTEM, "there is no rank %d", rank);
}
