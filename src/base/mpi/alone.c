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

void tp_mpi_pause(void)
{
}

void tp_mpi_resume(void)
{
}

gboolean tp_mpi_agree(uint64_t value, GError **error)
{
    return TRUE;
}

gboolean tp_mpi_reduce(tp_mpi_reduction how, void *numbers, size_t count, size_t size,
                       GError **error)
{
    return TRUE;
}

gboolean tp_mpi_gather(void *items, size_t size, tp_range own, GError **error)
{
    return TRUE;
}

gboolean tp_mpi_join(tp_buffer *bytes, GError **error)
{
    return TRUE;
}

uint32_t tp_mpi_publish(tp_mpi_provider provide, void *data)
{
    return 0;
}

void tp_mpi_withdraw(uint32_t publication)
{
}

gboolean tp_mpi_fetch(int rank, uint32_t publication, uint32_t item, tp_buffer *into,
                      GError **error)
{
    return tp_fail(error, TP_ERROR_SYSTEM, "there is no rank %d", rank);
}
